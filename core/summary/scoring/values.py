"""The worth of words: the chance that a person's summary would hold them."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ...arrays import Floats, greatest
from ...networks import Inputs
from ..fitted import Model
from ..groups import Numbers, ratio, totals
from ..sentences import Flaw
from .concepts import Concepts
from .reading import Reading

MANY_DISPATCHES = 20  # the networks have seen no larger story
TYPICAL_LEAD = 14  # words, stop words left out


@dataclass(frozen=True)
class WordValues:
    """By word: the chance that a summary holds it, that its lead does, and the first weighted by earliness."""

    anywhere: Floats
    in_lead: Floats
    early: Floats


def lead_match(reading: Reading, values: WordValues) -> Floats:
    """By sentence: its expected overlap with a person's first sentence."""
    return 2 * reading.sum_content(values.in_lead) / (reading.content.sizes + TYPICAL_LEAD)


def recall(reading: Reading, weight: Numbers) -> Floats:
    """By sentence: the share that it holds of the weight of its story's words, stop words left out."""
    whole = reading.words.stories.sum(weight * (reading.word_count > 0))
    return ratio(reading.sum_content(weight), whole[reading.stories.owner])


def story_size(reading: Reading) -> Floats:
    """By story."""
    size: Floats = np.log(np.minimum(reading.dispatches.sizes, MANY_DISPATCHES))
    return size


def dispatch_size(reading: Reading) -> Floats:
    """By story: tells teasers from articles."""
    size: Floats = np.log(np.clip(reading.dispatch_length / 100, 0.1, 10))
    return size


def staleness(reading: Reading) -> Floats:
    """By dispatch: how long before its story's latest it came, within a day."""
    age: Floats = np.log1p(np.minimum(reading.age, 24)) / 2
    return age


def word_values(reading: Reading, centrality: Floats, habits: Inputs, model: Model) -> WordValues:
    return WordValues(*np.exp(np.minimum(model.networks["word"](word_inputs(reading, centrality, habits)), 0)))


def word_inputs(reading: Reading, centrality: Floats, habits: Inputs) -> Inputs:
    """`centrality` is the sentences' global one, and `habits` are by word."""
    lexis, form, words = reading.sentences.words, reading.word_form, reading.words
    uses, recency = np.bincount(words.concept), reading.recency[words.mention_dispatch]

    def mean(by_token: Numbers) -> Floats:
        return ratio(totals(words.concept, by_token, len(words)), uses)

    def prominence(weight: Floats) -> Floats:
        place_weight = weight / (1 + np.where(words.in_title, 0, words.first_position))
        total = totals(words.mention_concept, place_weight, len(words))
        return ratio(total, reading.dispatches.sizes[words.stories.owner])

    return {
        **spread_inputs(reading, words),
        **{name: column for name, column in habits.items() if name not in ("headline", "late")},
        "quoted": mean((reading.flaws & (Flaw.QUOTE | Flaw.HALF_QUOTE) > 0)[words.sentence]),
        "stop": lexis.is_stop[form],
        "number": lexis.is_number[form],
        "capitalised": reading.capitalised,
        "company": np.sqrt(mean(centrality[words.sentence])),
        "best company": greatest(words.concept, centrality[words.sentence], len(words)),
        "newsy company": mean(reading.mean_used(habits["newsy"])[words.sentence]),
        "central spread": weighted_spread(reading, words, greatest(reading.dispatch, centrality, len(reading.recency))),
        "place in sentence": mean(np.minimum(reading.tokens.slot, 30)) / 15,
        "early prominence": np.sqrt(prominence((1 - recency) ** 3)),
        "late prominence": np.sqrt(prominence(recency**3)),
        "letters": (np.minimum(pc.binary_length(lexis.forms).to_numpy(), 12) / 6)[form],
    }


def weighted_spread(reading: Reading, concepts: Concepts, merit: Floats) -> Floats:
    """By concept: its spread, where each dispatch counts by the square of its `merit`."""
    weight = ratio(merit**2, reading.dispatches.sum(merit**2)[reading.dispatches.owner])
    return np.sqrt(totals(concepts.mention_concept, weight[concepts.mention_dispatch], len(concepts)))


def spread_inputs(reading: Reading, concepts: Concepts) -> dict[str, Numbers]:
    """Where in the story's dispatches each concept occurs."""
    story = concepts.stories.owner
    dispatches = reading.dispatches.sizes.astype(float)[story]
    titled = reading.stories.mean(reading.position < 0) > 0

    def share(by_mention: Numbers) -> Floats:
        shares: Floats = totals(concepts.mention_concept, by_mention, len(concepts)) / dispatches
        return shares

    spread = np.bincount(concepts.mention_concept, minlength=len(concepts)) / dispatches
    return {
        "spread": spread,
        "mentions": np.log(np.minimum(spread * dispatches, MANY_DISPATCHES)),
        "in both": share((concepts.in_body > 0) * concepts.in_title),
        "vocabulary": np.log(np.clip(reading.words.stories.sizes / 100, 0.1, 15))[story],
        "log spread": np.log(np.maximum(spread, 1 / MANY_DISPATCHES)),
        "outlet spread": weighted_spread(reading, concepts, reading.of_outlet**-0.5),
        "prominence": np.sqrt(share(1 / (1 + concepts.first_position))),
        "in first sentence": share(concepts.first_position == 0),
        "in first three": share(concepts.first_position < 3),
        "in title": share(concepts.in_title),
        "uses": np.log(share(concepts.in_body) + 0.5 / MANY_DISPATCHES),
        "first date": reading.recency[reading.dispatch[concepts.sentence[concepts.first]]],
        "mean date": share(reading.recency[concepts.mention_dispatch]) / spread,
        "story size": story_size(reading)[story],
        "dispatch size": dispatch_size(reading)[story],
        "titled": titled[story],
    }
