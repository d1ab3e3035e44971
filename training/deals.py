"""Fresh states for self-play, across rule options, game scores and styles of opponent."""

import numpy as np

from service.bots import state as s
from service.bots.net.arrays import Ints


def standard_states(rng: np.random.Generator, size: int) -> Ints:
    """Shuffled deals under the standard rules, at the start of a game."""
    states = np.zeros((size, s.FIELDS), np.int64)
    decks = rng.permuted(np.tile(np.arange(52), (size, 1)), axis=1)
    states[:, s.HELD : s.HELD + 4] = (1 << decks).reshape(size, 4, 13).sum(axis=2)
    states[:, s.DIRECTION] = rng.integers(4, size=size)
    states[:, s.TARGET] = 100
    states[:, s.HANDS_LEFT] = 199
    holds = states[:, s.DIRECTION] == 0
    states[holds, s.PICKS] = s.ALL_PICKS
    states[holds, s.TURN] = (states[holds, s.HELD : s.HELD + 4] & 1).argmax(axis=1)
    return states


def varied_states(rng: np.random.Generator, size: int) -> Ints:
    states = standard_states(rng, size)
    _vary_rules(rng, states)
    _vary_totals(rng, states)
    mixed = rng.random((size, 1)) < 0.5
    styles = rng.choice(4, size=(size, 4), p=[0.45, 0.17, 0.2, 0.18])
    states[:, s.STYLE : s.STYLE + 4] = styles * mixed
    return states


def _vary_rules(rng: np.random.Generator, states: Ints) -> None:
    size = len(states)
    house_rules = rng.random(size) < 0.35
    for field, chance, values in (
        (s.LEAD_HEARTS_FREELY, 0.2, [1]),
        (s.HEART_INSTEAD_OF_QUEEN, 0.3, [1]),
        (s.FIRST_TRICK_POINTS, 0.25, [1]),
        (s.ANY_CLUB_OPENS, 0.2, [1]),
        (s.MOON_RULE, 0.35, [s.SUBTRACT, s.ADD_UNLESS_LOSING]),
        (s.SUN_DOUBLES, 0.2, [1]),
        (s.JACK_POINTS, 0.45, [-10] * 10 + list(range(-10, 0))),
        (s.NO_TRICKS_POINTS, 0.25, [-5] * 5 + list(range(-10, 0))),
        (s.TIES_PLAY_ON, 0.3, [1]),
    ):
        states[:, field] = rng.choice(values, size) * (house_rules & (rng.random(size) < chance))
    states[:, s.QUEEN_BREAKS] = rng.choice(3, size, p=[0.6, 0.15, 0.25])
    states[:, s.TARGET] = rng.choice([100, 50, 25, 300], size, p=[0.82, 0.14, 0.02, 0.02])
    limited = rng.random(size) < 0.04
    states[limited, s.HANDS_LEFT] = rng.choice([0, 0, 1, 2], limited.sum())


def _vary_totals(rng: np.random.Generator, states: Ints) -> None:
    """Totals as a game reaches them: some number of made-up hands, stopping short of its end."""
    size, most_hands = len(states), 14
    hearts = rng.multinomial(13, rng.dirichlet([0.8] * 4, (size, most_hands)))
    queens = np.eye(4, dtype=np.int64)[rng.integers(4, size=(size, most_hands))]
    moons = rng.random((size, most_hands, 1)) < 0.06
    totals = np.where(moons, 26 - 26 * queens, hearts + 13 * queens).cumsum(axis=1)
    unfinished = (totals.max(axis=2) < states[:, s.TARGET, None]).sum(axis=1)
    played = (rng.random(size) * (unfinished + 1)).astype(np.int64) * (rng.random(size) < 0.8)
    reached = totals[np.arange(size), played - 1]
    states[:, s.TOTAL : s.TOTAL + 4] = reached * (played > 0)[:, None]
