"""CBSEAS's centroid, and the global centrality of sentences."""

import numpy as np

from ...arrays import Floats
from ..groups import ratio
from .reading import Reading

CENTROID_WORDS = 20


def tf_idf(reading: Reading) -> Floats:
    """By word. Sentences serve as the documents, since the words that all of a story's dispatches share matter most."""
    count = reading.word_count
    return count * np.log1p(ratio(reading.stories.sizes[reading.words.stories.owner], count))


def global_centrality(reading: Reading, weight: Floats) -> Floats:
    """By sentence: the share of the centroid's weight that it holds."""
    centroid = weight * reading.words.stories.top(weight, CENTROID_WORDS)
    return ratio(reading.sum_held(centroid), reading.words.stories.sum(centroid)[reading.stories.owner])
