import re
import subprocess
import sys
import threading
from contextlib import contextmanager

from werkzeug.serving import make_server

from service.tournaments import entering
from tests.support.server import OPERATOR_KEY
from tests.support.tools import ROOT, program
from tests.tournaments.club import Tournament


@contextmanager
def listening(api):
    server = make_server("127.0.0.1", 0, api.app)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield f"127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()


def test_the_manuals_example_plays_closes_and_checks_a_tournament(sqlite_api):
    program("curl"), program("jq")
    script = re.search("```sh\n(.*?)```", (ROOT / "docs/tournaments.md").read_text(), re.DOTALL)[1]
    with listening(sqlite_api) as address:
        script = f"export no_proxy='*'\n{script.replace('localhost:8000', address)}"
        output = subprocess.check_output(["bash", "-ec", script], text=True, cwd=ROOT)
    assert '"status":"closed"' in output
    assert output.count('"hands":1') == output.count('"game_id"') == 2
    assert "null" not in output
    assert "2 tables and 2 deals are sound" in output


def test_the_check_finds_another_seed_and_a_table_with_other_deals(sqlite_api, monkeypatch):
    honest, rigged = Tournament(sqlite_api), Tournament(sqlite_api)
    honest.enter(*"ABCD").play(1)
    doomed = honest.enter("Eve")
    new_plan = entering.new_plan
    monkeypatch.setattr(entering, "new_plan", lambda _: new_plan("better cards"))
    favoured = rigged.enter("Fay")
    with listening(sqlite_api) as address:

        def check(tournament, *options):
            # -I -S: nothing but the standard library can be imported.
            command = [sys.executable, "-I", "-S", ROOT / "scripts/check_game.py", *options]
            command.append(f"http://{address}{tournament.path}")
            done = subprocess.run(command, capture_output=True, text=True, env={"no_proxy": "*"})
            return f"{done.returncode} {done.stdout}{done.stderr}"

        assert check(honest).startswith("1 it has not closed yet")
        honest.close(), rigged.close()
        sqlite_api.send("DELETE", doomed.path, token=OPERATOR_KEY)
        sound = check(honest, "--hash", honest.made["commitment"])
        assert sound.startswith("0 1 tables and 2 deals are sound")
        assert "not checked: 1" in sound
        assert check(honest, "--hash", "0" * 64).startswith("1 the seed does not match")
        assert check(rigged).startswith(f"1 game {favoured.id}: hand 1 was not dealt from")
