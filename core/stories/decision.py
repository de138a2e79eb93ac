"""The chance that two dispatches, or two groups of them, tell the same story."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from .models import load
from .rows import run_starts, shared_terms
from .vectors import ALL, CLUES, NAMES, RARE, TRAITS, VIEWS, Vectors

MODEL_FILE = "decision.npz"
JOIN = 0.4  # the least chance at which groups merge
RENAME = 0.8  # the same, where later arrivals would change a story that was already published
LEAST_COSINE = 0.03  # below it, the model need not be asked
LEAST_CLUES = 8.5  # beyond the best one: a little more than the rarest word of two texts can give
DOUBTFUL = 0.3  # the greatest chance with fewer clues, which neither makes a story nor breaks one
# A story of this many dispatches draws more: its name is clue enough, and the log odds of joining it are higher.
LARGE_STORY, LARGE_ODDS = 5, 1.0

# The columns of features, after one for each view. Each trait has two: the lesser value, then the greater.
_GAP, _LENGTHS, _FACT_SHARES, _NAME_SHARES, _GREATER_SIZE = (len(VIEWS) + column for column in (0, 1, 3, 5, 7))
PLAIN_INPUTS = [RARE, CLUES]  # of `inputs`: one cosine, and the gap that takes the place of the clues
_PAIRS_AT_ONCE = 8192


def compare(left: Vectors, left_rows: Ints, right: Vectors, right_rows: Ints) -> Floats:
    """By pair: the cosines, the clues beyond the best one, the gap in days, the traits, and the greater size."""
    similarities = np.zeros((len(left_rows), len(VIEWS)))
    for pairs, ours, theirs in shared_terms(left, left_rows, right, right_rows):
        starts = run_starts(pairs)[:-1]
        products = left.weights.take(ours, 0) * right.weights.take(theirs, 0)
        sums = np.add.reduceat(products, starts)
        sums[:, CLUES] -= np.maximum.reduceat(products[:, CLUES], starts)
        similarities[pairs[starts]] = sums
    gaps = abs(left.days[left_rows] - right.days[right_rows])
    traits = left.traits.take(left_rows, 0), right.traits.take(right_rows, 0)
    by_trait = np.dstack([np.minimum(*traits), np.maximum(*traits)]).reshape(-1, 2 * TRAITS)
    return np.column_stack([similarities, gaps, by_trait, np.maximum(left.sizes[left_rows], right.sizes[right_rows])])


def inputs(features: Floats) -> Floats:
    """What the model sees, held to the range that it was fitted on. Half a day is no gap: midnight cuts no story."""
    return np.column_stack(
        [
            np.sqrt(features[:, :CLUES]),
            np.log1p((features[:, _GAP] - 0.5).clip(0, 7)),
            np.log(features[:, _LENGTHS:_FACT_SHARES].clip(8, 200)),
            np.sqrt(features[:, _FACT_SHARES:_GREATER_SIZE]),
        ]
    )


def chances(features: Floats) -> Floats:
    """A linear model plus a perceptron with one hidden layer. They see no vocabulary, so they serve every language."""
    model = load(MODEL_FILE)
    odds = np.full(len(features), -np.inf)
    related = ((features[:, ALL] >= LEAST_COSINE) & ~_about_other_names(features)).nonzero()[0]
    for first in range(0, len(related), _PAIRS_AT_ONCE):
        pairs = related[first : first + _PAIRS_AT_ONCE]
        seen = inputs(features[pairs])
        hidden = np.tanh(seen @ model["hidden"] + model["hidden_bias"])
        odds[pairs] = seen[:, PLAIN_INPUTS] @ model["plain"] + hidden @ model["output"] + model["output_bias"]
    is_large = features[:, _GREATER_SIZE] >= LARGE_STORY
    # One shared name, such as a town's, makes no story, even with a stray word.
    ceiling = np.where(is_large | (features[:, CLUES] >= LEAST_CLUES), 1, DOUBTFUL)
    return np.asarray(np.minimum(1 / (1 + np.exp(-odds - LARGE_ODDS * is_large)), ceiling)).round(6)


def _about_other_names(features: Floats) -> Bools:
    """Two events told from one template. The labelled corpora hold too few such pairs to teach it."""
    names, share = features[:, NAMES], features[:, _NAME_SHARES]
    same_words = (share > 0.01) & (names < (features[:, ALL] - 0.35).clip(max=0.5))
    rare_names_unshared = (share > 0.03) & (names < 0.05)
    return same_words | rare_names_unshared
