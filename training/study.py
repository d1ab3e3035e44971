"""Two networks learned by watching the finished policy play.

The belief network says where the unseen cards are, for the search. The estimator says how many
points each card leads to, for `strong`'s advice.
"""

import math
from collections.abc import Iterator

import numpy as np

from service.bots import table as t
from service.bots.arrays import Floats, Ints, Layers, aligned_copy
from service.bots.features import SEAT_FEATURES
from service.bots.outlook import CRITIC_SCALE, POINTS
from service.bots.search import batch, worlds
from service.bots.search.jit import helper, kernel
from training.deals import varied_tables
from training.gradients import new_stack, scorer_gradients, stack_gradients
from training.selfplay import CARELESS_SLIPS
from training.soap import Soap

BELIEF_WIDTHS = [192, 160]
HANDS_A_STEP = 256
PEAK_RATE = 4e-3
IMAGINED_DEALS = 3


def watch(policy: Layers, rng: np.random.Generator) -> Ints:
    """The table before every move of some hands."""
    tables = varied_tables(rng, HANDS_A_STEP)
    seen = []
    for turn in range(t.ALL_PICKS + 52):
        due = (tables[:, t.PICKS] < t.ALL_PICKS) | (turn >= t.ALL_PICKS)
        moving = tables[due]
        seen.append(moving.copy())
        moves = np.full(len(moving), -1, np.int64)
        _slip(moving, rng.random((len(moving), 2), np.float32), moves)
        asked = batch.Decisions(moving, moves)
        batch.pick_best(asked.scores(policy), asked.rows, asked.options, moves)
        batch.make_moves(moving, moves)
        tables[due] = moving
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
        tables = watch(policy, rng)
        gradients = _belief_gradients(batch.packed(belief), tables, rng)
        asked = tables[rng.random(len(tables)) < np.where(tables[:, t.PICKS] < 12, 0.04, 0.12)]
        gradients += _estimator_gradients(batch.packed(estimator), policy, critic, asked)
        rate = PEAK_RATE * min((step + 1) / 20, 1 - step / steps)
        for optimizer, gradient in zip(optimizers, gradients, strict=True):
            optimizer.step(gradient, rate)
        yield belief, estimator


def _belief_gradients(belief: Layers, tables: Ints, rng: np.random.Generator) -> Layers:
    """Maximum likelihood: raise the weights of the real deal, and lower those of imagined ones."""
    playing = tables[tables[:, t.PICKS] == t.ALL_PICKS]
    openings = np.repeat(playing[playing[:, t.PLAYS] == 0], 4, axis=0)
    openings[:, t.TURN] = np.arange(len(openings)) % 4
    tables = np.concatenate([openings, playing[rng.random(len(playing)) < 0.35]])

    def slope(rows: slice, outputs: Floats) -> Floats:
        slopes = np.zeros_like(outputs)
        luck = rng.random((len(outputs), IMAGINED_DEALS, 56), np.float32)
        scratch = np.empty((IMAGINED_DEALS + 2, 3), np.int64)
        _belief_slopes(tables[rows], outputs, luck, worlds.workspace(), scratch, slopes)
        return slopes

    return stack_gradients(belief, batch.views(tables), slope)


def _estimator_gradients(estimator: Layers, policy: Layers, critic: Layers, tables: Ints) -> Layers:
    """Try every card, play on to the end of the trick or the pass, and ask the critic."""
    asked = batch.Decisions(tables, np.full(len(tables), -1, np.int64), forced_too=True)
    rows, cards = np.nonzero(asked.options[:, None] >> np.arange(52) & 1)
    tried = tables[rows]
    batch.make_moves(tried, np.ascontiguousarray(cards))
    outlooks = batch.look_ahead(policy, critic, tried, tricks=0)
    slots = POINTS + tables[rows, t.TURN]
    points = outlooks[np.arange(len(rows)), slots] - batch.appraise(critic, tables)[1][rows, slots]

    errors = np.zeros((len(tables), 13), np.float32)
    sizes = np.bitwise_count(asked.options)[:, None]
    real = np.arange(13) < sizes
    errors[real] = asked.scores(estimator)[real] - points / CRITIC_SCALE
    # The luck of the deal moves all options together, so their differences count for more.
    errors[real] -= (0.8 * errors.sum(axis=1, keepdims=True) / sizes * real)[real]
    return scorer_gradients(estimator, asked.seats, asked.cards, asked.options, errors)


@kernel
def _slip(tables: Ints, luck: Floats, moves: Ints) -> None:
    for row in range(len(tables)):
        table = tables[row]
        if table[t.STYLE + table[t.TURN]] == t.CARELESS and luck[row, 0] < CARELESS_SLIPS:
            cards = t.legal(table)
            moves[row] = batch.nth_card(cards, int(luck[row, 1] * t.count(cards)))


@helper
def _tally(slopes: Floats, other: int, cards: int, amount: float) -> None:
    for suit in range(4):
        slopes[worlds.length_slot(other, suit, t.count(t.in_suit(cards, suit)))] += amount
    while cards:
        slopes[worlds.CARD_WEIGHTS + other * 52 + t.lowest(cards)] += amount
        cards &= cards - 1


@kernel
def _belief_slopes(
    tables: Ints, beliefs: Floats, luck: Floats, ways: worlds.Doubles, scratch: Ints, slopes: Floats
) -> None:
    possible, room, deals = scratch[0], scratch[1], scratch[2:]
    for row in range(len(tables)):
        table = tables[row]
        me = table[t.TURN]
        free = t.ALL_CARDS & ~(table[t.PLAYED] | table[t.HELD + me] | table[t.PASSED + me])
        for other in range(3):
            seat = (me + 1 + other) % 4
            real = table[t.HELD + seat] & free
            possible[other], room[other] = free & ~table[t.RULED_OUT + seat], t.count(real)
            _tally(slopes[row], other, real, -1.0)
        worlds.deal_unseen(beliefs[row], possible, room, luck[row], ways, deals)
        for deal in range(len(deals)):
            for other in range(3):
                _tally(slopes[row], other, deals[deal, other], 1 / len(deals))
        if table[t.PLAYS] == 0 and table[t.DIRECTION]:
            passed = table[t.PASSED] | table[t.PASSED + 1] | table[t.PASSED + 2]
            passed |= table[t.PASSED + 3]
            free &= ~table[t.HELD + (me + table[t.DIRECTION]) % 4]
            for card in range(52):
                chance = 1 / (1 + math.exp(-beliefs[row, worlds.PASS_ODDS + card]))
                error = chance - ((passed >> card) & 1)
                slopes[row, worlds.PASS_ODDS + card] = error * ((free >> card) & 1)
