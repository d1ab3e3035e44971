"""Fresh tables for self-play, across rule options, game scores and styles of opponent."""

import numpy as np

from service.bots import table as t
from service.bots.arrays import Ints


def standard_tables(rng: np.random.Generator, size: int) -> Ints:
    """Shuffled deals under the standard rules, at the start of a game."""
    tables = np.zeros((size, t.FIELDS), np.int64)
    decks = rng.permuted(np.tile(np.arange(52), (size, 1)), axis=1)
    tables[:, t.HELD : t.HELD + 4] = (1 << decks).reshape(size, 4, 13).sum(axis=2)
    tables[:, t.DIRECTION] = rng.integers(4, size=size)
    tables[:, t.TARGET] = 100
    tables[:, t.HANDS_LEFT] = 199
    holds = tables[:, t.DIRECTION] == 0
    tables[holds, t.PICKS] = t.ALL_PICKS
    tables[holds, t.TURN] = (tables[holds, t.HELD : t.HELD + 4] & 1).argmax(axis=1)
    return tables


def varied_tables(rng: np.random.Generator, size: int) -> Ints:
    tables = standard_tables(rng, size)
    _vary_rules(rng, tables)
    _vary_totals(rng, tables)
    mixed = rng.random((size, 1)) < 0.5
    styles = rng.choice(4, size=(size, 4), p=[0.45, 0.17, 0.2, 0.18])
    tables[:, t.STYLE : t.STYLE + 4] = styles * mixed
    return tables


def _vary_rules(rng: np.random.Generator, tables: Ints) -> None:
    size = len(tables)
    house_rules = rng.random(size) < 0.35
    for field, chance, values in (
        (t.LEAD_HEARTS_FREELY, 0.2, [1]),
        (t.HEART_INSTEAD_OF_QUEEN, 0.3, [1]),
        (t.FIRST_TRICK_POINTS, 0.25, [1]),
        (t.ANY_CLUB_OPENS, 0.2, [1]),
        (t.MOON_RULE, 0.35, [t.SUBTRACT, t.ADD_UNLESS_LOSING]),
        (t.SUN_DOUBLES, 0.2, [1]),
        (t.JACK_POINTS, 0.45, [-10] * 10 + list(range(-10, 0))),
        (t.NO_TRICKS_POINTS, 0.25, [-5] * 5 + list(range(-10, 0))),
        (t.TIES_PLAY_ON, 0.3, [1]),
    ):
        tables[:, field] = rng.choice(values, size) * (house_rules & (rng.random(size) < chance))
    tables[:, t.QUEEN_BREAKS] = rng.choice(3, size, p=[0.6, 0.15, 0.25])
    tables[:, t.TARGET] = rng.choice([100, 50, 25, 300], size, p=[0.82, 0.14, 0.02, 0.02])
    limited = rng.random(size) < 0.04
    tables[limited, t.HANDS_LEFT] = rng.choice([0, 0, 1, 2], limited.sum())


def _vary_totals(rng: np.random.Generator, tables: Ints) -> None:
    """Totals as a game reaches them: some number of made-up hands, stopping short of its end."""
    size, most_hands = len(tables), 14
    hearts = rng.multinomial(13, rng.dirichlet([0.8] * 4, (size, most_hands)))
    queens = np.eye(4, dtype=np.int64)[rng.integers(4, size=(size, most_hands))]
    moons = rng.random((size, most_hands, 1)) < 0.06
    totals = np.where(moons, 26 - 26 * queens, hearts + 13 * queens).cumsum(axis=1)
    unfinished = (totals.max(axis=2) < tables[:, t.TARGET, None]).sum(axis=1)
    played = (rng.random(size) * (unfinished + 1)).astype(np.int64) * (rng.random(size) < 0.8)
    reached = totals[np.arange(size), played - 1]
    tables[:, t.TOTAL : t.TOTAL + 4] = reached * (played > 0)[:, None]
