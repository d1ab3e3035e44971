"""The one judge behind hints and reviews. It loads Numba.

It tries the moves in the same imagined deals, in rounds. A move goes on while it may be the best,
or while its cost is too vague to mark it by. The position alone decides the deals and the rounds,
so the move that was made never changes what is thought of the others.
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
from hearts.bots.net.outlook import OUTLOOK_SIZE, POINTS, WORTH
from hearts.bots.search import expert, inference
from hearts.bots.search.trials import candidates, move_chances, try_moves
from hearts.coach.judgement import LEAST_MISTAKE, Judgement, Shortfall, at_a_glance
from hearts.rules.cards import Cards
from hearts.rules.position import Position

ROUNDS = (32, 64, 128)  # deals in each
MOST_TRIALS = 900  # of one move in one deal
PASSES_TRIED = 6
PLAY_STRIDES, PASS_STRIDES = (1, 1), (1,)  # tricks played before each appraisal
POLICY_TRUST = 0.12  # worth for each unit of the policy's log chance
MOST_TRUST = 0.4  # so that no hint is a move that its own estimates show to be clearly worse
THRIFT = 0.25  # worth for each own point saved: a hint takes more only for a clear gain
DOUBT = 1.5  # standard errors
NOT_WORTH_FINDING = 0.15
UNSEEN_SWING = 5.0  # points, as if one more deal differed by this much: small samples miss Q♠
Z95 = 1.96


class _Trials(NamedTuple):
    leader: int
    """The best move's place among the moves."""
    deals: Ints
    weights: Doubles
    results: Doubles
    """Outlooks by slot, move and deal: NaN where a move had been dropped."""


def judge(position: Position, made: Cards = ()) -> Judgement:
    state, seat = state_of(position), position.seat
    if s.count(s.choices(state)) == 1 or s.is_settled(state):
        return at_a_glance(position)
    chances, sound = move_chances(state), sound_mask(state)
    moves = candidates(chances, PASSES_TRIED)
    trust = np.maximum(POLICY_TRUST * np.log([chances[move] for move in moves]), -MOST_TRUST)
    trust[[not move & sound for move in moves]] = -math.inf
    leader, deals, weights, results = _race(position, np.array(moves), trust)

    means, gaps = results[:, leader] @ weights / weights.sum(), _gaps(results, weights, leader)[0]
    order = sorted(range(len(moves)), key=lambda at: (at != leader, -gaps[WORTH + seat, at]))
    found = _judgement(
        position, {moves[at]: estimate_of(means + gaps[:, at], seat) for at in order}
    )
    if (move := expert.as_tried(state, made)) in (0, moves[leader]):
        return found
    if position.is_passing:
        own = _tried(position, deals, np.array([move]))
    else:
        own = results[:, [moves.index(move)]]
    gaps, errors = _gaps(np.hstack([own, results[:, [leader]]]), weights, 1)
    gap, margin = gaps[:, 0].tolist(), (Z95 * errors[:, 0]).tolist()
    points, worth = POINTS + seat, WORTH + seat
    shortfall = Shortfall(
        estimate_of(means + gap, seat),
        gap[points],
        margin[points],
        -gap[worth],
        margin[worth],
        is_sound=bool(move & sound),
    )
    return found._replace(shortfall=shortfall)


def as_expert(position: Position, seed: int) -> Judgement:
    """What the bot finds at a table, where it searches for longer."""
    found = expert.search(position, seed)
    order = sorted(found.worth, key=lambda move: (move != found.best, -found.worth[move]))
    return _judgement(position, {move: found.estimates[move] for move in order})


def _judgement(position: Position, best_first: dict[int, Estimate]) -> Judgement:
    state, estimates = state_of(position), {}
    for card in position.legal_cards():
        tried = expert.as_tried(state, (card,))
        estimates[card] = next(each for move, each in best_first.items() if move & tried)
    return Judgement(cards_of(next(iter(best_first))), estimates)


def _race(position: Position, moves: Ints, trust: Doubles) -> _Trials:
    rng = np.random.default_rng(len(position.plays))
    points, worth = POINTS + position.seat, WORTH + position.seat
    live, budget, deals = np.ones(len(moves), bool), MOST_TRIALS, []
    weights, results = np.empty(0), np.empty((OUTLOOK_SIZE, len(moves), 0))
    for wanted in ROUNDS:
        imagined = inference.imagine(position, min(wanted, budget // int(live.sum())), rng)
        deals.append(imagined.states)
        fresh = np.full((OUTLOOK_SIZE, len(moves), len(imagined.states)), math.nan)
        fresh[:, live] = _tried(position, imagined.states, moves[live])
        budget -= int(live.sum()) * len(imagined.states)
        results = np.concatenate([results, fresh], axis=2)
        weights = np.concatenate([weights, imagined.weights / (imagined.weights**2).sum()])
        scores = (results[worth] - THRIFT * results[points]) @ weights / weights.sum() + trust
        # Rounded, so that equal moves tie in the same way whatever order BLAS adds in.
        leader = int(np.nanargmax(scores.round(9)))
        gaps, errors = _gaps(results, weights, leader)
        gains = gaps[worth] - THRIFT * gaps[points] + trust - trust[leader]
        may_lead = gains + DOUBT * errors[worth] > NOT_WORTH_FINDING
        is_vague = abs(gaps[points] - LEAST_MISTAKE) < DOUBT * errors[points]
        # A pass that was made is tried afterwards, as it is seldom among these.
        live &= may_lead if position.is_passing else may_lead | is_vague
        live[leader] = True
        if live.sum() == 1 or budget < live.sum() * ROUNDS[0]:
            break
    return _Trials(leader, np.concatenate(deals), weights, results)


def _tried(position: Position, deals: Ints, moves: Ints) -> Doubles:
    """Outlooks by slot, move and deal, with the seat's worth at about a unit a point."""
    state, seat = state_of(position), position.seat
    strides = PASS_STRIDES if position.is_passing else PLAY_STRIDES
    outlooks = try_moves(deals, seat, moves, strides).astype(np.float64)
    outlooks[WORTH + seat] = standing(state, outlooks)
    return outlooks


def _gaps(results: Doubles, weights: Doubles, leader: int) -> tuple[Doubles, Doubles]:
    """Each move's mean gap from the leader, in the deals that it was tried in, and its error."""
    gaps = results - results[:, [leader]]
    shares = ~np.isnan(gaps[0]) * weights
    shares /= shares.sum(axis=1, keepdims=True)
    gaps = np.nan_to_num(gaps)
    means = (gaps * shares).sum(axis=2)
    variances = (((gaps - means[:, :, None]) * shares) ** 2).sum(axis=2)
    return means, np.sqrt(variances + (UNSEEN_SWING * (shares**2).sum(axis=1)) ** 2)
