"""The moves open to a seat, and how each turns out in imagined deals."""

from collections import defaultdict

import numpy as np

from service.bots import table as t
from service.bots.arrays import Floats, Ints
from service.bots.encoding import after_pick, indexes_of
from service.bots.outlook import POINTS
from service.bots.search import batch
from service.rules.cards import PASS_SIZE

ROWS_AT_ONCE = 768  # so that a layer's outputs stay in the cache
STRIDES = (1, 1, 2)  # tricks played before each appraisal


def move_chances(table: list[int]) -> dict[int, float]:
    """The policy's chance of each move, likeliest first. A move is a mask of one card or three."""
    reached, chances = {0: table}, {0: 1.0}
    for _ in range(PASS_SIZE if table[t.PICKS] < t.ALL_PICKS else 1):
        tables = np.array(list(reached.values()))
        asked = batch.Decisions(tables, np.full(len(tables), -1, np.int64), forced_too=True)
        scores = asked.scores(batch.network("policy"))
        batch.softmax(scores, asked.options, 1.0)
        before, chances_before = reached, chances
        reached, chances = {}, defaultdict(float)
        for picked, options, row in zip(before, asked.options.tolist(), scores, strict=True):
            for card, chance in zip(indexes_of(options), row.tolist(), strict=False):
                move = picked | 1 << card
                chances[move] += chances_before[picked] * chance
                if move not in reached:
                    reached[move] = after_pick(before[picked], card)
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


def try_moves(deals: Ints, seat: int, moves: Ints) -> tuple[Floats, Floats]:
    """The seat's worth and points, by move and deal, when the policy plays on."""
    tables = np.tile(deals, (len(moves), 1))
    cards = np.repeat([t.highest(move) for move in moves.tolist()], len(deals))
    if deals[0, t.PICKS] < t.ALL_PICKS:
        first_two = np.repeat(moves, len(deals)) ^ (1 << cards)
        tables[:, t.HELD + seat] ^= first_two
        tables[:, t.PASSED + seat] = first_two
        tables[:, t.TURN], tables[:, t.PICKS] = seat, t.ALL_PICKS - 1
    batch.make_moves(tables, cards)
    starts = range(0, len(tables), ROWS_AT_ONCE)
    outlooks = np.concatenate([_play_on(tables[at : at + ROWS_AT_ONCE]) for at in starts])
    outlooks = outlooks.reshape(len(moves), len(deals), -1)
    return outlooks[:, :, seat], outlooks[:, :, POINTS + seat]


def _play_on(tables: Ints) -> Floats:
    """A near appraisal has the critic's bias and a far one has noise; their mean beats both."""
    policy, critic = batch.network("policy"), batch.network("critic")
    if tables[0, t.PLAYS] + 4 * sum(STRIDES) > 44:
        return batch.look_ahead(policy, critic, tables, sum(STRIDES))
    mean: Floats = np.mean([batch.look_ahead(policy, critic, tables, n) for n in STRIDES], axis=0)
    return mean
