"""`scripts/bench stoppers` has the large run."""

import numpy as np
import pytest

from benchmarks.stoppers import ducks, lets_moon_through, sure_stoppers
from hearts.bots import state as s
from hearts.bots.encoding import mask_of, state_of
from hearts.bots.levels import choose
from hearts.bots.net.outlook import MOON, OUTLOOK_SIZE, POINTS, points_lead
from hearts.bots.search import inference
from hearts.rules.cards import ORDER
from hearts.rules.options import Rules
from hearts.rules.position import Position
from tests.bots.hands import positions
from tests.coach.cases import case

LAST_CHANCE = case("bot-ducks-moon-stopper")


@pytest.mark.parametrize("level", ["strong", "expert"])
@pytest.mark.parametrize("seed", range(3))
def test_it_takes_four_hearts_from_a_seat_that_has_every_other_point(level, seed):
    assert choose(LAST_CHANCE, level, seed) == ("9H",)


def test_a_moon_against_a_seat_counts_as_if_it_alone_took_the_points():
    moon, alone = [0.0] * OUTLOOK_SIZE, [0.0] * OUTLOOK_SIZE
    moon[MOON + 2], moon[POINTS : POINTS + 4] = 1, [26, 26, 0, 26]
    alone[POINTS] = 26
    assert points_lead(moon, 0) == pytest.approx(points_lead(alone, 0))
    assert points_lead(moon, 2) == pytest.approx(26)


def test_the_search_suspects_a_seat_with_every_point_of_shooting():
    states, weights = inference.imagine(LAST_CHANCE, 200, np.random.default_rng(0))
    assert weights @ (states[:, s.STYLE + 2] == s.SHOOTER) > 0.5
    assert (states[:, s.STYLE + LAST_CHANCE.seat] == s.PLAIN).all()


def test_the_search_reads_from_sound_play_that_a_seat_with_every_point_is_not_shooting():
    suspected = []
    for seen in (each for seed in range(10) for each in positions(Rules(), seed, "strong")[24:]):
        if (taker := s.sole_taker(state_of(seen))) not in (-2, -1, seen.seat):
            states, weights = inference.imagine(seen, 64, np.random.default_rng(0))
            suspected.append(weights @ (states[:, s.STYLE + taker] == s.SHOOTER))
    assert len(suspected) > 20
    assert np.mean(suspected) < 0.4


def test_strong_takes_its_last_chance_to_stop_a_moon_in_the_last_two_tricks():
    plays = (
        "2C QC 8C AC QS 3S TS 5S KD 8D 6D QD AS 2S 9S KS AD 7D 3D TD JD 4D AH 9D JS JC 8S KH "
        "9C 7C KC 3C 4S 5H 7S TC 9H 6H 8H 4H 6S 6C QH 5D TH 4C"
    )
    passes = ("TD", "QD", "KH"), ("KC", "AH", "TS")
    seen = Position(Rules(), 3, ("7H", "JH"), "left", *passes, 2, tuple(plays.split()))
    assert choose(seen, "strong", 0) == ("JH",)


@pytest.mark.parametrize(
    ("shooters", "others", "forced"), [("QH", "5D", True), ("5D", "QH", False)]
)
def test_the_benchmark_knows_when_a_duck_lets_the_moon_through(shooters, others, forced):
    state = state_of(LAST_CHANCE)
    state[s.HELD] = mask_of([others, "QD", "8H", "2S"])
    state[s.HELD + 2] = mask_of([shooters, "9C", "TC", "JC"])
    state[s.HELD + 3] = mask_of(["KD", "TH", "3S", "5S"])
    assert sure_stoppers(state) == [ORDER["9H"]]
    assert [lets_moon_through(state, card) for card in ducks(state)] == [forced, forced]
    assert not lets_moon_through(state, ORDER["9H"])
