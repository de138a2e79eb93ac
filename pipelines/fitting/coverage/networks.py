"""Fitting one network with scikit-learn, and bringing it onto the grid of `core.networks`."""

from collections.abc import Collection, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor

from ....core.arrays import Floats, Ints
from ....core.networks import Inputs, Network, on_grid
from ..descent import descend

TrainingSet = tuple[Inputs, Floats, Floats]  # inputs, a row for each target, and the examples' weights
RankedSet = tuple[Inputs, Ints, Floats]  # inputs, a row for each pair of examples, and the pairs' weights


def fit_rates(
    sets: Sequence[TrainingSet], hidden: Sequence[int], steps: int, penalty: float, without: Collection[str] = ()
) -> Network:
    """A network whose outputs are the logarithms of the targets' expected values."""
    names = [name for name in sets[0][0] if name not in without]
    table = _table([inputs for inputs, _, _ in sets], names)
    targets = np.concatenate([target for _, target, _ in sets], axis=-1).T.astype(np.float32)
    weights = np.concatenate([weight for _, _, weight in sets]).astype(np.float32)
    mean, scale = table.mean(axis=0), np.maximum(table.std(axis=0), 0.1)
    table, shares = (table - mean) / scale, np.cumsum(weights, dtype=float)

    batch = min(512, len(table))
    random = np.random.default_rng(0)
    network = MLPRegressor(
        "poisson", hidden, alpha=penalty, batch_size=batch, learning_rate_init=0.006, random_state=0, shuffle=False
    )
    draws = (np.searchsorted(shares, shares[-1] * random.random(batch * max(steps // 40, 1))) for _ in range(40))
    layers = descend(network, ((table[drawn], targets[drawn]) for drawn in draws), first_kept=24)
    layers[0][:, :-1] /= scale
    layers[0][:, -1] -= layers[0][:, :-1] @ mean
    return _network(names, layers)


def fit_ranks(sets: Sequence[RankedSet], penalty: float, without: Collection[str] = ()) -> Network:
    """A linear score that is lower for the first of each pair of examples. All 0 if there is no pair."""
    names = [name for name in sets[0][0] if name not in without]
    gaps = np.concatenate([np.diff(_table([inputs], names)[pairs], axis=1)[:, 0] for inputs, pairs, _ in sets])
    if not len(gaps):
        return _network(names, [np.zeros((1, len(names) + 1))])
    weights = np.tile(np.concatenate([weight for _, _, weight in sets]), 2)
    scale = np.maximum(np.sqrt(np.mean(gaps**2, axis=0)), 0.1)
    both_ways, is_in_order = np.concatenate([gaps, -gaps]) / scale, np.arange(2 * len(gaps)) < len(gaps)
    fitted = LogisticRegression(C=1 / penalty, fit_intercept=False).fit(both_ways, is_in_order, weights)
    return _network(names, [np.column_stack([fitted.coef_ / scale, [0]])])


def _table(parts: Sequence[Inputs], names: Sequence[str]) -> Floats:
    return np.concatenate([np.array([inputs[name] for name in names], np.float32).T for inputs in parts])


def _network(names: Sequence[str], layers: Sequence[Floats]) -> Network:
    return Network(names, list(map(on_grid, layers)))
