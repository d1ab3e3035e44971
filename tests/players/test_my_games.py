from functools import partial

from tests.study.learners import MOON_FOR_SEAT_0
from tests.support.client import AGAINST_EASY, HUMANS, headers_for, ok, refusal
from tests.support.crowd import in_background
from tests.support.players import new_player, notices
from tests.support.server import OPERATOR_KEY


def ids(response):
    return [game["id"] for game in ok(response)["games"]]


def test_a_players_games_are_listed_and_waited_for(database_url, open_api):
    api = open_api(database_url)
    token = new_player(api)["token"]
    ended, live = (api.create(token, seats=HUMANS, visibility="private") for _ in range(2))
    api.create(new_player(api)["token"])
    ok(ended.post("/abandon", who=token))
    mine = partial(open_api(database_url).get, "/v1/me/games", token)
    assert (ids(mine(active=True)), ids(mine(active=False))) == ([live.id], [ended.id])
    page = ok(mine(limit=1))
    assert {page["games"][0]["id"], *ids(mine(cursor=page["next_cursor"]))} == {live.id, ended.id}
    live.move()
    assert ids(mine(awaiting=True, wait=0.05)) == []
    with in_background(partial(mine, awaiting=True, wait=30)) as [waited]:
        live.play_until(lambda view: view["awaiting"] == [0])
    assert ok(waited.result())["games"][0]["you"]["legal_cards"]


def test_one_stream_tells_of_every_game_from_any_node(database_url, open_api):
    api = open_api(database_url)
    token = new_player(api)["token"]
    first = api.create(token, seats=AGAINST_EASY)
    far = open_api(database_url).http
    with far.stream("GET", "/v1/me/stream", headers=headers_for(token)) as response:
        told = notices(response)

        def until(**wanted):
            return next(each for each in told if wanted.items() <= each.items())

        assert next(told) == {
            "game_id": first.id,
            "version": first.first_view["version"],
            "phase": "passing",
            "seat": 0,
            "your_turn": True,
            "deadline": None,
            "rematch_id": None,
        }
        second = api.create(seats=[{"kind": "human"}, *[{"kind": "open"}] * 3])
        second.join(token)
        assert until(game_id=second.id)["seat"] == 1
        ok(first.post("/abandon", who=token))
        assert not until(game_id=first.id, phase="abandoned")["your_turn"]
        successor = ok(first.post("/rematch", who=0))["game"]["id"]
        until(game_id=first.id, rematch_id=successor)
        until(game_id=successor, your_turn=True)


def test_an_import_is_listed_apart_until_its_player_takes_a_seat(api):
    ann, bob = (ok(api.post("/v1/players", {}))["token"] for _ in range(2))
    api.create(ann)
    made = ok(api.post("/v1/imports", MOON_FOR_SEAT_0, ann))

    def unseated(token):
        return [each["id"] for each in ok(api.get("/v1/me/games", token, seated=False))["games"]]

    assert (unseated(ann), unseated(bob)) == ([made["game"]["id"]], [])
    assert len(ok(api.get("/v1/me/games", ann))["games"]) == 1
    ok(api.post("/v1/me/seats", {"token": made["tokens"]["seats"][2]}, ann))
    assert unseated(ann) == []


def test_a_rename_reaches_live_games_and_adds_no_event(sqlite_api):
    token = new_player(sqlite_api)["token"]
    ended, live = (sqlite_api.create(token, seats=HUMANS) for _ in range(2))
    ok(ended.post("/abandon", who=token))
    assert ok(sqlite_api.send("PATCH", "/v1/me", {"name": "Anne"}, token))["name"] == "Anne"
    assert [game.view()["seats"][0]["name"] for game in (ended, live)] == ["Ann", "Anne"]
    assert live.view()["version"] == 2


def test_the_operator_filters_by_tag_visibility_and_preset(api):
    tagged = api.create_as_operator(tags=["league", "round 1"], visibility="private")
    short = api.create(rules={"preset": "short"}, visibility="public")
    listed = partial(api.get, "/v1/games", OPERATOR_KEY)
    assert ids(listed(tag="round 1")) == ids(listed(visibility="private")) == [tagged.id]
    assert ids(listed(preset="short")) == ids(api.get("/v1/games", preset="short")) == [short.id]
    assert ids(api.get("/v1/games", visibility="private")) == []
    assert tagged.view(OPERATOR_KEY)["tags"] == ["league", "round 1"]
    assert "league" not in tagged.get(who=0).text + tagged.get("/events", OPERATOR_KEY).text
    assert refusal(api.post("/v1/games", {"tags": ["mine"]})) == (403, "forbidden")
    assert refusal(api.get("/v1/games", tag="league")) == (401, "invalid_token")


def test_awaiting_false_keeps_the_games_in_which_it_is_not_the_players_turn(api):
    token = ok(api.post("/v1/players", {"name": "Ann"}))["token"]
    hers, others, ended = (api.create(token, seats=[{"kind": "human"}] * 4) for _ in range(3))
    ok(others.post("/passes", {"cards": others.view(0)["you"]["legal_cards"][:3]}, 0))
    ok(ended.post("/abandon", who=ended.host))

    def found(**filters):
        return {game["id"] for game in ok(api.get("/v1/me/games", token, **filters))["games"]}

    assert (found(awaiting=True), found(awaiting=False)) == ({hers.id}, {others.id, ended.id})
    assert len(found()) == 3
