"""The chance that two dispatches, or two groups of them, tell the same story."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from .models import load
from .rows import run_starts, shared_terms
from .vectors import ALL, NAMES, VIEWS, Vectors

MODEL_FILE = "decision.npz"
JOIN = 0.4  # the least chance at which groups merge
RENAME = 0.8  # the same, where later arrivals would change a story that was already published
LEAST_COSINE = 0.025  # beyond the top term: one shared name, such as a town's, makes no story
_COSINES = len(VIEWS) + 1
_BUT_TOP_TERM, _LESSER_NAME_SHARE = _COSINES - 1, _COSINES + 3
_PAIRS_AT_ONCE = 8192


def compare(left: Vectors, left_rows: Ints, right: Vectors, right_rows: Ints) -> Floats:
    """By pair: the cosines, the first again without its top term, the gap in days, and each trait's two values."""
    cosines = np.zeros((len(left_rows), _COSINES))
    for pairs, ours, theirs in shared_terms(left, left_rows, right, right_rows):
        starts = run_starts(pairs)[:-1]
        products = left.weights.take(ours, 0) * right.weights.take(theirs, 0)
        sums = np.add.reduceat(products, starts)
        cosines[pairs[starts]] = np.column_stack([sums, sums[:, ALL] - np.maximum.reduceat(products[:, ALL], starts)])
    gaps = abs(left.days[left_rows] - right.days[right_rows])
    traits = np.sort([left.traits[left_rows], right.traits[right_rows]], axis=0)
    return np.column_stack([cosines, gaps, *traits.transpose(2, 1, 0)])


def inputs(features: Floats) -> Floats:
    """What the model sees, held to the range that it was fitted on. Half a day is no gap: midnight cuts no story."""
    cosines, gaps, lengths, shares = np.split(features, [_COSINES, _COSINES + 1, _COSINES + 3], axis=1)
    return np.hstack(
        [np.sqrt(cosines[:, :-1]), np.log1p((gaps - 0.5).clip(0, 7)), np.log(lengths.clip(8, 200)), np.sqrt(shares)]
    )


def chances(features: Floats) -> Floats:
    """A perceptron with one hidden layer. It sees no vocabulary, so it serves every language."""
    model = load(MODEL_FILE)
    odds = np.full(len(features), -np.inf)
    related = ((features[:, _BUT_TOP_TERM] >= LEAST_COSINE) & ~_from_one_template(features)).nonzero()[0]
    for first in range(0, len(related), _PAIRS_AT_ONCE):
        pairs = related[first : first + _PAIRS_AT_ONCE]
        hidden = np.tanh(inputs(features[pairs]) @ model["hidden"] + model["hidden_bias"])
        odds[pairs] = hidden @ model["output"] + model["output_bias"]
    return np.asarray(1 / (1 + np.exp(-odds))).round(6)


def _from_one_template(features: Floats) -> Bools:
    """Much the same words about other names. The labelled corpora hold too few such pairs to teach it."""
    expected = (1.5 * features[:, ALL] - 0.6).clip(max=0.5)
    return (features[:, NAMES] < expected) & (features[:, _LESSER_NAME_SHARE] > 0.01)
