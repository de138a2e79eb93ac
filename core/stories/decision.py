"""The chance that two dispatches, or two groups of them, tell the same story."""

import numpy as np

from ..arrays import Floats, Ints
from .models import load
from .rows import entry_keys, run_starts, shared_terms
from .vectors import VIEWS, Vectors

MODEL_FILE = "decision.npz"
JOIN = 0.4
_PAIRS_AT_ONCE = 8192


def compare(left: Vectors, left_rows: Ints, right: Vectors, right_rows: Ints) -> Floats:
    """By pair: the cosine in each view, the gap in days, then the lesser and the greater of each trait."""
    keys = entry_keys(right.offsets, right.terms)
    cosines = np.zeros((len(left_rows), len(VIEWS)))
    for first in range(0, len(left_rows), _PAIRS_AT_ONCE):
        span = slice(first, first + _PAIRS_AT_ONCE)
        pairs, ours, theirs = shared_terms(left.offsets, left.terms, left_rows[span], keys, right_rows[span])
        starts = run_starts(pairs)[:-1]
        cosines[first + pairs[starts]] = np.add.reduceat(left.weights[ours] * right.weights[theirs], starts)
    gaps = abs(left.days[left_rows] - right.days[right_rows])
    traits = np.sort([left.traits[left_rows], right.traits[right_rows]], axis=0)
    return np.column_stack([cosines, gaps, *traits.transpose(2, 1, 0)])


def inputs(features: Floats) -> Floats:
    """What the model sees, held to the range that it was fitted on. Half a day is no gap: midnight cuts no story."""
    cosines, gaps, lengths, shares = np.split(features, [len(VIEWS), len(VIEWS) + 1, len(VIEWS) + 3], axis=1)
    return np.hstack(
        [np.sqrt(cosines), np.log1p((gaps - 0.5).clip(0, 7)), np.log(lengths.clip(8, 200)), np.sqrt(shares)]
    )


def chances(features: Floats) -> Floats:
    """A perceptron with one hidden layer. It sees no vocabulary, so it serves every language."""
    model = load(MODEL_FILE)
    odds = np.tanh(inputs(features) @ model["hidden"] + model["hidden_bias"]) @ model["output"] + model["output_bias"]
    return np.asarray(1 / (1 + np.exp(-odds))).round(6)
