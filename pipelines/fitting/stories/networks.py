"""Fitting a network that gives a chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag
from sklearn.neural_network import MLPClassifier

from ....core.arrays import Bools, Floats
from ....core.networks import Inputs, Network, on_grid
from ..descent import descend

BATCH, STAGES = 512, 40
SAMPLE = 100_000  # examples, by which the inputs are scaled


class Examples(NamedTuple):
    inputs: Inputs
    chances: Floats | Bools  # by example, like the next
    weights: Floats


class Shape(NamedTuple):
    hidden: tuple[int, ...]  # units in each layer
    steps: int
    penalty: float
    copies: int = 1  # fitted apart, and averaged
    inputs: Sequence[str] = ()  # left empty, all


def fit_chance(parts: Sequence[Examples], shape: Shape) -> Network:
    """Its output is log odds."""
    names = shape.inputs or list(parts[0].inputs)
    table = np.concatenate([np.stack([part.inputs[name] for name in names], 1, dtype=np.float32) for part in parts])
    chances = np.concatenate([part.chances for part in parts], dtype=float)
    shares = np.concatenate([part.weights for part in parts]).cumsum(dtype=float)
    sample = table[:: 1 + len(table) // SAMPLE].astype(float)
    mean, scale = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.1)
    table -= mean.astype(np.float32)
    table /= scale.astype(np.float32)
    layers = _side_by_side([_descend(table, chances, shares, shape, seed) for seed in range(shape.copies)])
    layers[0][:, :-1] = on_grid(layers[0][:, :-1] / scale)
    layers[0][:, -1] -= layers[0][:, :-1] @ mean
    return Network(names, list(map(on_grid, layers)))


def _descend(table: Floats, chances: Floats, shares: Floats, shape: Shape, seed: int) -> list[Floats]:
    """Examples are drawn by their weight, and their outcomes by their chance."""
    random = np.random.default_rng(seed)
    network = MLPClassifier(
        shape.hidden, alpha=shape.penalty, batch_size=BATCH, learning_rate_init=0.004, random_state=seed, shuffle=False
    )
    draws = (
        shares.searchsorted(shares[-1] * random.random(BATCH * max(shape.steps // STAGES, 1))) for _ in range(STAGES)
    )
    stages = ((table[drawn], random.random(len(drawn)) < chances[drawn]) for drawn in draws)
    return descend(network, stages, STAGES // 2, classes=[False, True])


def _side_by_side(networks: Sequence[Sequence[Floats]]) -> list[Floats]:
    """The layers of one network whose output is the mean of theirs."""
    layers = []
    for depth, copies in enumerate(zip(*networks, strict=True)):
        weights = (block_diag if depth else lambda *rows: np.vstack(rows))(*(layer[:, :-1] for layer in copies))
        layers.append(np.column_stack([weights, np.concatenate([layer[:, -1] for layer in copies])]))
    return [*layers[:-1], layers[-1].mean(axis=0, keepdims=True)]
