"""Signs that a sentence tells how things stood earlier in its story."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats
from ...languages import lists_of
from ...text.patterns import any_of, matches
from ..groups import most, ratio
from .reading import Reading

OPENING_SENTENCES = 3  # of a dispatch; further down, a sentence seldom tells the story's state


@dataclass(frozen=True)
class States:
    """By sentence."""

    is_pending: Bools  # tells of something to come, or still going on
    overtaken: Floats  # of a pending sentence: the share of its words that later dispatches tell as done


def find_states(reading: Reading) -> States:
    asked = np.flatnonzero(reading.has_rivals & (reading.position < OPENING_SENTENCES))
    is_pending = np.zeros(len(reading), bool)
    is_pending[asked] = matches(reading.texts(asked), any_of(lists_of(reading.sentences.language).pending))

    # A dispatch tells what is done where neither its title nor its first sentence looks ahead.
    opens = reading.position <= 0
    looks_ahead = most(reading.dispatch, is_pending & opens, len(reading.recency)) > 0
    sentence, recency = reading.held_by.owner, reading.recency[reading.dispatch]
    last_done = most(
        reading.held_word, (recency * (opens & ~looks_ahead[reading.dispatch]))[sentence], len(reading.words)
    )
    done_later = reading.held_by.sum(last_done[reading.held_word] > recency[sentence])
    return States(is_pending, is_pending * ratio(done_later, reading.held_by.sizes))
