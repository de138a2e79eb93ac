"""Which title heads a story: one that states the main event as it now stands."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints, greatest
from ...model import SURE
from ...networks import Inputs
from ...text.patterns import ANY_QUOTE_MARK, matches
from ...text.tolls import DEAD
from ..fitted import Model
from ..groups import Numbers, totals
from ..sentences import Flaw
from .candidates import sureness
from .reading import Reading
from .states import States
from .values import WordValues, lead_match, recall, staleness

BROKEN = Flaw.CUT_OFF | Flaw.NOT_NEWS
STALE = 0.3  # what is left of a title's merit if its dispatch opens on an outdated state
UNTOLD = 0.5  # likewise, if the summary has none of its words


@dataclass(frozen=True)
class Headlines:
    title: Ints  # by story: a sentence of the reading, or -1 where no sure member has a title
    holds: Bools  # by word: its story's headline holds it
    merit: Floats  # by dispatch: the root of the odds that its title is a better headline than its story's best


def find_headlines(reading: Reading, inputs: Inputs, model: Model) -> Headlines:
    """`inputs` are those of `title_inputs`."""
    rivals = rival_titles(reading)
    merit = np.ones(len(reading.recency))
    merit[reading.dispatch[rivals]] = reading.stories.subset(rivals).scaled(
        np.exp(-model.networks["headline"](inputs)[0] / 2)
    )

    title = _best_titles(reading, merit)
    return Headlines(title, reading.words_of(title[title >= 0]), merit)


def final_headlines(reading: Reading, headlines: Headlines, told: Ints, stale: Bools) -> Ints:
    """`Headlines.title`, once the summaries are known to tell these sentences. `stale` is by dispatch."""
    count, is_title = len(reading.recency), reading.position < 0
    borne_out = greatest(reading.dispatch, reading.mean_content(reading.words_of(told)) * is_title, count)
    merit = headlines.merit * np.where(stale, STALE, 1) * np.interp(borne_out, [0, 1], [UNTOLD, 1])
    # A headline that opens the summary stays, since a second title would only say it again.
    kept = np.isin(headlines.title, told)
    return np.where(kept, headlines.title, _best_titles(reading, merit))


def _best_titles(reading: Reading, merit: Floats) -> Ints:
    """By story: a sure member's title, or -1. `merit` is by dispatch."""
    belonging = reading.sentences.belonging
    titles = np.flatnonzero((reading.position < 0) & (belonging >= SURE)[reading.dispatch])
    claim = merit[reading.dispatch[titles]] * sureness(reading)[titles] - (reading.flaws[titles] & BROKEN > 0)
    best = titles[reading.stories.subset(titles).best(claim.round(9))]
    title = np.full(reading.stories.count, -1)
    title[reading.stories.owner[best]] = best
    return title


def rival_titles(reading: Reading) -> Ints:
    return np.flatnonzero((reading.position < 0) & reading.has_rivals)


def title_inputs(reading: Reading, values: WordValues, centrality: Floats, habits: Inputs, states: States) -> Inputs:
    """By rival title."""
    titles = rival_titles(reading)
    dispatch, texts, flaws = reading.dispatch[titles], reading.texts(titles), reading.flaws[titles]
    by_sentence = {
        **_content(reading, values),
        **_wording(reading, habits),
        **_tolls(reading, states),
        "centrality": 2 * centrality,
        "pending": states.is_pending,
        "overtaken": states.overtaken,
    }
    best_lead = greatest(
        reading.dispatch,
        reading.stories.scaled(lead_match(reading, values) * (reading.position >= 0)),
        len(reading.recency),
    )
    return {
        **{name: column[titles] for name, column in by_sentence.items()},
        "date": reading.recency[dispatch],
        "age": staleness(reading)[dispatch],
        "own lead": best_lead[dispatch],
        "same outlet": np.log(reading.of_outlet[dispatch]),
        "question": matches(texts, "[?？¿]") | (flaws & Flaw.QUESTION > 0),
        "quotation marks": matches(texts, ANY_QUOTE_MARK),
        "quote": flaws & Flaw.QUOTE > 0,
        "dangling": flaws & Flaw.DANGLING > 0,
        "colon": matches(texts, r"[:：]\D"),
        "comma": matches(texts, ", "),
    }


def _content(reading: Reading, values: WordValues) -> Inputs:
    """By sentence."""
    words, size = reading.words, reading.content.sizes
    members, deeds = reading.dispatches.sizes[reading.stories.owner], values.in_lead * (1 - reading.capitalised)

    def echo(by_mention: Numbers) -> Floats:
        """The mean over the story's dispatches and the sentence's words."""
        return reading.sum_content(totals(words.mention_concept, by_mention, len(words))) / members / (size + 1)

    return {
        "lead density": 2 * reading.sum_content(values.in_lead) / (size + 3),
        "density": 2 * reading.sum_content(values.anywhere) / (size + 3),
        "event recall": 2 * recall(reading, values.in_lead),
        "deeds": reading.sum_content(deeds) / 2,
        "main deed": greatest(reading.content.owner, deeds[reading.content_word], len(reading)),
        "title echo": 2 * echo(words.in_title),
        "late echo": 4 * echo(reading.recency[words.mention_dispatch] - 0.5),
        "own echo": reading.content.mean((words.in_body > 0)[words.mention[reading.content_token]]),
        "unique": reading.mean_content(reading.mentions == 1),
        "names": reading.mean_content(reading.capitalised),
    }


def _wording(reading: Reading, habits: Inputs) -> Inputs:
    """By sentence."""
    words = reading.words
    return {
        "habit": reading.sum_used(habits["headline"]),
        "first habit": reading.of_token(habits["headline"], 0),
        "first newsy": reading.of_token(habits["newsy"], 0),
        "least newsy": greatest(words.sentence, -1.0 * habits["newsy"][words.concept], len(reading)),
        **{name: 2 * reading.mean_used(habits[name]) for name in ("newsy", "late", "favoured")},
        "length": np.log(reading.length + 1),
    }


def _tolls(reading: Reading, states: States) -> Inputs:
    """By sentence: how its number of dead, or its dispatch's, compares with the highest that its story opens on."""
    dead = states.tolls[DEAD] * (reading.position <= 0)
    highest = reading.stories.max(dead)[reading.stories.owner]
    own = greatest(reading.dispatch, dead, len(reading.recency))[reading.dispatch]
    return {
        "highest toll": (dead > 0) & (dead == highest),
        "lower toll": (own > 0) & (own < highest),
        "no toll": (dead == 0) & (highest > 0),
    }
