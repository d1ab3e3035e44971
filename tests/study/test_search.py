from functools import partial

import pytest

from service.games.commands import erase
from service.games.committing import amend
from service.games.draft import Draft
from service.store import consumers
from service.store.cursors import write_cursor
from service.study.index import key_of
from service.study.runs import as_runs
from service.study.search import Wanted, newest_hands
from service.study.tables import player_hands
from tests.study.learners import MOON_FOR_SEAT_0, Learner, record
from tests.support.client import AGAINST_EASY, EASY, Game, ok, refusal
from tests.support.history import days_back, services_on
from tests.support.server import OPERATOR_KEY
from tests.support.sql import execute


def stored(database_url):
    return execute(database_url, "SELECT count(*) FROM player_hands")[0][0]


def as_the_game_tells_it(game, number, seat):
    hand = ok(game.get(f"/hands/{number}"))
    [queens] = [trick for trick in hand["tricks"] if "QS" in trick["cards"]]
    return {
        "game_id": game.id,
        "hand_number": number,
        "ended_at": hand["moves"][-1]["at"],
        "seat": seat,
        "points": hand["points"][seat],
        "took_queen": queens["winner"] == seat,
        "moon": {None: None, seat: "made"}.get(hand["moon"], "conceded"),
        "names": [each["name"] for each in game.view(game.host)["seats"]],
    }


def in_pages(api, learner, **params):
    paged, cursor = [], {}
    while cursor.get("cursor", True):
        page = ok(api.get("/v1/me/hands", learner.token, **params, **cursor))
        paged, cursor = paged + page["hands"], {"cursor": page["next_cursor"]}
    return paged


def test_a_players_hands_come_newest_first_by_any_filter_and_in_pages(api):
    ada = Learner(api)
    long, made = ada.import_(record(1, 8), 2), ada.import_(MOON_FOR_SEAT_0)
    conceded = ada.import_(MOON_FOR_SEAT_0, 1)
    Learner(api, "bob").adopt(long, 3)
    every = [as_the_game_tells_it(conceded, 1, 1), as_the_game_tells_it(made, 1, 0)]
    every += [as_the_game_tells_it(long, number, 2) for number in range(8, 0, -1)]
    assert ada.hands() == every
    for filters, keeps in [
        ({"took_queen": True}, lambda hand: hand["took_queen"]),
        ({"took_queen": False}, lambda hand: not hand["took_queen"]),
        ({"moon": "made"}, lambda hand: hand["moon"] == "made"),
        ({"moon": "conceded"}, lambda hand: hand["moon"] == "conceded"),
        ({"min_points": 13}, lambda hand: hand["points"] >= 13),
        ({"since": every[1]["ended_at"]}, lambda hand: hand["game_id"] != long.id),
    ]:
        assert [] != ada.hands(**filters) == list(filter(keeps, every)) != every
    assert ada.hands(since="2020-01-01") == ada.hands(since="0001-01-01T00:00+02:00") == every
    assert in_pages(api, ada, limit=3) == every
    assert ada.hands(cursor=write_cursor(2**61, "z", 2**61, 2**61)) == every


def test_hands_of_games_played_side_by_side_for_months_come_in_order(api, database_url):
    ada, turns = Learner(api), [0, 1, 0, 2, 2, 1, 0, 1, 2, 0]
    seats, rules = AGAINST_EASY, {"target_score": 1000}
    with days_back(100):
        games = [api.create(ada.token, seats=seats, rules=rules) for _ in range(3)]
    every = []
    for place, number in enumerate(turns):
        hand = turns[: place + 1].count(number)
        with days_back(90 - 9 * place):
            games[number].play_hands(hand)
        every.insert(0, as_the_game_tells_it(games[number], hand, 0))
    assert ada.hands() == every
    assert 3 < stored(database_url) < len(every)
    for least in sorted({hand["points"] for hand in every})[:3]:
        for limit in (1, 4):
            wanted = [hand for hand in every if hand["points"] >= least]
            assert in_pages(api, ada, limit=limit, min_points=least) == wanted


def test_a_search_goes_on_past_games_that_only_seem_to_match(sqlite_api, sqlite_url):
    ada = Learner(sqlite_api)
    ada.import_(MOON_FOR_SEAT_0)
    with services_on(sqlite_url) as services:
        [oldest] = newest_hands(services, "ada", 1, Wanted())
        with services.database.transaction() as connection:
            for number in range(40):  # Each has a moon, and a hand of 0 points, but not in one.
                moon = oldest._replace(ended_at=oldest.ended_at + 1, game_id=f"g{number}")
                hands = [moon._replace(points=-26), moon._replace(hand_number=2, marks=0)]
                connection.execute(player_hands.insert(), as_runs(hands, [key_of("ada")]))
    [found] = ada.hands(moon="made", min_points=0, limit=1)
    assert found["game_id"] == oldest.game_id


def test_a_hand_is_found_as_soon_as_it_is_scored_and_never_before(api):
    ada = Learner(api)
    game = api.create(ada.token, seats=AGAINST_EASY, visibility="private")
    game.pass_all()
    assert ada.hands() == []
    game.play_hands(1)
    assert ada.places() == [(game.id, 1)]
    ok(game.post("/abandon", who=game.host))
    assert ada.places() == [(game.id, 1)]


def test_hands_follow_their_seat_from_player_to_player(api, database_url):
    ada, bob = Learner(api), Learner(api, "bob")
    game = api.create(seats=AGAINST_EASY)
    game.play_hands(1)
    assert ada.places() == []
    ada.adopt(game)
    assert ada.places() == [(game.id, 1)]
    ok(game.post("/seats/0/token", who=0))
    assert (ada.places(), stored(database_url)) == ([], 0)
    ok(game.patch_seat(0, OPERATOR_KEY, player_id="ada"))
    ok(game.patch_seat(0, OPERATOR_KEY, player_id="bob"))
    assert (ada.places(), bob.places()) == ([], [(game.id, 1)])
    assert api.send("DELETE", "/v1/me", token=bob.token).status_code == 204
    assert (stored(database_url), Learner(api, "bob").places()) == (0, [])


def test_hands_that_are_counted_during_an_erasure_go_too(api, database_url, monkeypatch):
    ada, followers = Learner(api), api.app.extensions["hearts"].consumers
    ada.import_(record(1, 2))

    def count_again(*_):
        followers.rebuild("study")
        assert followers.catch_up("study", 60)
        assert stored(database_url) == 1

    monkeypatch.setattr(erase, "resign_everywhere", count_again)
    assert api.send("DELETE", "/v1/me", token=ada.token).status_code == 204
    assert stored(database_url) == 0


def test_a_seats_hands_go_to_its_new_player_in_the_same_commit(api):
    ada, bob = Learner(api), Learner(api, "bob")
    games = [ada.import_(record(seed, 1)) for seed in range(3)]
    assert len(ada.places()) == 3
    services = api.app.extensions["hearts"]
    services.repository.on_commit.clear()
    for game in games:
        seat = services.repository.load(game.id).roster.seat_of("ada")
        amend(
            services.repository, game.id, partial(Draft.revise_seat, number=seat, player_id="bob")
        )
    assert ada.places() == []
    assert bob.places() == [(game.id, 1) for game in reversed(games)]


def test_games_from_before_the_search_are_filled_in(database_url, api):
    ada = Learner(api)
    ada.import_(record(1, 3))
    found = ada.hands()
    execute(database_url, "DELETE FROM player_hands", "DELETE FROM consumers")
    assert ada.hands() == found != []


def test_a_fork_adds_the_hands_played_in_it_and_not_those_that_it_copied(sqlite_api):
    ada = Learner(sqlite_api)
    source = sqlite_api.import_(record(1, 3))
    body = {"at": ok(source.get("/hands/2"))["moves"][-9]["seq"], "through": "hand"}
    fork = Game(sqlite_api, ok(source.post("/forks", body | {"seats": AGAINST_EASY}, ada.token)))
    fork.finish()
    assert ada.places() == [(fork.id, 2)]


def test_a_player_seated_twice_finds_the_hand_from_both_seats(sqlite_api):
    ada = Learner(sqlite_api)
    seats = [{"player_id": "ada"}, EASY] * 2
    sqlite_api.create_as_operator(seats=seats).play_hands(1)
    assert [hand["seat"] for hand in ada.hands()] == [2, 0]


@pytest.mark.parametrize(
    "bad", [{"since": "last week"}, {"moon": "true"}, {"min_points": "x"}, {"cursor": "abc"}]
)
def test_a_bad_filter_is_refused_by_name(sqlite_api, bad):
    response = sqlite_api.get("/v1/me/hands", Learner(sqlite_api).token, **bad)
    assert refusal(response) == (422, "invalid_request")
    assert [f"/{name}" for name in bad] == [each["pointer"] for each in response.json()["errors"]]


def test_only_a_player_searches(sqlite_api):
    assert refusal(sqlite_api.get("/v1/me/hands")) == (401, "invalid_token")
    assert refusal(sqlite_api.get("/v1/me/hands", OPERATOR_KEY)) == (403, "forbidden")


def test_during_a_rebuild_search_and_insights_give_the_whole_or_say_why_not(
    sqlite_api, monkeypatch
):
    ada, followers = Learner(sqlite_api), sqlite_api.app.extensions["hearts"].consumers
    ada.import_(record(1, 4))
    whole = ada.hands()
    with monkeypatch.context() as slow:
        slow.setattr(consumers, "FRESHEN_SECONDS", 0)
        slow.setattr(followers, "_advance", lambda *_: False)
        followers.rebuild("study")
        for path in ("/v1/me/hands", "/v1/me/insights"):
            response = sqlite_api.get(path, ada.token)
            assert refusal(response) == (503, "unavailable")
            assert "rebuild" in response.json()["detail"]
    assert ada.hands() == whole
