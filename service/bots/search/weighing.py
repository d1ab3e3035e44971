"""Weigh a move that was made against the others, with as many trials as the verdict needs.

A rival's gain is the points that it saves, provided that it is also better for the game. The
move is a mistake if some rival gains LEAST_MISTAKE. Rounds of trials go on only for the rivals
that might, and stop once the answer is clear of the noise.
"""

import math
from typing import NamedTuple

import numpy as np

from service.bots.encoding import state_of
from service.bots.search import inference
from service.bots.search.expert import Findings
from service.bots.search.trials import move_chances, try_moves
from service.rules.position import Position

LEAST_MISTAKE = 1.5  # points
LEAST_WORTH = 0.5  # that a rival must also gain, on the search's own scale
ROUNDS = (32, 64, 128, 256, 384, 512)  # deals in each
PASSES_TRIED = 6
CLEAR = 2.3  # standard errors
DROP_BEYOND = 1.5  # standard errors behind the leading rival
UNSEEN_SWING = 5.0  # points, as if one more deal differed by this much: small samples miss Q♠
Z95 = 1.96

WORTH, POINTS = 0, 1  # rows of what `try_moves` returns


class Verdict(NamedTuple):
    found: Findings
    """Its best move is the one made, unless a rival is clearly better."""
    cost: float
    margin: float
    is_mistake: bool


def weigh(position: Position, made: int, seed: int, *, may_end_game: bool) -> Verdict:
    """`made` is a mask of cards, as the search tries them, and must not be the only move.

    A move that may end the game can lose it without taking a point, so its cost is in worth.
    """
    rng = np.random.default_rng([seed, len(position.plays)])
    moves = [made, *_rivals(position, made)]
    live, weights, rounds = np.arange(len(moves)), np.empty(0), []
    for size in ROUNDS:
        deals = inference.imagine(position, size, rng)
        tried = np.asarray(try_moves(deals.states, position.seat, np.take(moves, live)))
        rounds.append(np.full((len(tried), len(moves), len(deals.states)), math.nan))
        rounds[-1][:, live] = tried
        weights = np.concatenate([weights, deals.weights / (deals.weights**2).sum()])
        results = np.concatenate(rounds, axis=2)
        gaps, errors = _gaps(results, weights)
        saving, noise = (
            (gaps[WORTH], errors[WORTH]) if may_end_game else (-gaps[POINTS], errors[POINTS])
        )
        spare = gaps[WORTH] + LEAST_MISTAKE - LEAST_WORTH
        gain = np.minimum(saving, spare)
        error = np.where(saving < spare, noise, errors[WORTH])
        rivals = live[1:]
        leader = int(rivals[gain[rivals].argmax()])
        least = max(LEAST_MISTAKE, gain[leader] - error[leader])
        reach = np.where(gain[leader] < LEAST_MISTAKE, CLEAR, DROP_BEYOND)
        is_open = gain[rivals] + reach * error[rivals] > least
        is_sure = gain[leader] - CLEAR * error[leader] > LEAST_MISTAKE
        is_sharp = Z95 * noise[leader] < saving[leader] / 3
        if not is_open.any() or (is_sure and is_sharp):
            break
        live = np.array([0, *rivals[is_open | (rivals == leader)]])

    margin = Z95 * float(noise[leader])
    is_better = saving[leader] > margin and gaps[WORTH, leader] > 0
    means = (results[:, 0] @ weights / weights.sum())[:, None] + gaps
    by_move = (dict(zip(moves, row, strict=True)) for row in means.tolist())
    found = Findings(moves[leader] if is_better else made, *by_move)
    cost = float(saving[leader]) if is_better else 0.0
    return Verdict(found, cost, margin, bool(is_better and gain[leader] >= LEAST_MISTAKE))


def _rivals(position: Position, made: int) -> list[int]:
    """Every other play; or the likeliest passes, and the likeliest with each card in it."""
    rivals, covered = [], made
    for place, move in enumerate(move_chances(state_of(position))):
        if move != made and (place < PASSES_TRIED or move & ~covered):
            rivals.append(move)
            covered |= move
    return rivals


def _gaps(results: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each move's mean gap from the first, in the deals that it was tried in, and its error."""
    gaps = results - results[:, :1]
    shares = ~np.isnan(gaps) * weights
    shares /= shares.sum(axis=2, keepdims=True)
    gaps = np.nan_to_num(gaps)
    means = (gaps * shares).sum(axis=2)
    variances = (((gaps - means[:, :, None]) * shares) ** 2).sum(axis=2)
    return means, np.sqrt(variances + (UNSEEN_SWING * (shares**2).sum(axis=2)) ** 2)
