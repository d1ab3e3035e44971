"""Generated requests, with real games and valid tokens, held against the spec."""

import copy
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import AGAINST_EASY, EASY, ok
from tests.support.contract import document
from tests.support.deals import deal
from tests.support.players import new_player, people
from tests.support.receiver import Receiver
from tests.support.server import OPERATOR_KEY, run_hearts

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
LEFT_OUT = {
    # They would register URLs of its own making, which the server would then call.
    "create_webhook",
    "change_webhook",
    "stream_my_games",  # It never ends.
}
OPERATIONS = {
    operation["operationId"]: (path, verb.upper())
    for path, verbs in document()["paths"].items()
    for verb, operation in verbs.items()
    if operation["operationId"] not in LEFT_OUT
}


def configuration(api, receivers):
    """Each operation gets a game and a credential with which it can succeed."""
    scored, doomed = api.create(seats=AGAINST_EASY), api.create()
    scored.play_hands(1)
    finished = api.create(seats=AGAINST_EASY, rules={"max_hands": 1})
    finished.finish()
    deleted = api.create()
    ok(deleted.post("/abandon", who=deleted.host))
    waiting = api.create(seats=[{"kind": "open"}] * 3 + [EASY])
    # Seat 0 holds the cards of the spec's examples.
    deals = [deal("♣23456789TJ ♥KA ♠Q", "♣QKA ♦23456789TJ", "♦QKA ♥23456789TJ", "♥Q ♠23456789TJKA")]
    passing = api.create(deals=deals)
    playing = api.create(deals=deals, rules={"passing": ["hold"]})
    player, leaver, adopter = (ok(api.post("/v1/players", {})) for _ in range(3))
    spare = ok(api.post("/v1/me/tokens", {}, player["token"]))
    kept, dropped = (
        receiver.register(api, types=["tournament.closed"]).hook for receiver in receivers
    )
    # Paused, as the receiver would not know its new secrets.
    rekeyed = ok(api.post("/v1/webhooks", {"url": kept["url"]}, OPERATOR_KEY))["id"]
    ok(api.send("PATCH", f"/v1/webhooks/{rekeyed}", {"enabled": False}, OPERATOR_KEY))
    for name in ("spare", "slow"):
        ok(api.send("PUT", f"/v1/pools/{name}", {"ticket_seconds": 3600}, OPERATOR_KEY))
    queuer = ok(api.post("/v1/players", {}))["token"]
    ticket = ok(api.post("/v1/tickets", {"pool": "slow", "bots_after_seconds": None}, queuer))
    small = {"name": "Small", "hands": 1, "bot_level": "easy"}
    running, closed = (ok(api.post("/v1/tournaments", small, OPERATOR_KEY))["id"] for _ in range(2))
    ok(api.post(f"/v1/tournaments/{closed}/close", token=OPERATOR_KEY))
    cancelled = ok(api.post("/v1/tournaments", small, OPERATOR_KEY))["id"]
    host, guest = people(api, "Host Guest")
    ok(api.post(f"/v1/tournaments/{running}/entries", token=guest.token))
    invited = host.host({"for": guest.public_id})
    timed, paused = (api.create(seats=AGAINST_EASY, turn_seconds=3600) for _ in range(2))
    ok(paused.post("/pause", who=paused.host))
    ok(timed.post("/messages", {"text": "Hello"}, 0))
    the_guest = {"path.public_id": guest.public_id, "path.tournament_id": running}
    targets = {
        "get_profile|(un)?block_player": (host.token, the_guest),
        "decline_invitation": at(invited, guest.token),
        "find_players|(get|change)_player": (
            OPERATOR_KEY,
            {"path.player_id": new_player(api)["player"]["player_id"]},
        ),
        "pause_game": at(timed, timed.host),
        "resume_game": at(paused, paused.host),
        "void_game": at(finished, OPERATOR_KEY),
        "delete_message": (OPERATOR_KEY, {"path.game_id": timed.id, "path.message_id": 1}),
        "cancel_tournament": (OPERATOR_KEY, {"path.tournament_id": cancelled}),
        "disqualify_entrant": (OPERATOR_KEY, the_guest),
        "put_pool": (OPERATOR_KEY, {"path.name": "made"}),
        "delete_pool": (OPERATOR_KEY, {"path.name": "spare"}),
        "get_leaderboard|get_my_rating": (queuer, {"path.name": "short", "path.pool": "short"}),
        "(get|cancel)_ticket": (queuer, {"path.ticket_id": ticket["id"]}),
        "create_ticket|create_tournament": (player["token"], {}),
        "enter_tournament": (player["token"], {"path.tournament_id": running}),
        ".*_tournament.*|get_standings": (OPERATOR_KEY, {"path.tournament_id": closed}),
        "abandon_game": at(doomed, doomed.host),
        "resign_game": at(api.create(), OPERATOR_KEY),
        "rematch": at(finished, finished.tokens[0]),
        # With `view` it would never end.
        "stream_events": (
            finished.tokens[0],
            {"path.game_id": finished.id, "query.with": "messages"},
        ),
        "delete_game": at(deleted, OPERATOR_KEY),
        "pass_cards": at(passing, OPERATOR_KEY),
        "request_bot_move": at(api.create(bot_mode="on_request"), OPERATOR_KEY),
        "play_card": at(playing, OPERATOR_KEY),
        "join_game|change_seat|replace_guest_token": at(waiting, OPERATOR_KEY),
        "list_games|read_feed": at(doomed, OPERATOR_KEY),
        "rotate_token|remove_seat_name": at(doomed, OPERATOR_KEY),
        # Or it would take ids from `find_players`, and erase those whom other operations need.
        "get_player_stats|erase_player": (OPERATOR_KEY, {"path.player_id": "nobody"}),
        "erase_me": (leaver["token"], {}),
        "adopt_seat": (adopter["token"], {"body.token": api.create().tokens[0]}),
        "get_me|rename_me|.*_my_.*": (player["token"], {"path.token_id": spare["token_id"]}),
        "replace_webhook_secret": (OPERATOR_KEY, {"path.webhook_id": rekeyed}),
        "delete_webhook": (OPERATOR_KEY, {"path.webhook_id": dropped["id"]}),
        ".*_webhooks?": (OPERATOR_KEY, {"path.webhook_id": kept["id"]}),
        ".*": at(scored, scored.tokens[0]),
    }
    sections, left = [], set(OPERATIONS)
    for pattern, (token, parameters) in targets.items():
        names = sorted(name for name in left if re.fullmatch(pattern, name))
        left -= set(names)
        pairs = ", ".join(
            f"'{name}' = {json.dumps(value)}"
            for name, value in (parameters | {"query.wait": 0}).items()
        )
        if names:
            sections.append(
                f"[[operations]]\ninclude-operation-id = {json.dumps(names)}\n"
                f"headers = {{ Authorization = 'Bearer {token}' }}\nparameters = {{ {pairs} }}\n"
            )
    return "".join(sections)


def without_acting_as_a_player():
    """A made-up `Hearts-Player` is refused at the door, and the rest of its request never read."""
    edited = copy.deepcopy(document())
    for verbs in edited["paths"].values():
        for operation in verbs.values():
            given = operation.get("parameters", ())
            operation["parameters"] = [each for each in given if "Hearts-Player" not in str(each)]
    return edited


def at(game, token):
    seat = {"header.Hearts-Seat": "0"} if token == OPERATOR_KEY else {}
    return token, {"path.game_id": game.id} | seat


@pytest.mark.long
def test_schemathesis_finds_no_server_error_and_no_undescribed_reply(
    database_url, serve, connect, tmp_path
):
    server = serve(database_url, workers=1)
    api = connect(server)
    options = f"--checks {CHECKS} --phases examples,coverage,fuzzing --max-examples 20 --seed 1"
    options += " --request-timeout 300 --suppress-health-check all"
    options += "".join(f" --exclude-operation-id {name}" for name in LEFT_OUT)
    command = [Path(sys.executable).with_name("schemathesis"), "run", "openapi.json"]
    options += f" --url {server.url}"
    (tmp_path / "openapi.json").write_text(json.dumps(without_acting_as_a_player()))
    with Receiver() as kept, Receiver() as dropped:
        (tmp_path / "schemathesis.toml").write_text(configuration(api, [kept, dropped]))
        set_up = len(server.log.read_text())
        result = subprocess.run(
            [*command, *options.split()],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            env={"no_proxy": "*"},
        )
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr
    lines = map(json.loads, server.log.read_text()[set_up:].splitlines())
    succeeded = {(line["route"], line["method"]) for line in lines if line.get("status", 500) < 300}
    assert set(OPERATIONS.values()) - succeeded == set()
    assert ("/v1/webhooks", "POST") not in succeeded
    assert run_hearts(database_url, "verify").returncode == 0
