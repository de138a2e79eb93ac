"""The pairs of neighbouring words in the candidates, and what their network sees of them."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints, greatest
from ...networks import Inputs
from ..fitted import Lexicon
from ..groups import Groups, ratio, totals
from ..scoring.concepts import Concepts, find_concepts
from ..scoring.reading import Reading
from ..scoring.score import Scored
from ..scoring.values import lead_match, spread_inputs, weighted_spread

PAIR_HABITS = ("common", "favoured", "frequency", "echoed", "newsy", "opening", "leading", "titular")


@dataclass(frozen=True)
class WordPairs:
    hash: Ints  # by pair
    stories: Groups  # of pairs
    candidate: Ints  # by use, like the next: each candidate with each of its distinct pairs
    pair: Ints


def pair_hash(first: Ints, second: Ints) -> Ints:
    return (first.astype(np.uint32) * np.uint32(0x9E3779B1) >> np.uint32(3)) ^ second


def every_pair(reading: Reading) -> tuple[Concepts, Ints, Ints]:
    """With each pair's hash, and the token where each occurrence starts.

    Pairs tell by the wording that dispatches share, so a story of one dispatch goes by its words alone.
    """
    words = reading.words
    left = np.flatnonzero((np.diff(words.sentence) == 0) & reading.has_rivals[words.sentence[1:]])
    hashes = pair_hash(reading.word_hash[words.concept[left]], reading.word_hash[words.concept[left + 1]])
    every = find_concepts(hashes, words.sentence[left], reading.stories, reading.dispatch, reading.position)
    return every, hashes[every.first], left


def find_pairs(scored: Scored, lexicon: Lexicon) -> tuple[WordPairs, Inputs]:
    reading, words, values = scored.reading, scored.reading.words, scored.values
    every, hashes, left = every_pair(reading)
    candidate, pair = scored.concepts_of(every)
    wanted = np.zeros(len(every), bool)
    wanted[pair] = True
    kept = np.flatnonzero(wanted)
    pairs = WordPairs(hashes[kept], every.stories.subset(kept), candidate, (np.cumsum(wanted) - 1)[pair])
    uses = np.bincount(every.concept, minlength=len(every))

    def mean(by_occurrence: Floats) -> Floats:
        return ratio(totals(every.concept, by_occurrence, len(every)), uses)

    def best(by_sentence: Floats) -> Floats:
        return greatest(every.concept, reading.stories.scaled(by_sentence)[every.sentence], len(every))

    # A pair between two that are much used lies in a phrase that the dispatches share.
    used = np.log(uses)[every.concept]
    is_joined = np.diff(left, prepend=-2) == 1
    beside = np.roll(used, 1) * is_joined + np.roll(used * is_joined, -1)
    by_pair = {
        **spread_inputs(reading, every),
        "headed spread": weighted_spread(reading, every, scored.headlines.merit),
        "promise": 10 * mean(scored.score[every.sentence]),
        "best promise": best(scored.score),
        "best lead": best(lead_match(reading, values)),
        "length": mean(np.log(np.minimum(reading.length, 100) + 1)[every.sentence]) - 3,
        "phrase": np.minimum(mean(beside) / 2, 3),
    }
    inputs = {name: column[kept] for name, column in by_pair.items()}
    inputs |= lexicon.habits(pairs.hash, PAIR_HABITS)
    word_uses, value = np.bincount(words.concept, minlength=len(words)), np.log(values.anywhere)
    for side, step in (("first", 0), ("second", 1)):
        word = words.concept[left[every.first[kept]] + step]
        inputs[f"{side} value"] = value[word]
        inputs[f"{side} frequency"] = scored.habits["frequency"][word]
        inputs[f"{side} stop"] = (reading.word_count == 0)[word]
        inputs[f"{side} capitalised"] = reading.capitalised[word]
        inputs[f"{side} bound"] = np.sqrt(uses[kept] / word_uses[word])
    return pairs, inputs
