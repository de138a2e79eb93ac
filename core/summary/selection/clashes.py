"""Candidates that cannot stand together: they tell one fact twice, or give different figures for it."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ...arrays import Bools, Floats, Ints
from ..groups import number
from ..relations import diagonal, pairs_where, shared
from ..scoring.candidates import UNREADABLE
from ..scoring.score import Scored
from .tolls import read_tolls

# Shares of words, stop words left out: of the two sentences together (Dice), or of the shorter one.
SAME_FACT = 0.45
CONTAINED = 0.6
SAME_SUBJECT = 0.3


@dataclass(frozen=True)
class Clashes:
    one: Ints  # by clash, each both ways round
    other: Ints
    outdated: Bools  # by candidate: a later dispatch has a newer figure


def find_clashes(scored: Scored) -> Clashes:
    reading, stories = scored.reading, scored.stories
    common = shared(stories, *scored.held, np.ones(len(reading.words)))
    one, other = pairs_where(stories, common)
    one, other = one[one != other], other[one != other]
    size, both = diagonal(stories, common), common[one, stories.slot[other]]
    likeness = 2 * both / (size[one] + size[other])
    repeats = (likeness >= SAME_FACT) | (both >= CONTAINED * np.minimum(size[one], size[other]))

    published = np.array([dispatch.published.timestamp() for dispatch in reading.sentences.dispatches])
    dispatch = reading.dispatch[scored.pool]
    apart, later = dispatch[one] != dispatch[other], published[dispatch[other]] > published[dispatch[one]]
    toll = _tolls(scored)
    tolls_differ = (toll[:, one] != toll[:, other]) & (toll[:, one] * toll[:, other] > 0) & apart
    # A toll rises. A later, lower one may count just a part, unless the sentence is otherwise the same.
    toll_revised = (tolls_differ & ((toll[:, other] > toll[:, one]) & (both > 1) | repeats)).any(axis=0)
    count_revised = _counts_differ(scored, one, other) & (likeness >= SAME_SUBJECT) & apart

    outdated = np.zeros(len(scored.pool), bool)
    stands_alone = reading.flaws[scored.pool] & UNREADABLE == 0
    outdated[one[(toll_revised | count_revised) & later & stands_alone[other]]] = True
    clash = repeats | tolls_differ.any(axis=0) | count_revised
    return Clashes(one[clash], other[clash], outdated)


def _tolls(scored: Scored) -> Floats:
    contested = np.flatnonzero(scored.reading.dispatches.sizes[scored.stories.owner] > 1)
    tolls = np.zeros((2, len(scored.pool)))
    tolls[:, contested] = read_tolls([scored.text[at] for at in contested.tolist()], scored.reading.sentences.language)
    return tolls


def _counts_differ(scored: Scored, one: Ints, other: Ints) -> Bools:
    """Do the two count the same thing, and differ: "40 homes" and "55 homes", or a score of 1-0 and one of 2-1?"""
    reading, words, stories = scored.reading, scored.reading.words, scored.stories
    lexis = reading.sentences.words
    digits = pc.binary_length(lexis.forms).to_numpy()
    tokens = np.flatnonzero(lexis.is_number[reading.form] & (scored.candidate >= 0)[words.sentence])
    # "1,200" and "2-1" are two tokens each.
    starts = np.flatnonzero((np.diff(tokens, prepend=-2) > 1) | (np.diff(words.sentence[tokens], prepend=-1) > 0))
    first, unit = (
        tokens[starts],
        np.minimum(tokens[starts] + np.diff(starts, append=len(tokens)), len(reading.form) - 1),
    )
    is_score = (unit - first == 2) & (digits[reading.form[unit - 1]] == 1)
    is_year = (unit - first == 1) & (digits[reading.form[first]] == 4)
    is_counted = (reading.word_count[words.concept[unit]] > 0) & ~lexis.is_capitalised[reading.form[unit]]
    kept = is_score | is_counted & (words.sentence[unit] == words.sentence[first]) & ~is_year
    first, unit, candidate = first[kept], unit[kept], scored.candidate[words.sentence[first[kept]]]
    thing = number(stories.owner[candidate], np.where(is_score[kept], 0, words.concept[unit] + 1))[0]
    figure = number(number(thing, words.concept[first])[0], words.concept[unit - 1])[0]

    def in_common(concept: Ints) -> Floats:
        once = number(candidate, concept)[1]
        return shared(stories, candidate[once], concept[once], np.ones(len(concept)))[one, stories.slot[other]]

    return in_common(thing) > in_common(figure)
