"""Weigh a move that was made against its rivals, with as many trials as the verdict needs.

A rival's gain is the points that it saves, provided that it is also better for the game. The
move is a mistake if a rival gains LEAST_MISTAKE. Rounds of trials go on only for the rivals that
might, and stop once the answer is clear of the noise.
"""

import math
from typing import NamedTuple

import numpy as np

from service.bots import state as s
from service.bots.encoding import state_of
from service.bots.net.arrays import Doubles, Ints
from service.bots.net.network import worth_scale
from service.bots.net.outlook import CHANCE, MOON, POINTS, QUEEN, WORTH
from service.bots.search import batch, inference
from service.bots.search.expert import Findings
from service.bots.search.trials import move_chances
from service.bots.themes.diagnosis import Risks
from service.rules.position import Position

LEAST_MISTAKE = 2.0  # points; at 1.5, so many costs lie near the line that 7% of marks are luck
ROUNDS = (24, 48, 96, 192, 384, *[512] * 4, *[1024] * 7)  # deals in each
PASSES_TRIED = 6
MOST_RIVALS = 6  # in the second round; each later one has one fewer, down to 2
CLEAR = 3.0  # standard errors; fewer as the trials that could still change the verdict run out
UNSEEN_SWING = 5.0  # points, as if one more deal differed by this much: small samples miss Q♠
Z95 = 1.96

# Tricks played before each appraisal. `expert` looks further, which needs twice the trials for
# the same margin.
PLAY_STRIDES, PASS_STRIDES = (0, 1, 1), (0, 1)
TRICKS_PLAYED_OUT = 6  # at the end of a hand, where the critic can be far off

# The rows of a trial's results. The first three are those of Findings, and the rest of Risks.
_WORTH, _POINTS, _RISKS = 0, 1, 3


class Verdict(NamedTuple):
    found: Findings
    """Its best move is the one made, unless a rival is clearly better."""
    cost: float
    margin: float
    is_mistake: bool
    risks: tuple[Risks, Risks]
    """After the move made, and after its strongest rival."""


def weigh(position: Position, made: int, seed: int, *, may_end_game: bool) -> Verdict:
    """`made` is a mask of cards, as the search tries them, and must not be the only move.

    A move that may end the game can lose it without taking a point, so its cost is in worth.
    """
    rng, state = np.random.default_rng([seed, len(position.plays)]), state_of(position)
    moves, scale = np.array([made, *_rivals(state, made)]), worth_scale(state)
    row, sign = (_WORTH, 1) if may_end_game else (_POINTS, -1)
    live, weights, rounds = np.arange(len(moves)), np.empty(0), []
    for number, size in enumerate(ROUNDS):
        deals = inference.imagine(position, size, rng)
        tried = _try(deals.states, position.seat, moves[live])
        tried[_WORTH] *= scale
        rounds.append(np.full((len(tried), len(moves), len(deals.states)), math.nan))
        rounds[-1][:, live] = tried
        weights = np.concatenate([weights, deals.weights / (deals.weights**2).sum()])
        results = np.concatenate(rounds, axis=2)
        gaps, errors = _gaps(results, weights)

        saving, spare = sign * gaps[row], gaps[_WORTH] + LEAST_MISTAKE
        doubt = errors * CLEAR * (1 - sum(ROUNDS[: number + 1]) / sum(ROUNDS)) ** 1.5
        gain = np.minimum(saving, spare)
        most = np.minimum(saving + doubt[row], spare + doubt[_WORTH])
        least = np.minimum(saving - doubt[row], spare - doubt[_WORTH])
        leader = int(live[1:][gain[live[1:]].argmax()])
        margin = Z95 * float(errors[row, leader])
        hopeful = [at for at in live[1:] if most[at] >= max(LEAST_MISTAKE, gain[leader])]
        if not hopeful or (least[leader] > LEAST_MISTAKE and margin < saving[leader] / 3):
            break
        hopeful.sort(key=lambda at: -gain[at] - most[at])
        live = np.unique([0, leader, *hopeful[: max(MOST_RIVALS - number, 2)]])

    is_better = bool(saving[leader] > margin and gaps[_WORTH, leader] > 0)
    means = (results[:, 0] @ weights / weights.sum())[:, None] + gaps
    by_move = (dict(zip(moves.tolist(), each, strict=True)) for each in means[:_RISKS].tolist())
    return Verdict(
        Findings(int(moves[leader]) if is_better else made, *by_move),
        float(saving[leader]) if is_better else 0.0,
        margin,
        is_better and bool(gain[leader] >= LEAST_MISTAKE),
        (Risks(*means[_RISKS:, 0].tolist()), Risks(*means[_RISKS:, leader].tolist())),
    )


def _rivals(state: list[int], made: int) -> list[int]:
    """Every other play; or the likeliest passes, and the likeliest with each card in it."""
    rivals, covered = [], made
    for place, move in enumerate(move_chances(state)):
        if move != made and (place < PASSES_TRIED or move & ~covered):
            rivals.append(move)
            covered |= move
    return rivals


def _try(deals: Ints, seat: int, moves: Ints) -> Doubles:
    """The results for the seat, by row, move and deal, when the policy plays on."""
    states, is_pass = np.tile(deals, (len(moves), 1)), deals[0, s.PICKS] < s.ALL_PICKS
    last_cards = np.repeat([s.highest(move) for move in moves.tolist()], len(deals))
    if is_pass:
        states[:, s.PASSED + seat] = np.repeat(moves, len(deals)) ^ (1 << last_cards)
        states[:, s.HELD + seat] ^= states[:, s.PASSED + seat]
        states[:, s.TURN], states[:, s.PICKS] = seat, s.ALL_PICKS - 1
    batch.make_moves(states, last_cards)
    strides: tuple[int, ...] = PASS_STRIDES if is_pass else PLAY_STRIDES
    if 13 - deals[0, s.PLAYS] // 4 <= TRICKS_PLAYED_OUT:
        strides = (TRICKS_PLAYED_OUT,)
    appraisals = [batch.look_ahead(batch.networks(), states, tricks) for tricks in strides]
    outlooks = np.mean(appraisals, axis=0, dtype=np.float64).T.reshape(-1, len(moves), len(deals))
    own = [outlooks[slot + seat] for slot in (WORTH, POINTS, CHANCE, QUEEN, MOON)]
    return np.stack([*own, outlooks[MOON : MOON + 4].sum(axis=0) - own[-1]])


def _gaps(results: Doubles, weights: Doubles) -> tuple[Doubles, Doubles]:
    """Each move's mean gap from the first, in the deals that it was tried in, and its error."""
    gaps = results - results[:, :1]
    shares = ~np.isnan(gaps) * weights
    shares /= shares.sum(axis=2, keepdims=True)
    gaps = np.nan_to_num(gaps)
    means = (gaps * shares).sum(axis=2)
    variances = (((gaps - means[:, :, None]) * shares) ** 2).sum(axis=2)
    return means, np.sqrt(variances + (UNSEEN_SWING * (shares**2).sum(axis=2)) ** 2)
