"""CBSEAS's centroid, and the global centrality of sentences."""

import numpy as np

from ...arrays import Floats
from ..groups import ratio
from .reading import Reading

CENTROID_WORDS = 40


def tf_idf(reading: Reading) -> Floats:
    """By word. Rarity is counted over sentences, while a word gains by being in many of the story's dispatches."""
    count, story = reading.word_count, reading.words.stories.owner
    spread = np.bincount(reading.words.mention_concept) / reading.dispatches.sizes[story]
    return spread * count * np.log1p(ratio(reading.stories.sizes[story], count))


def global_centrality(reading: Reading, weight: Floats) -> Floats:
    """By sentence: the cosine between its set of words and the centroid."""
    centroid = weight * reading.words.stories.top(weight, CENTROID_WORDS)
    norms = np.sqrt(reading.words.stories.sum(centroid**2)[reading.stories.owner] * reading.content.sizes)
    return ratio(reading.sum_content(centroid), norms)
