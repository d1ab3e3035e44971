import orjson
import pytest

from service.bots.levels import choose
from service.bots.search.review import review_hand
from service.bots.themes import THEMES
from service.rules.options import Rules
from tests.bots.hands import dealt, position, turns
from tests.bots.test_blunders import OPENING, SIDE_CARDS

QUEEN_IN_TRICK = position(SIDE_CARDS + "3S 4S AS 6D 9D JD KD", OPENING + "5S JS QS")


@pytest.fixture(scope="module")
def moves():
    return [(seen, cards) for _, seen, cards in turns(dealt(Rules(), 1), "random")][:24]


@pytest.fixture(scope="module")
def review(moves):
    return review_hand(moves)


def test_every_pass_and_play_is_judged_in_order(moves, review):
    decisions = review["decisions"]
    assert [each["kind"] for each in decisions] == ["pass"] * 4 + ["play"] * 20
    assert [each["trick"] for each in decisions[::4]] == [None, *range(1, 6)]
    for (seen, cards), decision in zip(moves, decisions, strict=True):
        assert (decision["seat"], decision["chosen"]) == (seen.seat, list(cards))
        assert {option["card"] for option in decision["options"]} == set(seen.legal_cards())
        assert set(decision["best"]) <= set(seen.legal_cards())
        assert decision["cost"] >= 0 <= decision["margin"]
        assert (decision["theme"] is None) == (decision["mistake"] is None)
        assert decision["theme"] in (None, *THEMES)
        assert decision["theme"] is None or decision["cost"] > decision["margin"]
        assert decision["cost"] == 0 or decision["best"] != decision["chosen"]
    assert orjson.loads(orjson.dumps(review)) == review


def test_the_turning_point_is_the_costliest_decision(review):
    turning_point, decisions = review["turning_point"], review["decisions"]
    assert turning_point["cost"] == max(each["cost"] for each in decisions)
    assert turning_point["cost"] == decisions[turning_point["decision"]]["cost"]


def test_a_decision_is_judged_the_same_without_the_rest_of_the_hand(moves, review):
    assert review_hand(moves[10:12])["decisions"] == review["decisions"][10:12]


def test_taking_the_queen_needlessly_is_costed_and_named():
    review = review_hand([(QUEEN_IN_TRICK, ("AS",))])
    assert review["decisions"][0]["best"] == ["4S"]
    assert 6 < review["decisions"][0]["cost"] < 16
    assert review["turning_point"]["summary"].startswith("Seat 0 played A♠ to trick 2; 4♠ would")


def test_a_card_equal_to_the_best_one_is_itself_the_best():
    assert choose(QUEEN_IN_TRICK, "expert", 0) == ("4S",)
    review = review_hand([(QUEEN_IN_TRICK, ("3S",))])
    assert (review["decisions"][0]["best"], review["decisions"][0]["cost"]) == (["3S"], 0)
    assert review["turning_point"] is None
