"""The networks run on many states at once: sparse layers in Numba, dense ones in BLAS."""

import math
from functools import cache
from typing import Any

import numpy as np

from service.bots import state as s
from service.bots.net.arrays import Floats, Ints, Layers, aligned
from service.bots.net.features import MOST_ACTIVE, PER_CARD, WRITTEN, card_features, seat_features
from service.bots.net.network import shipped
from service.bots.net.outlook import CRITIC_SCALE, OUTLOOK_SIZE, critic_features, standing
from service.bots.search import lanes
from service.bots.search.jit import helper, inlined, kernel

ZERO = np.float32(0)
LAST = MOST_ACTIVE - 1  # a row of features keeps its length here
STEPS_A_UNIT = 512  # of the first layer's integers, whose sums must stay within ±64 units


def packed(layers: Layers) -> Layers:
    """A network as this module runs it: the first layer in 16-bit integers, to fit the cache."""
    rows, width = layers[0].shape
    if width % lanes.WIDTH:
        raise ValueError(f"A first layer's width must be a multiple of {lanes.WIDTH}, not {width}.")
    first = aligned(rows, width // 2).view(np.int16)
    first[...] = np.rint(layers[0] * STEPS_A_UNIT)
    return [first, *layers[1:]]  # type: ignore[list-item]


@cache
def network(name: str) -> Layers:
    return packed(shipped(name))


class Decisions:
    """The states of a batch where the mover has a choice, described for the policy."""

    def __init__(self, states: Ints, moves: Ints, forced_too: bool = False) -> None:
        """`moves` holds -1 where a move is wanted; forced ones are filled in here."""
        rows = np.empty(len(states), np.int64)
        seats = np.empty((len(states), MOST_ACTIVE), np.int16)
        cards = np.empty((len(states), 13, PER_CARD), np.int16)
        options = np.empty(len(states), np.int64)
        found = _describe(states, moves, forced_too, rows, seats, cards, options)
        self.rows, self.seats = rows[:found], seats[:found]
        self.cards, self.options = cards[:found], options[:found]

    def scores(self, layers: Layers) -> Floats:
        """One score for each option, lowest card first."""
        context = activations(layers[:-1], self.seats)[-1]
        scores = np.empty((len(self.rows), 13), np.float32)
        _score_cards(context, layers[-1], self.cards, self.options, scores)
        return scores


def activations(layers: Layers, features: Ints) -> list[Floats]:
    """The output of every layer; all but the last are rectified."""
    outputs = [aligned(len(features), layers[0].shape[1])]
    _embed(layers[0], features, outputs[0])
    for depth, layer in enumerate(layers[1:], 2):
        outputs.append(np.matmul(outputs[-1], layer, out=aligned(len(features), layer.shape[1])))
        if depth < len(layers):
            _rectify(outputs[-1].reshape(-1))
    return outputs


def views(states: Ints) -> Ints:
    """The features of each state as its mover sees it."""
    features = np.empty((len(states), MOST_ACTIVE), np.int16)
    _describe_views(states, features)
    return features


def appraise(critic: Layers, states: Ints) -> tuple[Floats, Floats, Ints]:
    """Each state's predicted outlook, with the standing and the features that it came from."""
    features = np.empty((len(states), MOST_ACTIVE), np.int16)
    standings = np.empty((len(states), OUTLOOK_SIZE), np.float32)
    _describe_face_up(states, features, standings)
    outlooks = np.empty_like(standings)
    _add_prediction(states, standings, activations(critic, features)[-1], outlooks)
    return outlooks, standings, features


def finish(states: Ints) -> Floats:
    """Play out the last trick, in which nobody has a choice, and return the outcomes."""
    outcomes = np.empty((len(states), OUTLOOK_SIZE), np.float32)
    _finish(states, outcomes)
    return outcomes


@kernel
def _describe(
    states: Ints, moves: Ints, forced_too: bool, rows: Ints, seats: Ints, cards: Ints, sets: Ints
) -> int:
    found = 0
    for row in range(len(states)):
        if moves[row] >= 0:
            continue
        state = states[row]
        options = s.choices(state)
        if s.count(options) == 1 and not forced_too:
            moves[row] = s.lowest(options)
            continue
        rows[found], sets[found] = row, options
        seats[found, LAST] = seat_features(state, seats[found]) & WRITTEN
        for option in range(s.count(options)):
            card_features(state, s.lowest(options), cards[found, option])
            options &= options - 1
        found += 1
    return found


@kernel
def _describe_views(states: Ints, features: Ints) -> None:
    for row in range(len(states)):
        features[row, LAST] = seat_features(states[row], features[row]) & WRITTEN


@kernel
def _describe_face_up(states: Ints, features: Ints, standings: Floats) -> None:
    for row in range(len(states)):
        features[row, LAST] = critic_features(states[row], features[row]) & WRITTEN
        standing(states[row], standings[row])


@kernel
def _add_prediction(states: Ints, standings: Floats, predicted: Floats, out: Floats) -> None:
    for row in range(len(states)):
        for slot in range(OUTLOOK_SIZE):
            change = predicted[row, from_mover(states[row, s.TURN], slot)]
            out[row, slot] = standings[row, slot] + CRITIC_SCALE * change


@helper
def from_mover(mover: int, slot: int) -> int:
    """Where the critic, which counts seats from the mover, keeps a slot of an outlook."""
    return slot // 4 * 4 + (slot - mover) % 4


@kernel
def _embed(weights: Floats, features: Ints, out: Floats) -> None:
    for row in range(len(features)):
        active = features[row]
        for start in range(0, weights.shape[1], lanes.WIDTH):
            steps = lanes.load(weights[active[0]], start)
            for at in range(1, active[LAST]):
                steps += lanes.load(weights[np.uint16(active[at])], start)
            units = lanes.as_floats(steps) * lanes.repeat(1 / STEPS_A_UNIT)
            lanes.store(out[row], start, lanes.where_positive(units, units))


@kernel
def _rectify(values: Floats) -> None:
    for at in range(len(values)):
        values[at] = values[at] if values[at] > ZERO else ZERO


@inlined
def card_units(context: Floats, weights: Floats, active: Ints) -> Any:
    """The hidden units for one card: its PER_CARD features on top of the seat's context."""
    units = lanes.load(context, 0)
    for at in range(PER_CARD):
        units += lanes.load(weights[np.uint16(active[at])], 0)
    return lanes.where_positive(units, units)


@kernel
def _score_cards(context: Floats, weights: Floats, cards: Ints, options: Ints, out: Floats) -> None:
    for row in range(len(context)):
        for option in range(s.count(options[row])):
            units = card_units(context[row], weights, cards[row, option])
            out[row, option] = lanes.total(units * lanes.load(context[row], lanes.WIDTH))


@kernel
def softmax(scores: Floats, options: Ints, temperature: float) -> None:
    """Turn scores into chances, in place."""
    for row in range(len(scores)):
        size = s.count(options[row])
        best, total = scores[row, 0], ZERO
        for option in range(size):
            best = max(best, scores[row, option])
        for option in range(size):
            gap = max((scores[row, option] - best) / temperature, -25.0)
            scores[row, option] = math.exp(np.float32(gap))
            total += scores[row, option]
        for option in range(size):
            scores[row, option] /= total


@helper
def draw(chances: Floats, size: int, luck: float) -> int:
    """The option on which a uniform number falls."""
    for option in range(size - 1):
        luck -= chances[option]
        if luck < 0:
            return option
    return size - 1


@helper
def nth_card(cards: int, place: int) -> int:
    for _ in range(place):
        cards &= cards - 1
    return s.lowest(cards)


@kernel
def pick_best(scores: Floats, rows: Ints, options: Ints, moves: Ints) -> None:
    for at in range(len(rows)):
        best = 0
        for option in range(s.count(options[at])):
            if scores[at, option] > scores[at, best]:
                best = option
        moves[rows[at]] = nth_card(options[at], best)


@kernel
def _move_where_settled(states: Ints, moves: Ints) -> None:
    for row in range(len(states)):
        moves[row] = s.lowest(s.legal(states[row])) if s.is_settled(states[row]) else -1


@kernel
def make_moves(states: Ints, moves: Ints) -> None:
    for row in range(len(states)):
        s.move(states[row], moves[row])


@kernel
def _finish(states: Ints, outcomes: Floats) -> None:
    for row in range(len(states)):
        state = states[row]
        while state[s.PLAYS] < 52:
            s.move(state, s.lowest(state[s.HELD + state[s.TURN]]))
        standing(state, outcomes[row])


def look_ahead(policy: Layers, critic: Layers, states: Ints, tricks: int) -> Floats:
    """Play on in place, to the end of the trick or pass and `tricks` more, and appraise."""
    stops = np.minimum((states[:, s.PLAYS] + 3) // 4 + tricks, 12) * 4
    while (due := (states[:, s.PLAYS] < stops) | (states[:, s.PICKS] < s.ALL_PICKS)).any():
        moving = states if due.all() else states[due]
        make_moves(moving, best_moves(policy, moving))
        if moving is not states:
            states[due] = moving
    over = stops == 48
    outlooks = np.empty((len(states), OUTLOOK_SIZE), np.float32)
    outlooks[over] = finish(states[over])
    outlooks[~over] = appraise(critic, states[~over])[0]
    return outlooks


def best_moves(policy: Layers, states: Ints) -> Ints:
    """The policy's first choice at every state where the choice can still matter."""
    moves = np.empty(len(states), np.int64)
    _move_where_settled(states, moves)
    decisions = Decisions(states, moves)
    pick_best(decisions.scores(policy), decisions.rows, decisions.options, moves)
    return moves
