"""The chance that two dispatches, or two groups of them, tell the same story."""

import numpy as np

from ..arrays import Floats, Ints
from .models import load
from .rows import entry_keys, shared_terms
from .vectors import VIEWS, Vectors

MODEL_FILE = "decision.npz"
JOIN = 0.45
_PAIRS_AT_ONCE = 8192


def compare(left: Vectors, left_rows: Ints, right: Vectors, right_rows: Ints) -> Floats:
    """By pair: the cosine in each view, then the gap in days, and the lesser and the greater number of terms."""
    keys = entry_keys(right.offsets, right.terms)
    features = np.zeros((len(left_rows), len(VIEWS) + 3))
    for first in range(0, len(left_rows), _PAIRS_AT_ONCE):
        span = slice(first, first + _PAIRS_AT_ONCE)
        pairs, ours, theirs = shared_terms(left.offsets, left.terms, left_rows[span], keys, right_rows[span])
        products = left.weights[ours] * right.weights[theirs]
        for view in range(len(VIEWS)):
            features[span, view] = np.bincount(pairs, products[:, view], len(left_rows[span]))
    features[:, -3] = abs(left.days[left_rows] - right.days[right_rows])
    features[:, -2] = np.minimum(left.lengths[left_rows], right.lengths[right_rows])
    features[:, -1] = np.maximum(left.lengths[left_rows], right.lengths[right_rows])
    return features


def inputs(features: Floats) -> Floats:
    """What the model sees, held to the range that it was fitted on. Half a day is no gap: midnight cuts no story."""
    gaps = np.log1p((features[:, -3:-2] - 0.5).clip(0, 7))
    return np.hstack([np.sqrt(features[:, :-3]), gaps, np.log(features[:, -2:].clip(8, 200))])


def chances(features: Floats) -> Floats:
    """A perceptron with one hidden layer. It sees no vocabulary, so it serves every language."""
    model = load(MODEL_FILE)
    odds = np.tanh(inputs(features) @ model["hidden"] + model["hidden_bias"]) @ model["output"] + model["output_bias"]
    return np.asarray(1 / (1 + np.exp(-odds))).round(6)
