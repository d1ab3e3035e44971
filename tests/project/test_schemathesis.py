"""Generated requests, with real games and valid tokens, held against the spec."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.client import AGAINST_EASY, EASY
from tests.support.contract import document
from tests.support.deals import deal
from tests.support.server import OPERATOR_KEY, run_hearts

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)


def configuration(api):
    """Each operation gets a game and a credential with which it can succeed."""
    scored, doomed = api.create(seats=AGAINST_EASY), api.create()
    scored.play_hands(1)
    finished = api.create(seats=AGAINST_EASY, rules={"max_hands": 1})
    finished.finish()
    waiting = api.create(seats=[{"kind": "open"}] * 3 + [EASY])
    # Seat 0 holds the cards of the spec's examples.
    deals = [deal("♣23456789TJ ♥KA ♠Q", "♣QKA ♦23456789TJ", "♦QKA ♥23456789TJ", "♥Q ♠23456789TJKA")]
    passing = api.create(deals=deals)
    playing = api.create(deals=deals, rules={"passing": ["hold"]})
    targets = {
        "abandon_game": (doomed, doomed.host),
        "rematch|stream_events": (finished, finished.tokens[0]),
        "pass_cards": (passing, OPERATOR_KEY),
        "request_bot_move": (api.create(bot_mode="on_request"), OPERATOR_KEY),
        "play_card": (playing, OPERATOR_KEY),
        "join_game|change_seat": (waiting, OPERATOR_KEY),
        "list_games|read_feed|get_player_stats|erase_player|rotate_token": (doomed, OPERATOR_KEY),
    }
    targets[f"(?!(?:{'|'.join(targets)})$).*"] = (scored, scored.tokens[0])
    sections = []
    for operations, (game, token) in targets.items():
        seat = ", 'header.Hearts-Seat' = '0'" if token == OPERATOR_KEY else ""
        sections.append(
            f"[[operations]]\ninclude-operation-id-regex = '^(?:{operations})$'\n"
            f"headers = {{ Authorization = 'Bearer {token}' }}\n"
            f"parameters = {{ 'path.game_id' = '{game.id}', 'query.wait' = 0{seat} }}\n"
        )
    return "".join(sections)


def test_schemathesis_finds_no_server_error_and_no_undescribed_reply(
    database_url, serve, connect, tmp_path
):
    server = serve(database_url, workers=1)
    (tmp_path / "schemathesis.toml").write_text(configuration(connect(server)))
    set_up = len(server.log.read_text())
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
    lines = map(json.loads, server.log.read_text()[set_up:].splitlines())
    succeeded = {(line["route"], line["method"]) for line in lines if line.get("status", 500) < 300}
    routes = {(path, verb.upper()) for path, verbs in document()["paths"].items() for verb in verbs}
    assert routes - succeeded == set()
    assert run_hearts(database_url, "verify").returncode == 0
