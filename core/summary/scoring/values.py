"""The worth of words: the chance that a person's summary would hold them."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ...arrays import Floats
from ..fitted import Inputs, Lexicon
from ..groups import Groups, Numbers, most, number, ratio, totals
from ..sentences import Flaw
from .concepts import Concepts
from .reading import Reading

MANY_DISPATCHES = 20  # the networks have seen no larger story


@dataclass(frozen=True)
class WordValues:
    """By word: the chance that a summary holds it, that its lead does, and the first weighted by earliness."""

    anywhere: Floats
    in_lead: Floats
    early: Floats


def story_size(reading: Reading) -> Floats:
    """By story."""
    size: Floats = np.log(np.minimum(reading.dispatches.sizes, MANY_DISPATCHES))
    return size


def word_inputs(reading: Reading, centrality: Floats, lexicon: Lexicon) -> Inputs:
    """`centrality` is the sentences' global one."""
    lexis, form, words = reading.sentences.words, reading.word_form, reading.words
    uses, place = np.bincount(words.concept), Groups(words.sentence, len(reading)).slot
    recency = reading.recency[words.mention_dispatch]

    def prominence(weight: Floats) -> Floats:
        place_weight = weight / (1 + np.where(words.in_title, 0, words.first_position))
        total = totals(words.mention_concept, place_weight, len(words))
        return ratio(total, reading.dispatches.sizes[words.stories.owner])

    habits = lexicon.habits(reading.word_hash)
    newsy = Groups(words.sentence, len(reading)).mean(habits["newsy"][words.concept])
    typical = most(reading.dispatch, centrality, len(reading.dispatches.owner)) ** 2
    typical = ratio(typical, reading.dispatches.sum(typical)[reading.dispatches.owner])
    sp = (np.bincount(words.mention_concept, minlength=len(words)) / reading.dispatches.sizes[words.stories.owner] * (reading.word_count > 0))[words.concept]
    near = sum(np.roll(sp, k) * (np.roll(words.sentence, k) == words.sentence) for k in (-3,-2,-1,1,2,3)) / 3
    return {
        **spread_inputs(reading, reading.words),
        **habits,
        "best company": most(words.concept, centrality[words.sentence], len(words)),
        "central spread": np.sqrt(totals(words.mention_concept, typical[words.mention_dispatch], len(words))),
        "newsy company": ratio(totals(words.concept, newsy[words.sentence], len(words)), uses),
        "neighbours": ratio(totals(words.concept, near, len(words)), uses),
        "stop": lexis.is_stop[form],
        "number": lexis.is_number[form],
        "capitalised": reading.capitalised,
        "company": np.sqrt(ratio(totals(words.concept, centrality[words.sentence], len(words)), uses)),
        "place in sentence": ratio(totals(words.concept, np.minimum(place, 30), len(words)), 15 * uses),
        "early prominence": np.sqrt(prominence((1 - recency) ** 3)),
        "late prominence": np.sqrt(prominence(recency**3)),
        "letters": (np.minimum(pc.binary_length(lexis.forms).to_numpy(), 12) / 6)[form],
    }


def spread_inputs(reading: Reading, concepts: Concepts) -> dict[str, Numbers]:
    """Where in the story's dispatches each concept occurs."""
    story = concepts.stories.owner
    dispatches = reading.dispatches.sizes.astype(float)[story]
    titled = reading.stories.mean(reading.position < 0) > 0

    def share(by_mention: Numbers) -> Floats:
        shares: Floats = totals(concepts.mention_concept, by_mention, len(concepts)) / dispatches
        return shares

    spread = np.bincount(concepts.mention_concept, minlength=len(concepts)) / dispatches
    outlet = np.unique([d.source for d in reading.sentences.dispatches], return_inverse=True)[1]
    uses = share(concepts.in_body)
    quoted = (reading.flaws & (Flaw.QUOTE | Flaw.HALF_QUOTE) > 0)[concepts.sentence]
    story_words = reading.stories.sum(reading.length) / reading.dispatches.sizes
    return {
        "spread": spread,
        "mentions": np.log(np.minimum(spread * dispatches, 20)),
        "in body": share(concepts.in_body > 0),
        "in both": share((concepts.in_body > 0) * concepts.in_title),
        "outlets": np.log(np.minimum(np.bincount(concepts.mention_concept[number(story[concepts.mention_concept], concepts.mention_concept * 64 + outlet[concepts.mention_dispatch] % 64)[1]], minlength=len(concepts)), 10)),
        "vocabulary": np.log(np.minimum(reading.words.stories.sizes, 1500) / 100 + .01)[story],
        "last date": most(concepts.mention_concept, reading.recency[concepts.mention_dispatch], len(concepts)),
        "age": np.log1p(24 - most(concepts.mention_concept, 24 - np.minimum(reading.age, 24)[concepts.mention_dispatch], len(concepts))) / 2,
        "log spread": np.log(np.maximum(spread, 1 / MANY_DISPATCHES)),
        "prominence": np.sqrt(share(1 / (1 + concepts.first_position))),
        "in first sentence": share(concepts.first_position == 0),
        "in first three": share(concepts.first_position < 3),
        "in title": share(concepts.in_title),
        "uses": np.log(uses + 0.5 / MANY_DISPATCHES),
        "quoted": ratio(np.bincount(concepts.concept[quoted], minlength=len(concepts)), uses * dispatches),
        "first date": reading.recency[reading.dispatch[concepts.sentence[concepts.first]]],
        "mean date": share(reading.recency[concepts.mention_dispatch]) / spread,
        "story size": story_size(reading)[story],
        "dispatch size": np.log(np.clip(story_words / 100, 0.1, 10))[story],
        "titled": titled[story],
    }
