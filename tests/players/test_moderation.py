"""The operator finds, renames and suspends players."""

import re

import pytest

from service import logs
from tests.pools.club import Member, Table, board, put_pool
from tests.support.client import ok, refusal
from tests.support.contract import document
from tests.support.players import acting_for, moderate, new_player, people
from tests.support.server import OPERATOR_KEY
from tests.support.tools import eventually

FAR_OFF = "2999-01-01T00:00:00Z"
SUSPENDED = (403, "suspended")


def found(api, **params):
    page = ok(api.get("/v1/players", OPERATOR_KEY, **params))
    rest = found(api, **params | {"cursor": page["next_cursor"]}) if page["next_cursor"] else []
    return [each["name"] for each in page["players"]] + rest


def test_search_takes_an_id_or_the_start_of_a_name_in_any_case(api):
    *_, bob = people(api, "Änne änna Straße 100% Bob")
    assert found(api, limit=2) == ["100%", "Bob", "Straße", "änna", "Änne"]
    assert found(api, q="ÄNN", limit=1) == found(api, q="a\u0308nn") == ["änna", "Änne"]
    assert found(api, q="STRASS") == ["Straße"]
    assert found(api, q="%") == found(api, q="_ob") == found(api, q="ob") == []
    assert found(api, q=bob.id) == found(api, q=bob.public_id) == ["Bob"]
    moderate(api, bob.id, suspended_until=FAR_OFF)
    assert found(api, suspended=True) == ["Bob"]
    assert "Bob" not in found(api, suspended=False)


def test_a_rename_reaches_ended_games_and_a_lock_holds_every_way(database_url, open_api):
    api, other = open_api(database_url), open_api(database_url)
    [rude] = people(api, "Rude")
    ended, live = rude.host(), rude.host()
    ok(ended.post("/abandon", who=rude.token))
    assert ended.through(other).view()["seats"][0]["name"] == "Rude"
    moderate(api, rude.id, name="Member 7", name_locked=True)
    assert refusal(other.send("PATCH", "/v1/me", {"name": "Rude"}, rude.token))[0] == 403
    for token in (rude.token, live.tokens[0], live.host):
        assert refusal(live.patch_seat(0, token, name="Rude"))[0] == 403
    new_player(api, "Rude", player_id=rude.id)
    named = api.create(rude.token, seats=[{"name": "Rude"}, *[{"kind": "bot"}] * 3])
    for game in (ended, live, named):
        assert game.through(other).view()["seats"][0]["name"] == "Member 7"
    assert found(api, q="mem") == ["Member 7"]


@pytest.mark.parametrize(
    "body",
    [{"profile": "x" * 1024}, {"suspended_until": "tomorrow"}, {"name": ""}, {"name_locked": 1}],
)
def test_a_bad_change_is_refused(sqlite_api, body):
    [ann] = people(sqlite_api, "Ann")
    refused = sqlite_api.send("PATCH", f"/v1/players/{ann.id}", body, OPERATOR_KEY)
    assert refusal(refused) == (422, "invalid_request")


def test_a_suspended_player_only_reads_by_any_token_on_any_node(database_url, open_api):
    api, other = open_api(database_url), open_api(database_url)
    [ann] = people(api, "Ann")
    game = ann.host({"kind": "human"}).through(other)
    game.view(0)
    moderate(api, ann.id, suspended_until=FAR_OFF)
    assert game.view(ann.token)["seats"][0]["resigned"]
    assert ann.get("/v1/me")["suspended_until"] == "2999-01-01T00:00:00.000Z"
    for token in (ann.token, game.tokens[0], game.host):
        assert refusal(game.post("/messages", {"text": "Hi"}, token)) == SUSPENDED
        assert refusal(other.post("/v1/games", {}, token)) == SUSPENDED
    assert refusal(other.send("DELETE", "/v1/me", token=ann.token)) == SUSPENDED
    moderate(api, ann.id, suspended_until=None)
    ok(game.post("/messages", {"text": "Sorry"}, 0))
    moderate(api, ann.id, suspended_until=FAR_OFF)
    assert other.http.delete("/v1/me", headers=acting_for(ann.id)).status_code == 204


def test_no_route_lets_a_suspended_player_write(sqlite_api):
    [ann] = people(sqlite_api, "Ann")
    game = ann.host()
    moderate(sqlite_api, ann.id, suspended_until=FAR_OFF)
    for path, operations in document()["paths"].items():
        for method in operations.keys() - {"get"}:
            filled = path.replace("{game_id}", game.id)
            filled = re.sub("{.*?}", "1", filled)
            reply = sqlite_api.send(method.upper(), filled, token=ann.token)
            assert refusal(reply) == SUSPENDED, (method, path)


def test_suspension_ends_tickets_and_hides_from_leaderboards_until_it_runs_out(api, move_clock):
    put_pool(api)
    members = [Member(api, name) for name in "ABCD"]
    Table(*members).finish()
    before = [(line["name"], line["rating"]) for line in board(api)["entries"]]
    members[0].queue()
    until = ok(api.get("/v1/games", OPERATOR_KEY))["games"][0]["created_at"][:4]
    moderate(api, members[0].id, suspended_until=f"{int(until) + 2}-01-01T00:00:00Z")
    assert members[0].ticket()["status"] == "cancelled"
    assert sorted(line["name"] for line in board(api)["entries"]) == ["B", "C", "D"]
    move_clock(3 * 366 * 24 * 3600)
    eventually(lambda: [(n["name"], n["rating"]) for n in board(api)["entries"]] == before)


def test_a_locked_name_replaces_that_of_an_adopted_seat(sqlite_api):
    [rude] = people(sqlite_api, "Rude")
    moderate(sqlite_api, rude.id, name="Member 7", name_locked=True)
    game = sqlite_api.create(seats=[{"kind": "open"}] * 4)
    ok(sqlite_api.post("/v1/me/seats", {"token": game.join(name="Rude")["token"]}, rude.token))
    assert game.view()["seats"][0]["name"] == "Member 7"


def test_a_suspended_players_invitations_are_not_listed(sqlite_api):
    rude, bob = people(sqlite_api, "Rude Bob")
    rude.host({"kind": "open", "for": bob.public_id})
    for until, count in ((FAR_OFF, 0), (None, 1)):
        moderate(sqlite_api, rude.id, suspended_until=until)
        assert len(bob.invitations()) == count


def test_the_operators_actions_are_logged_without_a_name_or_a_secret_id(sqlite_api, caplog):
    [ann] = people(sqlite_api, "Ann")
    game = ann.host()
    ok(game.post("/messages", {"text": "Rude"}, 0))
    ok(game.post("/abandon", who=game.host))
    with caplog.at_level("INFO", logs.log.name):
        sqlite_api.send("DELETE", f"{game.path}/messages/1", token=OPERATOR_KEY)
        ok(game.post("/void", who=OPERATOR_KEY))
        moderate(sqlite_api, ann.id, name="Member 7")
    actions = {each.message: each.fields for each in caplog.records if " was " in each.message}
    assert actions == {
        "A message was removed": {"game_id": game.id, "message_id": 1},
        "A game was voided": {"game_id": game.id},
        "A player was changed": {"public_id": ann.public_id, "changed": ["name"]},
    }
