"""Which sentences may stand in a summary at all. Every story keeps at least one."""

from enum import IntEnum

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...model import SURE
from ..groups import Groups, ratio
from ..sentences import Flaw, Sentences
from .reading import Reading

UNREADABLE = Flaw.FRAGMENT | Flaw.DANGLING | Flaw.HALF_QUOTE | Flaw.QUESTION
MAIN_DISPATCHES = 10
LATEST_DISPATCHES = 3
CAUTION = 3  # the power of its degree of belonging that a member counts by


class Grade(IntEnum):
    """A story makes do with the best grade that it has."""

    SOUND = 0
    NEARLY_SURE = 1  # sound, but of a member that may not belong
    TITLE = 2
    FLAWED_TITLE = 3
    FLAWED = 4
    TOO_LONG = 5
    TOO_LONG_AND_FLAWED = 6
    CUT_OFF = 7
    NOT_NEWS = 8
    DOUBTFUL = 9


def best_graded(sentences: Sentences, words: int, barred: Flaw) -> tuple[Bools, Ints]:
    """The sentences that have their story's best grade, and that grade by story."""
    flawed, too_long = sentences.flaws & barred > 0, sentences.length > words
    is_title, is_doubtful = sentences.position < 0, (sentences.belonging < SURE)[sentences.dispatch]
    rules = {
        Grade.NOT_NEWS: sentences.flaws & Flaw.NOT_NEWS > 0,
        Grade.CUT_OFF: sentences.flaws & Flaw.CUT_OFF > 0,
        Grade.TOO_LONG_AND_FLAWED: too_long & flawed,
        Grade.TOO_LONG: too_long,
        Grade.FLAWED: flawed & ~is_title,
        Grade.FLAWED_TITLE: flawed,
        Grade.TITLE: is_title,
    }
    grades = np.select(list(rules.values()), list(rules), Grade.SOUND)
    grades[is_doubtful] = np.where(grades[is_doubtful] == Grade.SOUND, Grade.NEARLY_SURE, Grade.DOUBTFUL)
    best = np.minimum.reduceat(grades, Groups(sentences.story, len(sentences.stories)).offsets[:-1])
    return grades == best[sentences.story], best


def sound_headlines(reading: Reading, title: Ints, words: int) -> Ints:
    """Of the stories' headlines, those that could open a summary where no teaser states the event."""
    title = title[title >= 0]
    is_sound = reading.flaws[title] & (UNREADABLE | Flaw.CUT_OFF | Flaw.NOT_NEWS) == 0
    return title.compress(is_sound & (reading.length[title] <= words))


def sureness(reading: Reading) -> Floats:
    """By sentence: what is left of its worth, given the chance that its dispatch tells another story."""
    return (reading.dispatches.scaled(reading.sentences.belonging) ** CAUTION)[reading.dispatch]


def is_next(reading: Reading, sentences: Ints) -> Bools:
    """Which of these sentences come, in their dispatch, right after the one listed before them."""
    index, dispatch = reading.index[sentences], reading.dispatch[sentences]
    following: Bools = (np.diff(index, prepend=-2) == 1) & (np.diff(dispatch, prepend=-1) == 0)
    return following


def followers(reading: Reading, usable: Bools) -> Bools:
    """Sentences whose one fault is to lean on the sentence before, where that one is usable."""
    leans = reading.flaws & (UNREADABLE | Flaw.CUT_OFF | Flaw.NOT_NEWS) == Flaw.DANGLING
    following: Bools = leans & is_next(reading, np.arange(len(reading))) & np.roll(usable, 1) & ~usable
    return following


def of_main_dispatches(reading: Reading, usable: Bools, promise: Floats, pool_size: float) -> Bools:
    """The sentences of a story's latest and most promising dispatches, enough of them to fill its pool.

    Otherwise the pool of a large story would hold nothing but its opening, in every outlet's words.
    """
    stories = reading.dispatches
    best = Groups(reading.dispatch, len(stories.owner)).max(promise * usable).clip(0)
    needed = np.ceil(ratio(pool_size * stories.sizes, reading.stories.sum(usable))).astype(int)
    is_latest = stories.slot >= stories.sizes[stories.owner] - LATEST_DISPATCHES
    is_main: Bools = (stories.top(best.round(6), np.maximum(needed, MAIN_DISPATCHES)) | is_latest)[reading.dispatch]
    return is_main
