"""The moves open to a seat, and how each turns out in imagined deals."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from hearts.bots import state as s
from hearts.bots.encoding import after_pick, indexes_of
from hearts.bots.net.arrays import Floats, Ints
from hearts.bots.search import batch
from hearts.rules.cards import PASS_SIZE

ROWS_AT_ONCE = 768  # so that a layer's outputs stay in the cache
TRICKS_PLAYED_OUT = 6  # at the end of a hand, where the critic can be far off


def move_chances(state: list[int]) -> dict[int, float]:
    """The policy's chance of each move, likeliest first. A move is a mask of one card or three."""
    reached, chances = {0: state}, {0: 1.0}
    for _ in range(PASS_SIZE if state[s.PICKS] < s.ALL_PICKS else 1):
        states = np.array(list(reached.values()))
        asked = batch.Decisions(batch.networks(), states, forced_too=True)
        scores = asked.scores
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


def candidates(likeliest_first: Iterable[int], passes: int) -> list[int]:
    """Every distinct play; or so many of the likeliest passes, and the likeliest with each card."""
    moves, covered = [], 0
    for place, move in enumerate(likeliest_first):
        if place < passes or move & ~covered:
            moves.append(move)
            covered |= move
    return moves


def try_moves(deals: Ints, seat: int, moves: Ints, strides: tuple[int, ...]) -> Floats:
    """How the hand is likely to end: an outlook by slot, move and deal.

    Every move is tried in the same deals, from `inference.imagine`, and the policy plays on.
    `strides` are the tricks that it plays before each appraisal. A near appraisal has the critic's
    bias and a far one has noise; their mean beats both.
    """
    states = np.tile(deals, (len(moves), 1))
    cards = np.repeat([s.highest(move) for move in moves.tolist()], len(deals))
    if deals[0, s.PICKS] < s.ALL_PICKS:
        first_two = np.repeat(moves, len(deals)) ^ (1 << cards)
        states[:, s.HELD + seat] ^= first_two
        states[:, s.PASSED + seat] = first_two
        states[:, s.TURN], states[:, s.PICKS] = seat, s.ALL_PICKS - 1
    batch.make_moves(states, cards)
    if 13 - deals[0, s.PLAYS] // 4 <= TRICKS_PLAYED_OUT:
        strides = (TRICKS_PLAYED_OUT,)
    outlooks = [
        np.mean([batch.look_ahead(batch.networks(), rows, tricks) for tricks in strides], axis=0)
        for rows in np.split(states, range(ROWS_AT_ONCE, len(states), ROWS_AT_ONCE))
    ]
    return np.concatenate(outlooks).T.reshape(-1, len(moves), len(deals))
