"""Two networks learned by watching the finished policy play.

The belief network says where the unseen cards are, for the search. The estimator says how many
points each card leads to, for `strong`'s advice.
"""

import math
from collections.abc import Iterator

import numpy as np

from service.bots import state as s
from service.bots.net.arrays import Floats, Ints, Layers, aligned_copy
from service.bots.net.features import SEAT_FEATURES
from service.bots.net.outlook import CRITIC_SCALE, POINTS
from service.bots.search import batch, worlds
from service.bots.search.jit import helper, kernel
from training.deals import varied_states
from training.gradients import new_stack, scorer_gradients, stack_gradients
from training.selfplay import CARELESS_SLIPS
from training.soap import Soap

BELIEF_WIDTHS = [192, 160]
HANDS_A_STEP = 256
PEAK_RATE = 4e-3
IMAGINED_DEALS = 3


def watch(policy: Layers, rng: np.random.Generator) -> Ints:
    """The state before every move of some hands."""
    states = varied_states(rng, HANDS_A_STEP)
    seen = []
    for turn in range(s.ALL_PICKS + 52):
        due = (states[:, s.PICKS] < s.ALL_PICKS) | (turn >= s.ALL_PICKS)
        moving = states[due]
        seen.append(moving.copy())
        moves = np.full(len(moving), -1, np.int64)
        _slip(moving, rng.random((len(moving), 2), np.float32), moves)
        asked = batch.Decisions(moving, moves)
        batch.pick_best(asked.scores(policy), asked.rows, asked.options, moves)
        batch.make_moves(moving, moves)
        states[due] = moving
    return np.concatenate(seen)


def study(policy: Layers, critic: Layers, hands: int, seed: int) -> Iterator[tuple[Layers, Layers]]:
    """Yield the belief network and the estimator after each step."""
    rng = np.random.default_rng([seed, 1])
    belief = new_stack(rng, [SEAT_FEATURES, *BELIEF_WIDTHS, worlds.BELIEF_SIZE])
    estimator = [aligned_copy(layer) for layer in policy]
    estimator[-2][:, policy[-1].shape[1] :] = 0
    optimizers = [Soap(layer) for layer in belief + estimator]
    policy, critic = batch.packed(policy), batch.packed(critic)
    steps = math.ceil(hands / HANDS_A_STEP)
    for step in range(steps):
        states = watch(policy, rng)
        gradients = _belief_gradients(batch.packed(belief), states, rng)
        asked = states[rng.random(len(states)) < np.where(states[:, s.PICKS] < 12, 0.04, 0.12)]
        gradients += _estimator_gradients(batch.packed(estimator), policy, critic, asked)
        rate = PEAK_RATE * min((step + 1) / 20, 1 - step / steps)
        for optimizer, gradient in zip(optimizers, gradients, strict=True):
            optimizer.step(gradient, rate)
        yield belief, estimator


def _belief_gradients(belief: Layers, states: Ints, rng: np.random.Generator) -> Layers:
    """Maximum likelihood: raise the weights of the real deal, and lower those of imagined ones."""
    playing = states[states[:, s.PICKS] == s.ALL_PICKS]
    openings = np.repeat(playing[playing[:, s.PLAYS] == 0], 4, axis=0)
    openings[:, s.TURN] = np.arange(len(openings)) % 4
    states = np.concatenate([openings, playing[rng.random(len(playing)) < 0.35]])

    def slope(rows: slice, outputs: Floats) -> Floats:
        slopes = np.zeros_like(outputs)
        luck = rng.random((len(outputs), IMAGINED_DEALS, 56), np.float32)
        scratch = np.empty((IMAGINED_DEALS + 2, 3), np.int64)
        _belief_slopes(states[rows], outputs, luck, worlds.workspace(), scratch, slopes)
        return slopes

    return stack_gradients(belief, batch.views(states), slope)


def _estimator_gradients(estimator: Layers, policy: Layers, critic: Layers, states: Ints) -> Layers:
    """Try every card, play on to the end of the trick or the pass, and ask the critic."""
    asked = batch.Decisions(states, np.full(len(states), -1, np.int64), forced_too=True)
    rows, cards = np.nonzero(asked.options[:, None] >> np.arange(52) & 1)
    tried = states[rows]
    batch.make_moves(tried, np.ascontiguousarray(cards))
    outlooks = batch.look_ahead(policy, critic, tried, tricks=0)
    slots = POINTS + states[rows, s.TURN]
    points = outlooks[np.arange(len(rows)), slots] - batch.appraise(critic, states)[1][rows, slots]

    errors = np.zeros((len(states), 13), np.float32)
    sizes = np.bitwise_count(asked.options)[:, None]
    real = np.arange(13) < sizes
    errors[real] = asked.scores(estimator)[real] - points / CRITIC_SCALE
    # The luck of the deal moves all options together, so their differences count for more.
    errors[real] -= (0.8 * errors.sum(axis=1, keepdims=True) / sizes * real)[real]
    return scorer_gradients(estimator, asked.seats, asked.cards, asked.options, errors)


@kernel
def _slip(states: Ints, luck: Floats, moves: Ints) -> None:
    for row in range(len(states)):
        state = states[row]
        if state[s.STYLE + state[s.TURN]] == s.CARELESS and luck[row, 0] < CARELESS_SLIPS:
            cards = s.legal(state)
            moves[row] = batch.nth_card(cards, int(luck[row, 1] * s.count(cards)))


@helper
def _tally(slopes: Floats, other: int, cards: int, amount: float) -> None:
    for suit in range(4):
        slopes[worlds.length_slot(other, suit, s.count(s.in_suit(cards, suit)))] += amount
    while cards:
        slopes[worlds.CARD_WEIGHTS + other * 52 + s.lowest(cards)] += amount
        cards &= cards - 1


@kernel
def _belief_slopes(
    states: Ints, beliefs: Floats, luck: Floats, ways: worlds.Doubles, scratch: Ints, slopes: Floats
) -> None:
    possible, room, deals = scratch[0], scratch[1], scratch[2:]
    for row in range(len(states)):
        state = states[row]
        me = state[s.TURN]
        free = s.ALL_CARDS & ~(state[s.PLAYED] | state[s.HELD + me] | state[s.PASSED + me])
        for other in range(3):
            seat = (me + 1 + other) % 4
            real = state[s.HELD + seat] & free
            possible[other], room[other] = free & ~state[s.RULED_OUT + seat], s.count(real)
            _tally(slopes[row], other, real, -1.0)
        worlds.deal_unseen(beliefs[row], possible, room, luck[row], ways, deals)
        for deal in range(len(deals)):
            for other in range(3):
                _tally(slopes[row], other, deals[deal, other], 1 / len(deals))
        if state[s.PLAYS] == 0 and state[s.DIRECTION]:
            passed = state[s.PASSED] | state[s.PASSED + 1] | state[s.PASSED + 2]
            passed |= state[s.PASSED + 3]
            free &= ~state[s.HELD + (me + state[s.DIRECTION]) % 4]
            for card in range(52):
                chance = 1 / (1 + math.exp(-beliefs[row, worlds.PASS_ODDS + card]))
                error = chance - ((passed >> card) & 1)
                slopes[row, worlds.PASS_ODDS + card] = error * ((free >> card) & 1)
