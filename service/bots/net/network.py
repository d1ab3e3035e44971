"""The trained weights, and a forward pass for one position that needs neither Numba nor BLAS."""

from functools import cache
from pathlib import Path

import numpy as np

from service.bots.net.arrays import Floats, Layers, aligned_copy
from service.bots.net.features import MOST_ACTIVE, PER_CARD, WRITTEN, card_features, seat_features

WEIGHTS = Path(__file__).parent / "weights"


@cache
def shipped(name: str) -> Layers:
    return load_layers(WEIGHTS / f"{name}.npz")


def load_layers(path: Path) -> Layers:
    with np.load(path, allow_pickle=False) as arrays:
        return [aligned_copy(arrays[f"arr_{depth}"]) for depth in range(len(arrays.files))]


def save_layers(path: Path, layers: Layers) -> None:
    np.savez_compressed(path, *[layer.astype(np.float16) for layer in layers])


def card_scores(layers: Layers, state: list[int], cards: list[int]) -> Floats:
    """Score cards for the seat on turn.

    All layers but the last turn the seat's features into a base and a gate for each hidden
    unit. The last adds a card's own features to the base.
    """
    active = [0] * MOST_ACTIVE
    context = layers[0][active[: seat_features(state, active) & WRITTEN]].sum(axis=0)
    for layer in layers[1:-1]:
        context = np.einsum("i,ij->j", np.maximum(context, 0), layer)
    described = [[0] * PER_CARD for _ in cards]
    for card, features in zip(cards, described, strict=True):
        card_features(state, card, features)
    base, gates = context.reshape(2, -1)
    units = np.maximum(layers[-1][described].sum(axis=1) + base, 0)
    scores: Floats = np.einsum("ij,j->i", units, gates)
    return scores
