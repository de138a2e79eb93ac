"""The scoring stage. It leaves each story a small pool of candidates, so the later stages can compare them all."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...networks import Inputs
from ...settings import Settings
from ..depth import depths, hundreds, words_read
from ..fitted import Model, packaged_model
from ..groups import Groups, number
from ..sentences import Flaw, Sentences
from .candidates import UNREADABLE, Grade, best_graded, followers, of_main_dispatches, sound_headlines, sureness
from .centroid import global_centrality, tf_idf
from .concepts import Concepts
from .features import FEATURES
from .headlines import Headlines, find_headlines, title_inputs
from .reading import Reading, read
from .states import States, find_states
from .values import WordValues, word_values

WORDS_PER_CLASS = 22
CANDIDATES = 7  # for each unit of depth
MOST_CANDIDATES = 42  # for each 100 words of summary
UPDATE_POOL = 1.5  # times as many for an update, whose most promising ones may be old news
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


def class_count(words: int) -> int:
    return max(1, round(words / WORDS_PER_CLASS))


def score_sentences(sentences: Sentences, settings: Settings, model: Model | None = None) -> Scored:
    model = model or packaged_model()
    reading, usable, grade = read_for(sentences, settings)
    weights = tf_idf(reading)
    features = {name: feature(reading) for name, feature in FEATURES.items()}
    features["global centrality"] = centrality = global_centrality(reading, weights)
    habits, states = model.lexicon(sentences.language).habits(reading.word_hash), find_states(reading)
    values = word_values(reading, centrality, habits, model)
    headlines = find_headlines(reading, title_inputs(reading, values, centrality, habits, states), model)

    most = MOST_CANDIDATES * hundreds(settings)
    pool_size: Floats | float
    if settings.method == "features":
        score = sum(weight * features[name] for name, weight in zip(FEATURES, settings.feature_weights, strict=True))
        pool_size = most
    elif settings.method == "cbseas":
        score, pool_size = centrality, class_count(settings.words) ** 2
    else:
        score = _promise(reading, values) * sureness(reading)
        room = most * np.where([story.is_update for story in sentences.stories], UPDATE_POOL, 1)
        depth = depths(sentences.stories, sentences.story_of_dispatch, settings)
        pool_size = np.minimum(CANDIDATES * depth, room) + 1  # for the headline
        usable &= of_main_dispatches(reading, usable, score, most)
        following = followers(reading, usable) & (grade <= Grade.TITLE)[reading.stories.owner]
        score[following] = np.minimum(score, 0.9 * np.roll(score, 1))[following]
        usable |= following
        heads = sound_headlines(reading, headlines.title, settings.words)
        usable[heads], score[heads] = True, reading.stories.max(score)[reading.stories.owner[heads]]
    score, eligible = np.round(score, 9), np.flatnonzero(usable)
    best = reading.stories.subset(eligible).top(score[eligible], np.minimum(pool_size, LARGEST_POOL).astype(int))
    return Scored(reading, grade, weights, habits, values, headlines, features, states, score, eligible[best])


def read_for(sentences: Sentences, settings: Settings) -> tuple[Reading, Bools, Ints]:
    """What the method reads, which of that it may choose, and each story's grade.

    The papers' methods read everything. Coverage stops where a story of that size has no use for more.
    """
    learned = settings.method == "coverage"
    usable, grade = best_graded(sentences, settings.words, UNREADABLE if learned else Flaw.FRAGMENT | Flaw.HALF_QUOTE)
    wanted = np.ones(len(usable), bool)
    if learned:
        words_before = Groups(sentences.dispatch, len(sentences.dispatches)).before(sentences.length * usable)
        is_prose = (sentences.flaws & (Flaw.NOT_NEWS | Flaw.FRAGMENT) == 0) | (sentences.position < 0)
        reach = words_read(sentences.stories, sentences.story_of_dispatch, settings)
        wanted = (words_before < reach[sentences.story]) & (usable | is_prose)
    return read(sentences, wanted), usable[wanted], grade


def _promise(reading: Reading, values: WordValues) -> Floats:
    """A first guess at a sentence's worth for its length. The opening ones gain, since they stand alone best."""
    density = reading.sum_content(values.anywhere) / (reading.length + 8)
    promise: Floats = density * (1 + 2 / (1 + np.maximum(reading.position, 0)))
    return promise
