"""Signs that a sentence tells how things stood earlier in its story."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, greatest
from ...languages import lists_of
from ...text.patterns import any_of, matches
from ...text.tolls import read_tolls
from ..groups import ratio
from .reading import Reading

OPENING_SENTENCES = 3  # of a dispatch; further down, a sentence seldom tells the story's state
OVERTAKEN = 0.5
SAME_MATTER = 2  # words that a report of an end must share with a report of what goes on


@dataclass(frozen=True)
class States:
    """By sentence."""

    tolls: Floats  # a row for the dead and one for the injured; 0 where none is given, or none could differ
    is_pending: Bools  # tells of something to come, or still going on
    overtaken: Floats  # of a pending sentence: the share of its words that later dispatches tell as done, or 1 if ended

    @property
    def is_overtaken(self) -> Bools:
        return self.overtaken >= OVERTAKEN


def find_states(reading: Reading) -> States:
    lists = lists_of(language := reading.sentences.language)
    asked = np.flatnonzero(reading.has_rivals & (reading.position < OPENING_SENTENCES))
    texts, opens = reading.texts(asked), reading.position <= 0
    sentence, recency = reading.content.owner, reading.recency[reading.dispatch]

    def saying(phrases: str) -> Bools:
        says = np.zeros(len(reading), bool)
        says[asked] = matches(texts, phrases)
        return says

    def told_later(tellers: Bools) -> Floats:
        """By sentence: how many of its words those of later dispatches hold."""
        last = greatest(reading.content_word, (recency * tellers)[sentence], len(reading.words))
        return reading.content.sum(last[reading.content_word] > recency[sentence])

    is_ongoing = saying(any_of(lists.ongoing))
    is_pending = is_ongoing | saying(any_of(lists.pending))
    # A dispatch tells what is done where neither its title nor its first sentence is pending.
    tells_done = opens & (greatest(reading.dispatch, is_pending & opens, len(reading.recency)) == 0)[reading.dispatch]
    has_ended = is_ongoing & (told_later(tells_done & saying(f"(?i){any_of(lists.ended)}")) >= SAME_MATTER)
    contested, tolls = np.flatnonzero(reading.has_rivals), np.zeros((2, len(reading)))
    tolls[:, contested] = read_tolls([reading.sentences.text[at] for at in reading.index[contested].tolist()], language)
    return States(
        tolls, is_pending, np.maximum(has_ended, is_pending * ratio(told_later(tells_done), reading.content.sizes))
    )
