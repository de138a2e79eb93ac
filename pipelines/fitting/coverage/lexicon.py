"""Counting which words and pairs the references keep more often than their spread in the documents foretells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....core.arrays import Bools, Floats, Ints
from ....core.evaluation.corpus import CorpusTopic, story_of
from ....core.summary import split_sentences
from ....core.summary.fitted import HABITS, LEXICON_STEPS, Lexicon
from ....core.summary.groups import ratio, totals
from ....core.summary.scoring.concepts import Concepts
from ....core.summary.scoring.reading import read
from ....core.summary.selection.pairs import every_pair
from .targets import find_targets, good_titles

FEWEST_SUBJECTS = 3  # a rarer word says more about its subject than about the language
DOUBT = 1.5  # expected sightings that count for nothing either way
TITLE_DOUBT = 8  # titles, likewise

Habits = tuple[Ints, dict[str, Floats]]  # hashes, and a column for each of some habits


@dataclass(frozen=True)
class Sightings:
    """Each word and pair of each topic of one language."""

    subject: Ints
    hash: Ints
    tallies: dict[str, Floats]

    def habits(self, subjects: Bools) -> Habits:
        """As the marked subjects show them."""
        counted = subjects[self.subject]
        subject = self.subject[counted]
        hashes, entry = np.unique(self.hash[counted], return_inverse=True)
        seen = np.bincount(np.unique(subject << 32 | entry).astype(np.uint32), minlength=len(hashes))
        entries = np.flatnonzero(seen >= FEWEST_SUBJECTS)
        sums = {name: totals(entry, row[counted], len(hashes))[entries] for name, row in self.tallies.items()}
        kept, early = sums["kept"], sums["early"]
        usual = early.sum() / max(kept.sum(), 1)
        return hashes[entries], {
            "common": np.log1p(100 * seen[entries] / max(len(np.unique(subject)), 1)) / 2,
            "favoured": np.log((kept + DOUBT) / (sums["expected"] + DOUBT)),
            "opening": 4 * (early - usual * kept) / (kept + 2 * DOUBT),
            "headline": 4 * sums["better titles"] / (sums["titles"] + TITLE_DOUBT),
        }


def make_lexicon(*found: Habits) -> Lexicon:
    hashes = np.unique(np.concatenate([own for own, _ in found])).astype(np.uint32)
    table = np.zeros((len(HABITS), len(hashes)), np.int8)
    for own, habits in found:
        for name, column in habits.items():
            table[HABITS.index(name), np.searchsorted(hashes, own)] = np.rint(LEXICON_STEPS * column).clip(-127, 127)
    return Lexicon(hashes, table)


def sight(topics: Sequence[CorpusTopic], subject: Ints) -> Sightings:
    """The topics share one language, and `subject` numbers each one's subject."""
    sentences = split_sentences([story_of(topic, topic.name) for topic in topics])
    reading, targets = read(sentences, np.ones(len(sentences.text), bool)), find_targets(topics)
    stories, good = reading.dispatches, good_titles(topics, sentences)
    is_judged, is_better = (stories.sum(good) > 0)[stories.owner], good - stories.mean(good)[stories.owner]

    def tally(concepts: Concepts, hashes: Ints) -> dict[str, Floats]:
        topic = concepts.stories.owner
        kept, _, early = targets.of(topic, hashes)
        tenths = 10 * np.bincount(concepts.mention_concept, minlength=len(concepts)) // stories.sizes[topic]
        kind = 2 * tenths + reading.is_teased[topic]
        titles, better = (
            totals(concepts.mention_concept, concepts.in_title * weight[concepts.mention_dispatch], len(concepts))
            for weight in (is_judged, is_better)
        )
        return {
            "kept": kept,
            "early": early,
            "expected": ratio(np.bincount(kind, kept), np.bincount(kind))[kind],
            # The titles of one topic are no independent witnesses.
            "titles": np.sqrt(titles),
            "better titles": ratio(better, np.sqrt(titles)),
        }

    pairs, pair_hashes, _ = every_pair(reading)
    of_words, of_pairs = tally(reading.words, reading.word_hash), tally(pairs, pair_hashes)
    return Sightings(
        subject[np.concatenate([reading.words.stories.owner, pairs.stories.owner])],
        np.concatenate([reading.word_hash, pair_hashes]),
        {name: np.concatenate([of_words[name], of_pairs[name]]) for name in of_words},
    )
