"""Counting which words and pairs the references keep more often than their spread in the documents foretells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....core.arrays import Bools, Floats, Ints
from ....core.evaluation.corpus import Topic, story_of
from ....core.summary import split_sentences
from ....core.summary.fitted import LEXICON_SIZE, LEXICON_STEPS, Lexicon
from ....core.summary.groups import ratio, totals
from ....core.summary.scoring.reading import read
from ....core.summary.selection.pairs import every_pair
from .targets import find_targets

FEWEST_TOPICS = 3  # a rarer word says more about its topic than about the language
DOUBT = 1.5  # expected sightings that count for nothing either way


@dataclass(frozen=True)
class Sightings:
    """Each word and pair of each topic."""

    language: str
    topic: Ints
    slot: Ints
    kept: Floats  # rows as `Targets.of` gives them
    expected: Floats

    def lexicon(self, topics: Bools) -> Lexicon:
        counted = topics[self.topic]
        slot = self.slot[counted]
        seen = np.bincount(slot, minlength=LEXICON_SIZE)
        entries = np.flatnonzero(seen >= FEWEST_TOPICS)
        expected, kept, _, early = (
            totals(slot, row[counted], LEXICON_SIZE)[entries] for row in (self.expected, *self.kept)
        )
        usual = early.sum() / max(kept.sum(), 1)
        columns = [
            np.log1p(100 * seen[entries] / topics.sum()) / 2,
            np.log((kept + DOUBT) / (expected + DOUBT)),
            4 * (early - usual * kept) / (kept + 2 * DOUBT),
        ]
        table = np.zeros((LEXICON_SIZE, 3), np.int8)
        table[entries] = np.clip(np.rint(LEXICON_STEPS * np.column_stack(columns)), -127, 127)
        return Lexicon(self.language, table)


def sight(topics: Sequence[Topic]) -> Sightings:
    sentences = split_sentences([story_of(topic, topic.name) for topic in topics])
    reading, targets = read(sentences, np.ones(len(sentences.text), bool)), find_targets(topics)
    pairs, pair_hashes, _ = every_pair(reading)
    parts = []
    for concepts, hashes in ((reading.words, reading.word_hash), (pairs, pair_hashes)):
        topic = concepts.stories.owner
        kept = targets.of(topic, hashes)
        spread = 10 * np.bincount(concepts.mention_concept) // reading.dispatches.sizes[topic]
        parts.append(
            (topic, hashes % LEXICON_SIZE, kept, ratio(np.bincount(spread, kept[0]), np.bincount(spread))[spread])
        )
    return Sightings(sentences.language, *(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))
