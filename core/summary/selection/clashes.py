"""Candidates that cannot stand together: they tell one fact twice, or give different figures for it."""

from dataclasses import dataclass
from datetime import timedelta

import numpy as np
import pyarrow.compute as pc

from ...arrays import Bools, Floats, Ints
from ..groups import number, totals
from ..relations import diagonal, pairs_where, shared
from ..scoring.candidates import UNREADABLE
from ..scoring.headlines import best_titles
from ..scoring.score import Scored
from .events import are_other_events
from .pairs import pair_hash

# Two sentences tell one fact if the shorter has so many of its words in the other, stop words left out. Fewer will do
# where both restate their own titles, as each then tells the main event in its outlet's words.
SAME_FACT = 0.62
SAME_FACT_OF_TEASERS = ([3, 7], [0.58, 0.37])  # by their number: the more there are, the more retell the event
RESTATING = 0.33
SAME_COUNT = 0.2  # likewise: what it adds that both give the same count
SAME_SUBJECT = 0.3  # the share of their words (Dice) at which two counts of a thing are one count
SAME_WORDING = 0.4  # likewise, at which a later toll replaces a higher one
OVERTAKEN = 0.5  # the share of a pending sentence's words that later dispatches must tell as done
STALE = 0.3  # what is left of the merit of an outdated title
SAME_EVENT = timedelta(days=30)  # figures further apart are of different events


@dataclass(frozen=True)
class Clashes:
    one: Ints  # by clash, each both ways round
    other: Ints
    sameness: Floats  # a relation: how near two candidates come to telling one fact, where 1 is a clash
    outdated: Bools  # by candidate: a later dispatch has a newer figure, or the outcome


def find_clashes(scored: Scored) -> Clashes:
    reading, stories = scored.reading, scored.stories
    common = shared(stories, *scored.held, np.ones(len(reading.words)))
    one, other = pairs_where(stories, common)
    one, other = one[one != other], other[one != other]
    size, both = diagonal(stories, common), common[one, stories.slot[other]]
    likeness = 2 * both / (size[one] + size[other])
    dispatch = reading.dispatch[scored.pool]
    restates = scored.features["S"][scored.pool]
    sameness = both / np.minimum(size[one], size[other])
    sameness += RESTATING * np.minimum(restates[one], restates[other]) * (dispatch[one] != dispatch[other])

    gap = reading.hours[dispatch[other]] - reading.hours[dispatch[one]]
    apart, later = (dispatch[one] != dispatch[other]) & (np.abs(gap) <= SAME_EVENT / timedelta(hours=1)), gap > 0
    toll = scored.states.tolls[:, scored.pool]
    tolls_differ = (toll[:, one] != toll[:, other]) & (toll[:, one] * toll[:, other] > 0) & apart
    unrelated = tolls_differ.any(axis=0)
    unrelated[unrelated] = are_other_events(reading, scored.pool[one[unrelated]], scored.pool[other[unrelated]])
    tolls_differ &= ~unrelated
    # A toll rises. A later, lower one may count just a part, unless the sentence is otherwise the same.
    toll_revised = (tolls_differ & ((toll[:, other] > toll[:, one]) & (both > 1) | (likeness >= SAME_WORDING))).any(
        axis=0
    )
    same_things, same_counts = _shared_counts(scored, one, other)
    count_revised = (same_things > same_counts) & (likeness >= SAME_SUBJECT) & apart & ~unrelated
    of_teasers = np.interp(reading.dispatches.sizes, *SAME_FACT_OF_TEASERS)
    limit = np.where(reading.is_teased, of_teasers, SAME_FACT)[stories.owner[one]]
    same_counts += ((toll[:, one] == toll[:, other]) & (toll[:, one] > 0)).sum(axis=0)
    sameness = (sameness + SAME_COUNT * (same_counts > 0)) / limit * ~unrelated

    outdated = scored.states.overtaken[scored.pool] >= OVERTAKEN
    stands_alone = reading.flaws[scored.pool] & UNREADABLE == 0
    # Where the dates are equal, as when they have no time of day, the higher toll is taken for the later.
    later |= (gap == 0) & (tolls_differ & (toll[:, other] > toll[:, one]))[0]
    outdated[one[(toll_revised | count_revised) & later & stands_alone[other]]] = True
    clash = (sameness >= 1) | tolls_differ.any(axis=0) | count_revised
    relation = np.zeros(common.shape)
    relation[one, stories.slot[other]] = sameness
    return Clashes(one[clash], other[clash], relation, outdated)


def latest_headlines(scored: Scored, outdated: Bools) -> Ints:
    """By story: its best title, now that it is known which dispatches open on an outdated state."""
    reading = scored.reading
    is_stale = scored.states.overtaken >= OVERTAKEN
    is_stale[scored.pool[outdated]] = True
    has_stale = totals(reading.dispatch, is_stale & (reading.position <= 0), len(reading.recency)) > 0
    return best_titles(reading, scored.headlines.merit * np.where(has_stale, STALE, 1))


def _shared_counts(scored: Scored, one: Ints, other: Ints) -> tuple[Floats, Floats]:
    """How many things both count ("40 homes" and "55 homes", or a score), and how many with the same figure."""
    stories = scored.stories
    candidate, thing, figure = _counts(scored)

    def in_common(hashes: Ints) -> Floats:
        once, concept = number(candidate, hashes)[1], number(stories.owner[candidate], hashes)[0]
        return shared(stories, candidate[once], concept[once], np.ones(len(concept)))[one, stories.slot[other]]

    return in_common(thing), in_common(pair_hash(thing, figure))


def _counts(scored: Scored) -> tuple[Ints, Ints, Ints]:
    """For each count: its candidate, and the hashes of the thing counted (0 for a score) and of the figure."""
    reading, words, lexis = scored.reading, scored.reading.words, scored.reading.sentences.words
    contested = (scored.candidate >= 0) & reading.has_rivals
    tokens = np.flatnonzero(lexis.is_number[reading.form] & contested[words.sentence])
    # "1,200" and "2-1" are two tokens each.
    starts = np.flatnonzero((np.diff(tokens, prepend=-2) > 1) | (np.diff(words.sentence[tokens], prepend=-1) > 0))
    first, parts = tokens[starts], np.diff(starts, append=len(tokens))
    last = first + parts - 1
    unit = np.minimum(last + 1, len(reading.form) - 1)

    digits = pc.binary_length(lexis.forms).to_numpy()[reading.form[last]]
    is_score, is_year = (parts == 2) & (digits == 1), (parts == 1) & (digits == 4)
    has_unit = (unit > last) & (words.sentence[unit] == words.sentence[last])
    is_thing = ~(lexis.is_stop | lexis.is_capitalised)[reading.form[unit]]
    # "3.5 million" is no score.
    is_score &= ~(has_unit & is_thing)
    kept = is_score | has_unit & is_thing & ~is_year
    opening, closing, thing = (reading.word_hash[words.concept[token[kept]]] for token in (first, last, unit))
    return scored.candidate[words.sentence[first[kept]]], thing * ~is_score[kept], pair_hash(opening, closing)
