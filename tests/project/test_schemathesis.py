"""Generated requests, with real games and valid tokens, held against the spec."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.client import AGAINST_EASY, EASY
from tests.support.server import OPERATOR_KEY, run_hearts

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)


def test_schemathesis_finds_no_server_error_and_no_undescribed_reply(
    database_url, serve, connect, tmp_path
):
    server = serve(database_url, workers=1)
    api = connect(server)
    playing, doomed = api.create(seats=AGAINST_EASY), api.create()
    playing.play_hands(1)
    passing = api.create(bot_mode="on_request")
    finished = api.create(seats=AGAINST_EASY, rules={"max_hands": 1})
    finished.finish()
    waiting = api.create(seats=[{"kind": "open"}] * 3 + [EASY])
    playing.pass_all()
    targets = {
        "abandon_game": (doomed, doomed.host),
        "rematch|stream_events": (finished, finished.tokens[0]),
        "pass_cards|request_bot_move": (passing, passing.tokens[0]),
        "join_game|change_seat": (waiting, waiting.host),
        "list_games|read_feed|get_player_stats|erase_player|rotate_token": (doomed, OPERATOR_KEY),
    }
    rest = "|".join(targets)
    targets[f"(?!(?:{rest})$).*"] = (playing, playing.tokens[0])
    (tmp_path / "schemathesis.toml").write_text(
        "".join(
            f"[[operations]]\ninclude-operation-id-regex = '^(?:{operations})$'\n"
            f"headers = {{ Authorization = 'Bearer {token}' }}\n"
            f"parameters = {{ 'path.game_id' = '{game.id}', 'query.wait' = 0 }}\n"
            for operations, (game, token) in targets.items()
        )
    )
    options = f"--checks {CHECKS} --phases examples,coverage,fuzzing --max-examples 20 --seed 1"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.yaml"]
    result = subprocess.run(
        [*command, *options.split(), "--request-timeout", "300", "--suppress-health-check", "all"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env={"no_proxy": "*"},
    )
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr
    reached = set(
        re.findall(r'"route":"(/v1[^"]+)","game_id":[^,]+,"status":2', server.log.read_text())
    )
    print(result.stdout[-3000:], sorted(reached))
    assert len(reached) >= 22
    assert run_hearts(database_url, "verify").returncode == 0
