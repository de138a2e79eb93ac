"""Which title heads a story: one that states the main event as it now stands."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ...arrays import Floats, Ints
from ...model import SURE
from ...text.patterns import QUOTE_MARKS, matches
from ..fitted import Inputs, Model, Lexicon
from ..groups import Groups, Numbers, ratio, totals
from ..selection.tolls import read_tolls
from ..sentences import Flaw
from .reading import Reading
from .values import WordValues, story_size


@dataclass(frozen=True)
class Headlines:
    merit: Floats  # by dispatch: the chance that its title is a good headline, over the best of its story
    title: Ints  # by story: a sentence of the reading, or -1


def find_headlines(reading: Reading, values: WordValues, features, model: Model) -> Headlines:
    titles = np.flatnonzero(reading.position < 0)
    stories = reading.stories.subset(titles)
    chance = np.exp(model.networks["headline"](title_inputs(reading, values, features, model.lexicon(reading.sentences.language)))[0])
    merit = np.ones(len(reading.dispatches.owner))
    merit[reading.dispatch[titles]] = stories.scaled(chance)
    belonging = reading.sentences.belonging[reading.dispatch[titles]]
    is_broken = reading.flaws[titles] & (Flaw.CUT_OFF | Flaw.NOT_NEWS) > 0
    best = stories.best((stories.scaled(chance) * belonging - is_broken).round(9) - 2 * (belonging < SURE))
    best = best[belonging[best] >= SURE]
    title = np.full(stories.count, -1)
    title[stories.owner[best]] = titles[best]
    return Headlines(merit, title)


def title_inputs(reading: Reading, values: WordValues, features, lexicon: Lexicon) -> Inputs:
    """By title."""
    titles, words = np.flatnonzero(reading.position < 0), reading.words
    stories, dispatch, flaws = reading.stories.subset(titles), reading.dispatch[titles], reading.flaws[titles]
    size, every = reading.held_by.sizes[titles], reading.dispatches
    texts = pa.array([reading.sentences.text[at] for at in reading.index[titles].tolist()], pa.string())
    is_number = reading.sentences.words.is_number[reading.word_form]

    def held(by_word):
        return reading.sum_held(by_word)[titles]
    def by_word(by_mention):
        return totals(words.mention_concept, by_mention, len(words))
    def tokens(x):
        return totals(words.sentence, x[words.concept], len(reading))[titles]

    others = np.maximum(every.sizes - 1, 1)[stories.owner]
    lead = held(values.in_lead)
    total = words.stories.sum(values.in_lead * (reading.word_count > 0))[stories.owner]
    habits = lexicon.habits(reading.word_hash)
    in_own_body = reading.held_by.sum((words.in_body > 0)[words.mention[reading.held]])[titles]
    rec = reading.recency
    mentions = by_word(np.ones(len(words.mention_concept)))
    drift = by_word(rec[words.mention_dispatch] - 0.5)
    low = ~(reading.capitalised > 0.5)
    opening = np.flatnonzero((reading.position <= 0) & reading.has_rivals)
    toll = np.zeros(len(reading))
    toll[opening] = read_tolls([reading.sentences.text[at] for at in reading.index[opening].tolist()], reading.sentences.language)[0]
    top = reading.stories.max(toll)[stories.owner]
    own = Groups(reading.dispatch, len(every.owner)).max(toll)[dispatch]
    first = words.concept[np.minimum(np.searchsorted(words.sentence, titles), len(words.concept)-1)]
    measures = {
        "lead density": 2 * lead / (size + 3),
        "lead recall": 2 * ratio(lead, total),
        "deed recall": held(values.in_lead * low) / 2,
        "density": 2 * held(values.anywhere) / (size + 3),
        "echo": held(by_word(words.in_title) - 1) / others / (size + 1) * 2,
        "body echo": held(by_word(words.in_body > 0)) / (others + 1) / (size + 1) * 2,
        "own echo": ratio(in_own_body, size),
        "unique": ratio(held(mentions == 1), size),
        "centrality": 2 * features["global centrality"][titles],
        "drift": 4 * (held(drift) - size * (rec[dispatch] - 0.5)) / others / (size + 1),
        "habit": tokens(habits["headline"]),
        "newsy": tokens(habits["newsy"]) / (size + 3),
        "least newsy": -Groups(words.sentence, len(reading)).max(-habits["newsy"][words.concept]).clip(0)[titles],
        "late": tokens(habits["late"]) / 4,
        "titular": tokens(habits["titular"]) / (size + 3),
        "length": np.log(reading.length[titles] + 1),
        "stop words": 1 - ratio(size, tokens(np.ones(len(words)))),
    }
    return {
        **measures,
        **{f"relative {name}": column - stories.mean(column)[stories.owner] for name, column in measures.items()},
        "first habit": habits["headline"][first],
        "first newsy": habits["newsy"][first],
        "first stop": reading.word_count[first] == 0,
        "favoured": tokens(habits["favoured"]) / 4,
        "common": ratio(held(habits["common"]), size),
        "date": rec[dispatch],
        "age": np.log1p(np.minimum(reading.age[dispatch], 24)) / 2,
        "story size": story_size(reading)[stories.owner],
        "names": ratio(held(reading.capitalised), size),
        "numbers": held(is_number) > 0,
        "toll": (toll[titles] > 0) & (toll[titles] == top),
        "stale toll": (own > 0) & (own < top),
        "no toll": (toll[titles] == 0) & (top > 0),
        "question": matches(texts, "[?？¿]"),
        "quote": flaws & Flaw.QUOTE > 0,
        "quotation marks": matches(texts, f"[{QUOTE_MARKS}]|(?:^| )['‘]"),
        "colon": matches(texts, "[:：] "),
        "dash": matches(texts, " [-–—|] "),
        "commas": matches(texts, ", "),
        "dangling": flaws & Flaw.DANGLING > 0,
    }
