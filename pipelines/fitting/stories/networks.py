"""Fitting a network that gives a chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.neural_network import MLPClassifier

from ....core.arrays import Bools, Floats
from ....core.networks import WEIGHT_STEPS, Inputs, Network

BATCH, STAGES = 512, 40


class Examples(NamedTuple):
    inputs: Inputs
    chances: Floats | Bools  # by example, like the next
    weights: Floats


def fit_chance(
    parts: Sequence[Examples], hidden: Sequence[int], steps: int, penalty: float, names: Sequence[str] = (), seed=0
) -> Network:
    """Its output is log odds. It sees the named inputs, or else all."""
    names = names or list(parts[0].inputs)
    table = np.concatenate([np.array([part.inputs[name] for name in names], np.float32).T for part in parts])
    chances = np.concatenate([part.chances for part in parts])
    shares = np.concatenate([part.weights for part in parts]).cumsum(dtype=float)
    mean, scale = table.mean(axis=0, dtype=float), np.maximum(table.std(axis=0, dtype=float), 0.1)
    random = np.random.default_rng(seed)
    network = MLPClassifier(
        hidden, alpha=penalty, batch_size=BATCH, learning_rate_init=0.004, random_state=seed, shuffle=False
    )
    history = []
    for _ in range(STAGES):
        drawn = shares.searchsorted(shares[-1] * random.random(BATCH * max(steps // STAGES, 1)))
        network.partial_fit(
            ((table[drawn] - mean) / scale).astype(np.float32),
            random.random(len(drawn)) < chances[drawn],
            classes=[False, True],
        )
        history.append([np.column_stack([w.T, b]) for w, b in zip(network.coefs_, network.intercepts_, strict=True)])
    layers = [np.mean(versions, axis=0) for versions in zip(*history[STAGES // 2 :], strict=True)]
    layers[0][:, :-1] /= scale
    layers[0][:, :-1] = np.rint(layers[0][:, :-1] * WEIGHT_STEPS) / WEIGHT_STEPS
    layers[0][:, -1] -= layers[0][:, :-1] @ mean
    return Network(names, [(np.rint(layer * WEIGHT_STEPS) / WEIGHT_STEPS).astype(np.float32) for layer in layers])
