"""The scoring stage. It leaves each story a small pool of candidates, so the later stages can compare them all."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...networks import Inputs
from ...text.patterns import ANY_QUOTE_MARK, matches
from ..fitted import Model
from ..groups import Groups, number
from .centroid import global_centrality, tf_idf
from .concepts import Concepts
from .features import FEATURES
from .headlines import Headlines, find_headlines, title_inputs
from .reading import Reading
from .states import States, find_states
from .values import WordValues, word_values

LARGEST_POOL = 1000  # whatever the length of the summary


@dataclass(frozen=True)
class Scored:
    reading: Reading
    grade: Ints  # by story
    tf_idf: Floats  # by word, like the next two
    habits: Inputs
    values: WordValues
    headlines: Headlines
    features: dict[str, Floats]  # by sentence of the reading, like the next two: T, P, S, L and global centrality
    states: States
    score: Floats  # the method's own
    pool: Ints  # by candidate: its sentence of the reading

    @cached_property
    def stories(self) -> Groups:
        """Candidates by story."""
        return self.reading.stories.subset(self.pool)

    @cached_property
    def candidate(self) -> Ints:
        """By sentence of the reading: its number in the pool, or -1."""
        numbers = np.full(len(self.reading), -1)
        numbers[self.pool] = np.arange(len(self.pool))
        return numbers

    @cached_property
    def content_words(self) -> tuple[Ints, Ints]:
        """Candidates and their distinct words, stop words left out."""
        candidate = self.candidate[self.reading.content.owner]
        return candidate[candidate >= 0], self.reading.content_word[candidate >= 0]

    def concepts_of(self, concepts: Concepts) -> tuple[Ints, Ints]:
        """Candidates and all their distinct concepts."""
        inside = np.flatnonzero(self.candidate[concepts.sentence] >= 0)
        inside = inside[number(concepts.sentence[inside], concepts.concept[inside])[1]]
        return self.candidate[concepts.sentence[inside]], concepts.concept[inside]

    @cached_property
    def text(self) -> list[str]:
        """By candidate."""
        return [self.reading.sentences.text[at] for at in self.reading.index[self.pool].tolist()]

    @cached_property
    def has_quotation(self) -> Bools:
        """By candidate."""
        return matches(self.reading.texts(self.pool), ANY_QUOTE_MARK)

    def narrowed(self, score: Floats, eligible: Ints, pool_size: Floats | float) -> "Scored":
        """With the best of the eligible sentences as its pool. `score` is by sentence, and `pool_size` by story."""
        score = np.round(score, 9)
        best = self.reading.stories.subset(eligible).top(
            score[eligible], np.minimum(pool_size, LARGEST_POOL).astype(int)
        )
        return replace(self, score=score, pool=eligible[best])


def weigh(reading: Reading, usable: Bools, grade: Ints, model: Model) -> Scored:
    """What every method knows of the sentences. All the usable ones are in the pool, with no score yet."""
    weights = tf_idf(reading)
    features = {name: feature(reading) for name, feature in FEATURES.items()}
    features["global centrality"] = centrality = global_centrality(reading, weights)
    habits, states = model.lexicon(reading.sentences.language).habits(reading.word_hash), find_states(reading)
    values = word_values(reading, centrality, habits, model)
    headlines = find_headlines(reading, title_inputs(reading, values, centrality, habits, states), model)
    score = np.zeros(len(reading))
    return Scored(reading, grade, weights, habits, values, headlines, features, states, score, np.flatnonzero(usable))
