import random
from fractions import Fraction
from types import SimpleNamespace

import pytest

from service.games import bot_moves
from service.tournaments import creating, results
from service.tournaments.matchpoints import empty_field, rank
from tests.support.client import ok, refusal
from tests.support.server import OPERATOR_KEY
from tests.support.sql import everything_stored, execute
from tests.tournaments.club import HIGHEST, Person, Tournament, services_of

# Each seat's points, and then seat 0's result and matchpoints.
#
#            hand 1                        hand 2
#   Ann       0  5  3 18     8.7   3½       7  0  4 15   -0.7   2½      6 of 7
#   Bob       0  5  3 18     8.7   3½       7  0  4 15   -0.7   2½      6 of 7
#   Cy       25  0  1  0   -24.7    ½       resigns             0       ½ of 8
#   Dee      never plays           0                            0       0 of 9
#   E F G H   5  2  5 14     2.0   2       10  0 15  1   -4.7   1       3 of 7
#   I J K L  25  1  0  0   -24.7    ½      12  0 14  0   -7.3   0       ½ of 7
#
# Seats 1 to 3 have entrants only at the last two tables. J beats F and then ties, for 1½ of 2.
# K beats G twice, and L beats H twice.
ON_PAPER = [
    (1, "K", 100, 2),
    (1, "L", 100, 2),
    (3, "Ann", 600 / 7, 2),
    (3, "Bob", 600 / 7, 2),
    (5, "J", 75, 2),
    (6, "E", 300 / 7, 2),
    (7, "F", 25, 2),
    (8, "I", 50 / 7, 2),
    (9, "Cy", 6.25, 1),
    (10, "Dee", 0, 0),
    (10, "G", 0, 2),
    (10, "H", 0, 2),
]


def middle_cards(position, *_):
    legal = position.legal_cards()
    return legal[len(legal) // 2 :][: 3 if position.is_passing else 1]


@pytest.fixture
def paper(monkeypatch):
    """Fixes the deals, and the bots' play too, so that better bots change no figure."""
    monkeypatch.setattr(creating, "new_seed", lambda: "paper")
    monkeypatch.setattr(bot_moves, "choose", middle_cards)

    def play(api):
        tournament = Tournament(api)
        tables = {
            "Ann": tournament.enter("Ann").play(2),
            "Bob": tournament.enter("Bob").play(2),
            "Cy": tournament.enter("Cy").play(1, HIGHEST).resign(),
            "Dee": tournament.enter("Dee"),
            "E": tournament.enter(*"EFGH").play(2),
            "I": tournament.enter(*"IJKL").play(2, HIGHEST),
        }
        return tournament, tables

    return play


def test_the_standings_are_those_worked_out_on_paper(api, paper):
    tournament, tables = paper(api)
    assert [tables[name].view()["scores"] for name in ("Ann", "Bob", "E", "I")] == [
        [[0, 5, 3, 18], [7, 0, 4, 15]],
        [[0, 5, 3, 18], [7, 0, 4, 15]],
        [[5, 2, 5, 14], [10, 0, 15, 1]],
        [[25, 1, 0, 0], [12, 0, 14, 0]],
    ]
    tournament.close()
    assert tournament.standings() == ON_PAPER
    first, second = (ok(tournament.get(f"/hands/{n}"))["results"] for n in (1, 2))
    assert [(r["name"], r["points"], r["score"]) for r in first if r["seat"] == 0] == [
        ("Ann", 0, 87.5),
        ("Bob", 0, 87.5),
        ("E", 5, 50),
        ("Cy", 25, 12.5),
        ("I", 25, 12.5),
    ]
    [ann] = [result for result in first if result["name"] == "Ann"]
    assert (ann["table_points"], ann["result"]) == ([0, 5, 3, 18], 26 / 3)
    assert {"Cy", "Dee"}.isdisjoint(result["name"] for result in second)
    assert ok(api.get(f"/v1/games/{ann['game_id']}/hands/1"))["points"] == [0, 5, 3, 18]
    assert refusal(tournament.get("/hands/3")) == (404, "not_found")


def test_erasing_deleting_and_rebuilding_change_no_score(database_url, api, paper):
    tournament, tables = paper(api)
    ended = tables["Ann"]
    assert refusal(api.send("DELETE", ended.path, token=OPERATOR_KEY)) == (409, "wrong_phase")
    tournament.close()
    assert api.send("DELETE", ended.path, token=OPERATOR_KEY).status_code == 204
    assert api.send("DELETE", "/v1/me", token=tables["Bob"].token).status_code == 204
    execute(database_url, "UPDATE tournament_entries SET points = '[]' WHERE seat > 0")
    consumers = services_of(api).consumers
    consumers.rebuild(results.CONSUMER)
    assert consumers.catch_up(results.CONSUMER, 60)
    assert tournament.standings() == [
        (place, None if name == "Bob" else name, *rest) for place, name, *rest in ON_PAPER
    ]
    assert "Bob" not in everything_stored(database_url)


@pytest.mark.usefixtures("paper")
def test_open_standings_cover_the_hands_that_the_reader_has_played(sqlite_api):
    tournament = Tournament(sqlite_api)
    ann = tournament.enter("Ann").play(2)
    assert tournament.standings(ann.token) == [(1, "Ann", 50, 2)]
    four = tournament.enter(*"EFGH").play(1)
    assert tournament.standings(ann.token)[0] == (1, "Ann", 100, 2)
    late = tournament.enter("Bob").play(1)
    four.play(2)

    def seat_0(token):
        lines = tournament.standings(token, ("name", "score", "seat"))
        return {name: score for name, score, seat in lines if seat == 0}

    assert seat_0(None) == {"Ann": 50, "E": 50, "Bob": 50}
    assert seat_0(late.token) == {"Ann": 75, "E": 0, "Bob": 75}
    assert seat_0(ann.token) == seat_0(OPERATOR_KEY) == {"Ann": 250 / 3, "E": 0, "Bob": 75}
    assert refusal(tournament.get("/hands/1", ann.token)) == (409, "tournament_open")


def test_standings_count_those_who_are_still_playing(sqlite_api):
    tournament = Tournament(sqlite_api)
    tournament.enter("Ann").play(2)
    tournament.enter("Bob").play(1)
    tournament.enter("Cy").resign()
    tournament.enter("Dee")
    assert ok(tournament.get("/standings"))["still_playing"] == 2
    tournament.close()
    assert ok(tournament.get("/standings"))["still_playing"] == 0


def test_a_house_bot_has_the_name_that_it_has_at_its_table(sqlite_url, sqlite_api):
    def names():
        lines = ok(sqlite_api.get("/v1/tournaments/daily/standings", OPERATOR_KEY))["standings"]
        [line] = [each for each in lines if each["bot_level"] == "strong"]
        table = ok(sqlite_api.get(f"/v1/games/{line['game_id']}", OPERATOR_KEY))
        return line["name"], table["seats"][line["seat"]]["name"]

    assert names() == ("Strong bot", "Strong bot")
    execute(sqlite_url, "UPDATE seats SET name = 'Ava' WHERE seat = 0")  # As 1.1.0 named them.
    assert names()[0] == "Ava"


def test_a_tournament_refuses_just_the_rules_that_are_about_the_whole_game(sqlite_api):
    for name, option in ok(sqlite_api.get("/v1/rules"))["options"].items():
        others = {"integer": [option.get("minimum")], "boolean": [not option["default"]]}
        others |= {"string": option.get("values", [])[1:], "array": [["hold"]]}
        for value in others[option["type"]]:
            body = {"name": "Night", "rules": {name: value}}
            is_marked = not {"*", str(value)}.isdisjoint(option["whole_game"])
            made = sqlite_api.post("/v1/tournaments", body, OPERATOR_KEY)
            assert made.status_code == (422 if is_marked else 201), body


def test_pages_add_up_and_only_the_operator_sees_ids(sqlite_api, paper):
    tournament, tables = paper(sqlite_api)
    tournament.close()
    for path, key in (("/standings", "standings"), ("/hands/1", "results")):
        whole, lines, cursor = ok(tournament.get(path)), [], {}
        while cursor is not None:
            page = ok(tournament.get(path, limit=4, **cursor))
            lines += page[key]
            cursor = page["next_cursor"] and {"cursor": page["next_cursor"]}
        assert lines == whole[key]
        assert "id-of" not in tournament.get(path, tables["Cy"].token).text
        assert "id-of-Cy" in tournament.get(path, OPERATOR_KEY).text
        assert refusal(tournament.get(path, cursor="x")) == (422, "invalid_request")
    page = ok(tournament.get("/standings", tables["Cy"].token, limit=1))
    assert (page["own"]["rank"], page["own"]["you"]) == (9, True)
    assert not page["standings"][0]["you"]
    assert ok(tournament.get("/standings", Person(sqlite_api, "Zed").token))["own"] is None


def score_by_comparing_each_pair(me, everyone, hands):
    def result(entry, hand):
        points = entry.points[hand]
        return Fraction(sum(points) - points[entry.seat], 3) - points[entry.seat]

    if not hands:
        return 50 * (len(me.points) / 3 if me.is_over else 1)
    earned = possible = 0
    has_lost_a_hand = me.is_over and len(me.points) < hands.stop
    for hand in hands:
        others = [e for e in everyone if e is not me and e.seat == me.seat and hand < len(e.points)]
        if hand >= len(me.points):
            possible += me.is_over * max(len(others), 1)
            continue
        leads = [result(me, hand) - result(other, hand) for other in others] or [
            0
        ] * has_lost_a_hand
        earned += sum(1 if lead > 0 else 0.5 if lead == 0 else 0 for lead in leads)
        possible += len(leads)
    return 100 * earned / possible if possible else 50


@pytest.mark.parametrize("seed", range(10))
def test_the_quick_scoring_agrees_with_comparing_each_pair(seed):
    chance = random.Random(seed)
    outcomes = [[0, 26, 26, 26], [0, 13, 13, 0], [-52, 0, -10, 0], [26, 0, 26, 26], [3, 4, 6, 13]]
    everyone = [
        SimpleNamespace(
            is_disqualified=False,
            number=number,
            seat=chance.choice([0, 0, 0, 1, 2, 3]),
            is_over=chance.random() < 0.5,
            points=chance.choices(outcomes, k=chance.randint(0, 3)),
        )
        for number in range(3 * seed)
    ]
    field = empty_field(3).with_entries(everyone[:seed]).with_entries(everyone[seed // 2 :])
    for hands in (range(0), range(2), range(3), range(1, 2)):
        ranking = rank(field, hands)
        scores = [score_by_comparing_each_pair(entry, everyone, hands) for entry in everyone]
        assert ranking.scores.tolist() == scores
        assert ranking.ranks.tolist() == [1 + sum(s > own for s in scores) for own in scores]
