"""Imagine deals that fit all that a seat has seen, in proportion to how likely they are.

The belief network proposes deals, and each other seat is given an aim. Each deal is then replayed,
and weighed by how likely players with those aims would be to make the plays that were really made.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from hearts.bots import state as s
from hearts.bots.encoding import empty_state, mask_of, opening_state, state_of
from hearts.bots.net.arrays import Doubles, Floats, Ints
from hearts.bots.net.network import shipped
from hearts.bots.search import batch, worlds
from hearts.bots.search.jit import kernel
from hearts.bots.search.layers import Packed, activations, pack_stack
from hearts.bots.unseen import unseen_cards
from hearts.rules.cards import ORDER
from hearts.rules.position import Position


class Suspicion(NamedTuple):
    """What is thought of another seat before its plays are read."""

    styles: dict[int, float]
    """The chance of each. A seat keeps its style when a deal is played on."""
    temperaments: tuple[tuple[float, float], ...]
    """Equally likely ways to follow the policy: a temperature, and the chance of any card."""


ORDINARY = Suspicion({s.PLAIN: 0.8, s.DUCKER: 0.15, s.SHOOTER: 0.05}, ((0.7, 0.03), (2.5, 0.2)))
# While one seat has every point there may be a *moon table*: it is shooting, and not in the way
# that the policy would, and the other two will not stop it. The plays tell how likely that is.
SOLE_TAKER = Suspicion({s.SHOOTER: 1.0}, ((1.0, 0.05), (9.0, 0.6)))
BYSTANDER = Suspicion({s.DUCKER: 1.0}, ORDINARY.temperaments)
# For each point card that the seat has, how much is kept of the belief network's view, and at a
# moon table of what the plays suggest. The networks learnt from players who would have stopped it.
TRUST_KEPT = 0.72
SHOOTERS_HEIGHT = 0.2  # log odds for each rank of its cards: people shoot when theirs are high

LEAST_EFFECTIVE_SHARE = 0.2
PROPOSALS_A_DEAL = 2
TRICKS_ENUMERATED = 3  # at most 1,680 deals
FEWEST_ENUMERATED = 200  # fewer deals are repeated, to meet a fair mix of styles


class Imagined(NamedTuple):
    states: Ints
    weights: Doubles


def imagine(position: Position, size: int, rng: np.random.Generator) -> Imagined:
    """About `size` deals, as they would stand now, with weights that sum to 1."""
    if position.is_passing:
        return Imagined(_deals_before_pass(position, size, rng), np.full(size, 1 / size))
    return _resample(_deals_in_play(position, PROPOSALS_A_DEAL * size, rng), size, rng)


def every_deal(position: Position, rng: np.random.Generator) -> Imagined:
    """All the deals that fit, for a position in the last TRICKS_ENUMERATED tricks."""
    return _deals_in_play(position, None, rng)


@cache
def _belief() -> list[Packed]:
    return pack_stack(shipped("belief"))


def _deals_before_pass(position: Position, size: int, rng: np.random.Generator) -> Ints:
    """Random deals in which the other seats have picked their passes, and this one has not."""
    me, mine = position.seat, mask_of(position.cards)
    unseen = np.flatnonzero(~mine >> np.arange(52) & 1)
    hands = (1 << rng.permuted(np.tile(unseen, (size, 1)), axis=1)).reshape(size, 3, 13).sum(axis=2)
    states = np.tile(empty_state(position), (size, 1))
    states[:, s.HELD + me] = mine
    for other in range(3):
        seat = (me + 1 + other) % 4
        states[:, s.HELD + seat], states[:, s.TURN] = hands[:, other], seat
        for pick in range(3):
            states[:, s.PICKS] = 4 * pick
            card = 1 << batch.best_moves(batch.networks(), states)
            states[:, s.HELD + seat] ^= card
            states[:, s.PASSED + seat] |= card
    return states


def _deals_in_play(position: Position, size: int | None, rng: np.random.Generator) -> Imagined:
    now = state_of(position)
    others, taker = [seat for seat in range(4) if seat != position.seat], s.sole_taker(now)
    threat = s.count(s.taken(now) & s.POINT_CARDS) if taker in others else 0
    opened, priors = _proposals(position, now, size, TRUST_KEPT**threat, rng)
    tables = [(dict.fromkeys(others, ORDINARY), 1.0, priors)]
    if threat:
        heights = (opened[:, s.HELD + taker, None] >> np.arange(52) & 1) @ (np.arange(52) % 13)
        moon_table = dict.fromkeys(others, BYSTANDER) | {taker: SOLE_TAKER}
        tables.append((moon_table, TRUST_KEPT**threat, priors + SHOOTERS_HEIGHT * heights))

    states, weights, evidence = np.tile(opened, (len(tables), 1, 1)), [], []
    for rows, (suspicions, trust, leaning) in zip(states, tables, strict=True):
        for seat, (styles, _) in suspicions.items():
            rows[:, s.STYLE + seat] = rng.choice(list(styles), len(rows), p=list(styles.values()))
        fits = _replay(position, rows, suspicions)
        weights.append(_tempered(leaning + trust * fits, LEAST_EFFECTIVE_SHARE if size else 0))
        evidence.append(np.logaddexp.reduce(priors + fits))
    # The tables were equally likely before the plays were read.
    shares = _tempered(np.array(evidence), 0)
    return Imagined(np.concatenate(states), (shares[:, None] * weights).ravel())


def _proposals(
    position: Position, now: list[int], size: int | None, trust: float, rng: np.random.Generator
) -> tuple[Ints, Doubles]:
    """Deals as they stood before the first card, and the logs of their weights at that time."""
    me = position.seat
    others = [(me + step) % 4 for step in range(1, 4)]
    certain, possible, room = (np.array(masks) for masks in unseen_cards(position))
    opening = np.array(opening_state(position))
    seen_then = opening.copy()
    seen_then[s.HELD + me], seen_then[s.TURN] = certain[me], me
    views = batch.views(np.array([now, seen_then]))
    belief, belief_then = np.float32(trust) * activations(_belief(), views)[-1]

    if size is None:
        dealt, belief = worlds.every_deal(possible[others], room[others]), np.zeros_like(belief)
        dealt = np.tile(dealt, (-(-FEWEST_ENUMERATED // len(dealt)), 1))
    else:
        dealt, luck = np.empty((size, 3), np.int64), rng.random((size, 56), np.float32)
        worlds.deal_unseen(belief, possible[others], room[others], luck, worlds.workspace(), dealt)
    states = np.tile(opening, (len(dealt), 1))
    states[:, s.HELD : s.HELD + 4] = certain
    log_weights = np.empty(len(dealt))
    noise = rng.gumbel(size=(len(dealt), 52)).astype(np.float32)
    _lay_out(states, me, dealt, belief, belief_then, noise, log_weights)
    return states, log_weights


def _replay(position: Position, states: Ints, suspicions: dict[int, Suspicion]) -> Doubles:
    """Make the real plays in every deal, and return the log of how likely they were there."""
    nets, likelihoods = batch.networks(), np.ones((4, len(ORDINARY.temperaments), len(states)))
    for number, card in enumerate(position.plays):
        if number % 4 == 0:
            # The stakes are the same in every deal, so the first one weighs them for all.
            batch.Decisions(nets, states[:1], forced_too=True)
            states[:, s.STAKES_STAGE :] = states[0, s.STAKES_STAGE :]
        if (seat := int(states[0, s.TURN])) in suspicions:
            temperaments = suspicions[seat].temperaments
            asked = batch.Decisions(nets, states)
            for (temperature, stray), so_far in zip(temperaments, likelihoods[seat], strict=True):
                chances = asked.scores.copy()
                batch.softmax(chances, asked.options, temperature)
                _weigh_play(states, asked.rows, asked.options, chances, ORDER[card], stray, so_far)
        batch.make_moves(states, np.full(len(states), ORDER[card], np.int64))
    log_likelihoods: Doubles = np.log(likelihoods.mean(axis=1)).sum(axis=0)
    return log_likelihoods


def _resample(imagined: Imagined, size: int, rng: np.random.Generator) -> Imagined:
    """Keep about `size` deals, unbiased: the heavy ones as they are, the light ones by lot."""
    states, weights = imagined
    bar = 1 / size
    for _ in range(8):
        bar *= np.minimum(weights / bar, 1).sum() / min(size, len(weights))
    chances = np.minimum(weights / bar, 1)
    kept = np.diff(np.floor(np.cumsum(chances) + rng.random()), prepend=0) > 0
    weights = np.maximum(weights[kept], bar)
    return Imagined(states[kept], weights / weights.sum())


def _tempered(log_weights: Doubles, least_share: float) -> Doubles:
    """Weights, flattened towards the belief network's own view if too few deals would count."""
    for power in np.linspace(1, 0, 21):
        weights: Doubles = np.exp(power * (log_weights - log_weights.max()))
        weights /= weights.sum()
        if 1 / (weights**2).sum() >= least_share * len(weights):
            break
    return weights


@kernel
def _lay_out(
    states: Ints,
    me: int,
    dealt: Ints,
    belief: Floats,
    belief_then: Floats,
    noise: Floats,
    log_weights: Doubles,
) -> None:
    """Complete each opening state, and weigh it by what was believed before the first card."""
    for row in range(len(states)):
        state = states[row]
        log_weights[row] = 0.0
        for other in range(3):
            seat = (me + 1 + other) % 4
            state[s.HELD + seat] |= dealt[row, other]
            unknown = state[s.HELD + seat] & ~state[s.PASSED + me]
            log_weights[row] += worlds.log_weight(belief_then, other, unknown)
            log_weights[row] -= worlds.log_weight(belief, other, dealt[row, other])
            giver = (seat - state[s.DIRECTION]) % 4
            while state[s.DIRECTION] and s.count(state[s.PASSED + giver]) < 3:
                cards, best, best_odds = unknown & ~state[s.PASSED + giver], 0, -1e30
                while cards:
                    card = s.lowest(cards)
                    cards &= cards - 1
                    odds = belief_then[worlds.PASS_ODDS + card] + noise[row, card]
                    if odds > best_odds:
                        best, best_odds = card, odds
                state[s.PASSED + giver] |= 1 << best


@kernel
def _weigh_play(
    states: Ints,
    rows: Ints,
    options: Ints,
    chances: Floats,
    card: int,
    stray: float,
    likelihoods: Doubles,
) -> None:
    # The policy names one card of a run of equals, but another player may pick any of them.
    for at in range(len(rows)):
        option = s.count(options[at] & ((1 << s.stand_in(states[rows[at]], card)) - 1))
        chance = (1 - stray) * chances[at, option] + stray / s.count(options[at])
        likelihoods[rows[at]] *= chance
