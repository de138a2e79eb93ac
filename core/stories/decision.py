"""The chance that two dispatches, or two groups of them, tell the same story."""

import numpy as np

from ..arrays import Floats, Ints
from .rows import entry_keys, shared_terms
from .vectors import VIEWS, Vectors

JOIN = 0.5
_PAIRS_AT_ONCE = 8192


def compare(left: Vectors, left_rows: Ints, right: Vectors, right_rows: Ints) -> Floats:
    """By pair: the cosine in each view, then the gap in days."""
    keys = entry_keys(right.offsets, right.terms)
    features = np.zeros((len(left_rows), len(VIEWS) + 1))
    for first in range(0, len(left_rows), _PAIRS_AT_ONCE):
        span = slice(first, first + _PAIRS_AT_ONCE)
        pairs, ours, theirs = shared_terms(left.offsets, left.terms, left_rows[span], keys, right_rows[span])
        products = left.weights[ours] * right.weights[theirs]
        for view in range(len(VIEWS)):
            features[span, view] = np.bincount(pairs, products[:, view], len(left_rows[span]))
    features[:, -1] = abs(left.days[left_rows] - right.days[right_rows])
    return features


def chances(features: Floats) -> Floats:
    cosine = features[:, 0] * np.exp(-features[:, -1].clip(max=7) / 5)
    return np.asarray(1 / (1 + np.exp((0.18 - cosine) * 25)))
