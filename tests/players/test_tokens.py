import pytest

from service.games.repository import Repository
from tests.support.client import (
    AGAINST_EASY,
    HUMANS,
    headers_for,
    lowest_move,
    ok,
    read_stream,
    refusal,
)
from tests.support.players import acting_for, new_player, notices
from tests.support.server import OPERATOR_KEY
from tests.support.sql import everything_stored

OPEN = [{"kind": "human"}, *[{"kind": "open"}] * 3]
INVALID = (401, "invalid_token")


def test_one_token_is_every_seat_and_host_token_of_its_player(api, database_url):
    ann, bob = new_player(api), new_player(api, "Bob")["token"]
    game = api.create(ann["token"], seats=[{"kind": "bot"}, *OPEN[:3]], visibility="private")
    assert (game.first_view["you"]["seat"], game.first_view["seats"][1]["name"]) == (1, "Ann")
    assert refusal(game.get(who=bob)) == refusal(game.post("/join", who=bob)) == (404, "not_found")
    assert refusal(game.post("/join", {"invitation": game.host}, bob)) == INVALID
    assert game.join(bob, invitation=game.guest)["game"]["seats"][2]["name"] == "Bob"
    seated = ok(game.patch_seat(3, ann["token"], kind="bot"))
    assert (seated["phase"], seated["events"][0]["actor"]["kind"]) == ("passing", "host")
    moved = ok(game.post(*lowest_move(seated), ann["token"]))
    assert moved["events"][0]["actor"] == {"kind": "player", "seat": 1}
    assert refusal(game.post("/abandon", who=bob)) == (403, "forbidden")
    assert ok(game.post("/abandon", who=ann["token"]))["phase"] == "abandoned"
    assert ann["player"]["player_id"] not in game.get(who=bob).text + game.get("/events", bob).text
    assert ann["token"].partition(".")[2] not in everything_stored(database_url)


def test_joining_again_from_any_device_or_node_keeps_the_one_seat(database_url, open_api):
    api = open_api(database_url)
    game, phone = api.create(seats=OPEN), new_player(api)["token"]
    laptop = ok(api.post("/v1/me/tokens", token=phone))
    first = ok(game.post("/join", who=laptop["token"]))
    second = ok(game.through(open_api(database_url)).post("/join", {"seat": 3}, phone))
    assert (first["seat"], second["seat"], second["game"]["version"]) == (1, 1, 2)
    assert [game.view(each["token"])["you"]["seat"] for each in (first, second)] == [1, 1]
    api.send("DELETE", f"/v1/me/tokens/{laptop['token_id']}", token=phone)
    assert refusal(game.get(who=first["token"])) == INVALID
    assert [game.view(token)["you"]["seat"] for token in (second["token"], phone)] == [1, 1]


def test_revoking_ends_a_token_on_every_node_with_its_streams_and_game_tokens(
    database_url, open_api
):
    api, far = open_api(database_url), open_api(database_url)
    kept = new_player(api)["token"]
    lost = ok(api.post("/v1/me/tokens", token=kept))
    game = api.create(lost["token"], seats=HUMANS)
    headers = headers_for(lost["token"])
    with (
        far.http.stream("GET", f"{game.path}/stream", headers=headers) as one,
        far.http.stream("GET", "/v1/me/stream", headers=headers) as every,
    ):
        events, told = read_stream(one), notices(every)
        assert (next(events)["seq"], next(events)["seq"], next(told)["version"]) == (1, 2, 2)
        assert (
            api.send("DELETE", f"/v1/me/tokens/{lost['token_id']}", token=kept).status_code == 204
        )
        assert list(events) == list(told) == []
    for token in (lost["token"], game.host, game.guest, *game.tokens):
        assert refusal(game.through(far).get(who=token)) == INVALID
    assert game.view(kept)["you"]["seat"] == 0
    assert [each["current"] for each in ok(api.get("/v1/me/tokens", kept))["tokens"]] == [True]


def test_tokens_expire_and_none_outlives_its_maker(sqlite_api, move_clock):
    hour = new_player(sqlite_api, expires_in=3600)
    made = [
        ok(sqlite_api.post("/v1/me/tokens", body, hour["token"]))
        for body in ({}, {"expires_in": 99_999}, {"expires_in": 60})
    ]
    assert [each["expires_at"] == hour["expires_at"] for each in made] == [True, True, False]
    for seconds, statuses in [(61, [200, 200, 401]), (3600, [401] * 3)]:
        move_clock(seconds)
        assert [sqlite_api.get("/v1/me", each["token"]).status_code for each in made] == statuses


def test_only_a_read_only_token_goes_in_a_url_and_it_changes_nothing(sqlite_api):
    token = new_player(sqlite_api)["token"]
    game = sqlite_api.create(token, seats=AGAINST_EASY)
    reader = ok(sqlite_api.post("/v1/me/tokens", {"read_only": True}, token))["token"]
    for path in (f"{game.path}/stream", "/v1/me/stream"):
        assert refusal(sqlite_api.http.get(path, params={"token": token})) == INVALID
        with sqlite_api.http.stream("GET", path, params={"token": reader}) as response:
            assert response.status_code == 200
    assert refusal(game.post(*lowest_move(game.view(reader)), reader)) == (403, "forbidden")
    assert refusal(sqlite_api.post("/v1/me/tokens", token=reader)) == (403, "forbidden")


def test_a_retry_makes_no_second_player_and_stores_no_name_or_token(api, database_url):
    first, again = (api.post("/v1/players", {"name": "Ann"}, key="k" * 16) for _ in range(2))
    assert (ok(first), again.headers["Idempotent-Replayed"]) == (ok(again), "true")
    assert everything_stored(database_url).count("Ann") == 1
    assert refusal(api.post("/v1/players", key="short")) == (422, "invalid_request")


def test_the_operator_vouches_for_a_user_and_acts_as_them(database_url, open_api):
    api, odd = open_api(database_url, open_access=False), "/club 李/7"
    assert refusal(api.post("/v1/players")) == INVALID
    first, second = new_player(api, player_id=odd), new_player(api, "Anne", player_id=odd)
    assert ok(api.get("/v1/me", first["token"])) == second["player"]
    assert second["player"] == first["player"] | {"player_id": odd, "name": "Anne", "is_bot": False}
    new_player(api, player_id="other")
    made = [
        ok(api.http.post("/v1/games", headers=acting_for(who, "k"))) for who in (odd, odd, "other")
    ]
    assert made[0] == made[1] != made[2]
    assert "player_id" not in made[0]["game"]["seats"][0]
    assert ok(api.get("/v1/me/games", first["token"]))["games"][0]["id"] == made[0]["game"]["id"]
    assert refusal(api.http.get("/v1/events", headers=acting_for(odd))) == (403, "forbidden")
    assert refusal(api.http.get("/v1/me", headers=acting_for("nobody"))) == (422, "invalid_request")
    assert refusal(api.send("DELETE", "/v1/me", token=first["token"])) == (403, "forbidden")
    assert api.http.delete("/v1/me", headers=acting_for(odd)).status_code == 204
    assert refusal(api.get("/v1/me", first["token"])) == INVALID


def test_an_id_seated_twice_acts_for_the_awaited_seat(sqlite_api):
    seats = [{"player_id": "u"}, AGAINST_EASY[1], {"player_id": "u"}, AGAINST_EASY[1]]
    game = sqlite_api.create_as_operator(seats=seats, rules={"max_hands": 1})
    assert ok(sqlite_api.http.get("/v1/me", headers=acting_for("u")))["name"] is None
    token = new_player(sqlite_api, player_id="u")["token"]
    while (view := game.view(token))["awaiting"]:
        ok(game.post(*lowest_move(view), token))
    stats = ok(sqlite_api.get("/v1/me/stats", token))
    assert (view["you"]["seat"], stats["games"], stats["own_games"]) == (0, 2, 1)


def test_adopting_a_seat_is_undone_by_replacing_its_token(api):
    game, ann, bob = api.create(seats=HUMANS), new_player(api)["token"], new_player(api)["token"]

    def adopt(player, token):
        return api.post("/v1/me/seats", {"token": token}, player)

    ok(game.post("/abandon", who=game.host))
    assert ok(adopt(ann, game.tokens[2]))["seat"] == ok(adopt(ann, game.host))["seat"] == 2
    for player, token in [(bob, game.tokens[2]), (ann, game.tokens[1]), (bob, game.host)]:
        assert refusal(adopt(player, token)) == (409, "seat_taken")
    for token in (game.guest, "nonsense", ann):
        assert refusal(adopt(bob, token)) == (422, "invalid_request")
    assert ok(api.get("/v1/me/games", ann))["games"][0]["you"]["seat"] == 2
    ok(game.post("/seats/2/token", who=2))
    assert (ok(api.get("/v1/me/games", ann))["games"], game.view(ann)["you"]) == ([], None)


@pytest.mark.parametrize("use", ["{}/events", "{}/audit", "{}/stream", "/v1/pools"])
def test_a_rotation_can_be_repeated_only_until_the_new_token_is_used(
    database_url, open_api, monkeypatch, use
):
    # Or background work may happen to have loaded the game on the other node.
    monkeypatch.setattr(Repository, "load_readable", lambda *_: iter(()))
    game = open_api(database_url).create(seats=HUMANS)
    first, again = (ok(game.post("/seats/0/token", who=0, key="1")) for _ in range(2))
    assert first["token"] == again["token"]
    far, path = open_api(database_url), use.format(game.path)
    with far.http.stream("GET", path, headers=headers_for(first["token"])) as response:
        assert response.status_code == 200
    assert refusal(game.post("/seats/0/token", who=0, key="1")) == INVALID


def test_making_players_is_limited(sqlite_url, open_api):
    api = open_api(sqlite_url, rate_limit=True, players_per_minute=2)
    statuses = [api.post("/v1/players").status_code for _ in range(5)]
    assert (statuses[0], 429 in statuses) == (201, True)
    assert api.post("/v1/players", token=OPERATOR_KEY).status_code == 201


def test_a_player_whom_the_operator_seats_has_their_own_name(sqlite_api):
    new_player(sqlite_api, player_id="ann")
    game = sqlite_api.create_as_operator(seats=[{"player_id": "ann"}, *OPEN[1:]])
    seats = game.join(OPERATOR_KEY, player_id="ann")["game"]["seats"]
    assert [seat["name"] for seat in seats[:2]] == ["Ann", "Ann"]
