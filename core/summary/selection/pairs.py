"""The pairs of neighbouring words in the candidates, and what their network sees of them."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Ints
from ..fitted import Inputs, Lexicon
from ..groups import Groups, most, ratio, totals
from ..scoring.concepts import Concepts, find_concepts
from ..scoring.reading import Reading
from ..scoring.score import Scored
from ..scoring.values import spread_inputs


@dataclass(frozen=True)
class Pairs:
    hash: Ints  # by pair
    stories: Groups  # of pairs
    held: tuple[Ints, Ints]  # candidates and their distinct pairs


def pair_hash(first: Ints, second: Ints) -> Ints:
    return (first.astype(np.uint32) * np.uint32(0x9E3779B1) >> np.uint32(3)) ^ second


def every_pair(reading: Reading) -> tuple[Concepts, Ints, Ints]:
    """With each pair's hash, and the token where it first starts.

    Pairs tell by the wording that dispatches share, so a story of one dispatch goes by its words alone.
    """
    words = reading.words
    left = np.flatnonzero((np.diff(words.sentence) == 0) & reading.has_rivals[words.sentence[1:]])
    hashes = pair_hash(reading.word_hash[words.concept[left]], reading.word_hash[words.concept[left + 1]])
    every = find_concepts(hashes, words.sentence[left], reading.stories, reading.dispatch, reading.position)
    return every, hashes[every.first], left[every.first]


def find_pairs(scored: Scored, lexicon: Lexicon) -> tuple[Pairs, Inputs]:
    reading, words = scored.reading, scored.reading.words
    every, hashes, start = every_pair(reading)
    candidate, held = scored.holdings(every)
    wanted = np.zeros(len(every), bool)
    wanted[held] = True
    kept = np.flatnonzero(wanted)
    holdings = candidate, (np.cumsum(wanted) - 1)[held]
    pairs = Pairs(hashes[kept], every.stories.subset(kept), holdings)

    uses = np.bincount(every.concept, minlength=len(every))[kept]
    inputs = {name: column[kept] for name, column in spread_inputs(reading, every).items()}
    inputs |= lexicon.habits(pairs.hash)
    inputs["promise"] = 10 * totals(every.concept, scored.score[every.sentence], len(every))[kept] / uses
    def mean(by_occurrence):
        return totals(every.concept, by_occurrence, len(every))[kept] / uses
    def best(by_occurrence):
        return most(every.concept, by_occurrence, len(every))[kept]
    left = np.flatnonzero((np.diff(words.sentence) == 0) & reading.has_rivals[words.sentence[1:]])
    merit = scored.headlines.merit ** 2
    merit = ratio(merit, reading.dispatches.sum(merit)[reading.dispatches.owner])
    inputs["headed spread"] = np.sqrt(totals(every.mention_concept, merit[every.mention_dispatch], len(every))[kept])
    inputs["best promise"] = best(reading.stories.scaled(scored.score)[every.sentence])
    lead = reading.stories.scaled(reading.sum_held(scored.values.in_lead) / (reading.held_by.sizes + 14))
    inputs["best lead"] = best(lead[every.sentence])
    dens = reading.sum_held(scored.values.anywhere) / (reading.held_by.sizes + 1)
    inputs["best density"] = 2 * best(dens[every.sentence])
    inputs["length"] = mean(np.log(reading.length + 1)[every.sentence]) - 3
    slot = Groups(words.sentence, len(reading)).slot
    inputs["opens"] = mean(slot[left] == 0)
    inputs["place"] = mean(np.minimum(slot[left], 40)) / 20
    v = scored.values.anywhere[words.concept]
    def at(x, k):
        return (np.roll(x, -k) * (np.roll(words.sentence, -k) == words.sentence))[left]
    vc = v * (reading.word_count > 0)[words.concept]
    inputs["before"], inputs["after"] = best(at(v, -1)), best(at(v, 2))
    inputs["around"] = best(sum(at(vc, k) for k in (-3,-2,-1,2,3,4))) / 2
    inputs["closes"] = mean(at(v, 2) == 0)
    fq = np.zeros(len(v)); fq[left] = np.log(np.bincount(every.concept))[every.concept]
    inputs["run"] = mean(at(fq, -1) + at(fq, 1)) / 2
    wh = lexicon.habits(reading.word_hash)
    word_uses, value = np.bincount(words.concept, minlength=len(words)), np.log(scored.values.anywhere)
    for side, step in (("first", 0), ("second", 1)):
        word = words.concept[start[kept] + step]
        inputs[f"{side} value"] = value[word]
        inputs[f"{side} frequency"] = wh["frequency"][word]
        inputs[f"{side} favoured"] = wh["favoured"][word]
        inputs[f"{side} lead"] = np.sqrt(scored.values.in_lead[word])
        inputs[f"{side} number"] = reading.sentences.words.is_number[reading.word_form[word]]
        inputs[f"{side} stop"] = (reading.word_count == 0)[word]
        inputs[f"{side} capitalised"] = reading.capitalised[word]
        inputs[f"{side} bound"] = np.sqrt(uses / word_uses[word])
    return pairs, inputs
