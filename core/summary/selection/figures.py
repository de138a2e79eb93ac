"""How the figures of two candidates compare: tolls of dead and injured, counts of one thing, and scores."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ...arrays import Bools, Floats, Ints
from ...text.tolls import DEAD
from ..groups import number
from ..relations import shared
from ..scoring.score import Scored
from .events import are_other_events
from .pairs import pair_hash

SAME_SUBJECT = 0.3  # the share of their words (Dice) at which two counts of a thing are one count
SAME_WORDING = 0.4  # likewise, at which a later toll replaces a higher one
SAME_EVENT_HOURS = 30 * 24  # figures further apart are of different events


@dataclass(frozen=True)
class Figures:
    """By pair of candidates."""

    agree: Bools
    differ: Bools  # on one matter
    is_revised: Bools  # the other's replaces the one's
    are_unrelated: Bools  # they count the victims of two events


def compare_figures(scored: Scored, one: Ints, other: Ints, common: Floats, likeness: Floats) -> Figures:
    """The pairs have `common` words, which are a share `likeness` (Dice) of theirs."""
    reading, dispatch = scored.reading, scored.reading.dispatch[scored.pool]
    gap = reading.hours[dispatch[other]] - reading.hours[dispatch[one]]
    comparable = (dispatch[one] != dispatch[other]) & (np.abs(gap) <= SAME_EVENT_HOURS)

    # A row for the dead and one for the injured.
    toll, other_toll = (scored.states.tolls[:, scored.pool[side]] for side in (one, other))
    tolls_differ = (toll != other_toll) & (toll * other_toll > 0) & comparable
    unrelated = tolls_differ.any(axis=0)
    unrelated[unrelated] = are_other_events(reading, scored.pool[one[unrelated]], scored.pool[other[unrelated]])
    tolls_differ &= ~unrelated
    rises = tolls_differ & (other_toll > toll)
    # A later, lower toll may count just a part, unless the sentence is otherwise the same.
    toll_revised = (rises & (common > 1) | tolls_differ & (likeness >= SAME_WORDING)).any(axis=0)
    # Where the dates are equal, as when they have no time of day, the higher number of dead is taken for the later.
    is_later = (gap > 0) | (gap == 0) & rises[DEAD]

    same_things, same_counts = _shared_counts(scored, one, other)
    counts_differ = (same_things > same_counts) & (likeness >= SAME_SUBJECT) & comparable & ~unrelated
    return Figures(
        agree=(same_counts > 0) | ((toll == other_toll) & (toll > 0)).any(axis=0),
        differ=tolls_differ.any(axis=0) | counts_differ,
        is_revised=(toll_revised | counts_differ) & is_later,
        are_unrelated=unrelated,
    )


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
