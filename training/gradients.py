"""Backpropagation for the two shapes of network: a plain stack, and one that scores cards."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from service.bots import state as s
from service.bots.net.arrays import Floats, Ints, Layers, aligned, aligned_copy
from service.bots.net.features import PER_CARD
from service.bots.search import batch, lanes
from service.bots.search.batch import LAST, ZERO
from service.bots.search.jit import kernel

CHUNK = 1024  # rows at a time, to stay in the cache


def new_stack(rng: np.random.Generator, sizes: list[int]) -> Layers:
    scales = [0.08, *((2 / size) ** 0.5 for size in sizes[1:-1])]
    scales[-1] *= 0.1
    return [
        aligned_copy(rng.normal(0, scale, shape))
        for scale, shape in zip(scales, pairwise(sizes), strict=True)
    ]


def stack_gradients(
    layers: Layers, features: Ints, output_gradient: Callable[[slice, Floats], Floats]
) -> Layers:
    """`output_gradient` is given some rows and their outputs, and returns the loss's slope."""
    gradients = [_zeros_like(layer) for layer in layers]
    for start in range(0, len(features), CHUNK):
        rows = slice(start, start + CHUNK)
        outputs = batch.activations(layers, features[rows])
        slope = output_gradient(rows, outputs[-1])
        for depth in range(len(layers) - 1, 0, -1):
            gradients[depth] += outputs[depth - 1].T @ slope
            slope = np.matmul(slope, layers[depth].T, out=aligned(*outputs[depth - 1].shape))
            _unrectify(slope.reshape(-1), outputs[depth - 1].reshape(-1))
        _scatter(features[rows], slope, gradients[0])
    return gradients


def scorer_gradients(
    layers: Layers, seats: Ints, cards: Ints, options: Ints, score_slopes: Floats
) -> Layers:
    card_gradient = _zeros_like(layers[-1])

    def context_gradient(rows: slice, context: Floats) -> Floats:
        slope = np.zeros_like(context)
        _unscore(
            context, layers[-1], cards[rows], options[rows], score_slopes[rows], slope,
            card_gradient,
        )  # fmt: skip
        return slope

    return [*stack_gradients(layers[:-1], seats, context_gradient), card_gradient]


def _zeros_like(layer: Floats) -> Floats:
    zeros = aligned(*layer.shape)
    zeros.fill(0)
    return zeros


@kernel
def _unrectify(slope: Floats, output: Floats) -> None:
    for at in range(len(slope)):
        slope[at] = slope[at] if output[at] > ZERO else ZERO


@kernel
def _scatter(features: Ints, slopes: Floats, gradient: Floats) -> None:
    for start in range(0, slopes.shape[1], lanes.WIDTH):
        for row in range(len(features)):
            slope = lanes.load(slopes[row], start)
            for at in range(features[row, LAST]):
                target = gradient[np.uint16(features[row, at])]
                lanes.store(target, start, lanes.load(target, start) + slope)


@kernel
def _unscore(
    context: Floats,
    weights: Floats,
    cards: Ints,
    options: Ints,
    score_slopes: Floats,
    context_slopes: Floats,
    gradient: Floats,
) -> None:
    for row in range(len(context)):
        slopes = context_slopes[row]
        for option in range(s.count(options[row])):
            if abs(score_slopes[row, option]) < 1e-5:
                continue
            slope = lanes.repeat(score_slopes[row, option])
            units = batch.card_units(context[row], weights, cards[row, option])
            lanes.store(slopes, lanes.WIDTH, lanes.load(slopes, lanes.WIDTH) + slope * units)
            through = lanes.where_positive(units, slope * lanes.load(context[row], lanes.WIDTH))
            lanes.store(slopes, 0, lanes.load(slopes, 0) + through)
            for at in range(PER_CARD):
                target = gradient[cards[row, option, at]]
                lanes.store(target, 0, lanes.load(target, 0) + through)
