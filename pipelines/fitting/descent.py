"""Gradient descent with scikit-learn, as both models' networks are fitted."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from ...core.arrays import Bools, Floats


def descend(
    network: Any, stages: Iterable[tuple[Floats, Floats | Bools]], first_kept: int, **options: Any
) -> list[Floats]:
    """The layers of a `Network`, from stages of inputs and targets. The mean along the way is steadier than its end."""
    history = []
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        for inputs, targets in stages:
            network.partial_fit(inputs, targets, **options)
            layers = zip(network.coefs_, network.intercepts_, strict=True)
            history.append([np.column_stack([weights.T, bias]) for weights, bias in layers])
    return [np.mean(versions, axis=0) for versions in zip(*history[first_kept:], strict=True)]
