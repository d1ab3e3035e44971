"""The search: try the moves in imagined deals, in rounds, dropping those that fall behind.

In the last tricks it tries every deal that fits. Its budget is counted in work, never in time,
so a seed always gives the same answer.
"""

import math
from typing import NamedTuple

import numpy as np

from hearts.bots import state as s
from hearts.bots.encoding import cards_of, state_of
from hearts.bots.endings import sound_mask
from hearts.bots.estimate import Estimate, estimate_of
from hearts.bots.net.arrays import Doubles, Ints
from hearts.bots.net.network import standing
from hearts.bots.net.outlook import OUTLOOK_SIZE, WORTH
from hearts.bots.search import inference
from hearts.bots.search.trials import candidates, move_chances, try_moves
from hearts.rules.cards import DECK, ORDER, Cards
from hearts.rules.options import Rules
from hearts.rules.position import Position

PLAY_ROUNDS = (160, 320, 512)  # deals in each
PASS_ROUNDS = (48, 144, 256)
STRIDES = (1, 1, 2)  # tricks played before each appraisal
FEWEST_DEALS = 32
MOST_TRIALS = 6000  # of one move in one deal
PASSES_TRIED = 8
POLICY_TRUST = 0.06  # worth for each unit of the policy's log chance
DROP_BEYOND = 1.5  # standard errors behind the leader
NOT_WORTH_FINDING = 0.03
UNSOUND = 1e4  # so much worth is held against a card that `endings` rules out


class Findings(NamedTuple):
    """A move is a mask of one card or three."""

    best: int
    worth: dict[int, float]
    """What the search plays for, at about a unit a point: the chance of winning, and early in a
    game the lead in points."""
    estimates: dict[int, Estimate]


def choose(position: Position, seed: int) -> Cards:
    state = state_of(position)
    if s.count(s.choices(state)) == 1 or s.is_settled(state):
        return cards_of(next(iter(move_chances(state))))
    return cards_of(search(position, seed).best)


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    search(Position(Rules(), 0, DECK[::4], "left"), 0)
    search(Position(Rules(), 2, DECK[1::4], leader=0, plays=("2C", "4C")), 0)


def as_tried(state: list[int], cards: Cards) -> int:
    """The move that the search tries in place of these cards."""
    return sum(1 << s.stand_in(state, ORDER[card]) for card in cards)


def search(position: Position, seed: int) -> Findings:
    rng, state = np.random.default_rng(abs(seed)), state_of(position)
    chances, sound = move_chances(state), sound_mask(state)
    moves = candidates(chances, PASSES_TRIED)
    trust = POLICY_TRUST * np.log([max(chances[move], 1e-4) for move in moves])
    trust -= [0 if move & sound else UNSOUND for move in moves]
    worth = WORTH + position.seat
    ending = len(position.cards) <= inference.TRICKS_ENUMERATED
    live, leader, trials = np.arange(len(moves)), 0, 0
    weights, results = np.empty(0), np.empty((OUTLOOK_SIZE, len(moves), 0))
    for wanted in PASS_ROUNDS if position.is_passing else PLAY_ROUNDS:
        size = min(wanted, (MOST_TRIALS - trials) // len(live))
        deals = (
            inference.every_deal(position, rng)
            if ending
            else inference.imagine(position, size, rng)
        )
        fresh = np.full((OUTLOOK_SIZE, len(moves), len(deals.states)), math.nan)
        fresh[:, live] = try_moves(deals.states, position.seat, np.take(moves, live), STRIDES)
        fresh[worth] = standing(state, fresh)
        trials += len(live) * len(deals.states)
        results = np.concatenate([results, fresh], axis=2)
        weights = np.concatenate([weights, deals.weights / (deals.weights**2).sum()])
        shares = weights / weights.sum()
        leader, close = _contenders(results[worth, live], trust[live], shares)
        leader = int(live[leader])
        live = live[close]
        if ending or len(live) == 1 or trials + len(live) * FEWEST_DEALS > MOST_TRIALS:
            break
    return findings(position.seat, moves[leader], moves, mean_outlooks(results, weights, leader))


def findings(seat: int, best: int, moves: list[int], outlooks: Doubles) -> Findings:
    """From the mean outlooks, by slot and move."""
    by_move = dict(zip(moves, outlooks.T.tolist(), strict=True))
    return Findings(
        best,
        {move: outlook[WORTH + seat] for move, outlook in by_move.items()},
        {move: estimate_of(outlook, seat) for move, outlook in by_move.items()},
    )


def _contenders(worth: Doubles, trust: Doubles, shares: Doubles) -> tuple[int, Ints]:
    """The leading move, and which moves could still turn out to be better."""
    # Rounded, so that equal moves tie in the same way whatever order BLAS adds in.
    scores = (worth @ shares + trust).round(9)
    leader = int(scores.argmax())
    gaps = worth[leader] - worth
    errors = np.sqrt((gaps - (gaps @ shares)[:, None]) ** 2 @ shares**2)
    close = scores + DROP_BEYOND * errors > scores[leader] + NOT_WORTH_FINDING
    close[leader] = True
    return leader, np.flatnonzero(close)


def mean_outlooks(results: Doubles, weights: Doubles, leader: int) -> Doubles:
    """The leader's mean, plus each move's gap from it in the deals in which both were tried."""
    gaps = results - results[:, [leader]]
    gap = np.nan_to_num(gaps) @ weights / (~np.isnan(gaps) @ weights)
    means: Doubles = results[:, [leader]] @ weights / weights.sum() + gap
    return means
