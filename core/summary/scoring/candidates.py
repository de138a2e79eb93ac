"""Which sentences may stand in a summary at all. Every story keeps at least one."""

from enum import IntEnum

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..groups import Groups, ratio
from ..sentences import Flaw, Sentences
from .reading import Reading

UNREADABLE = Flaw.FRAGMENT | Flaw.DANGLING | Flaw.HALF_QUOTE | Flaw.QUESTION
TEASER_WORDS = 70  # a shorter body leans on its title
MAIN_DISPATCHES = 10
LATEST_DISPATCHES = 3
RESTATED = 0.4  # the share of a title's words that make a sentence its equal


class Grade(IntEnum):
    """A story makes do with the best grade that it has."""

    SOUND = 0
    FLAWED_TITLE = 1
    FLAWED = 2
    TOO_LONG = 3
    TOO_LONG_AND_FLAWED = 4
    CUT_OFF = 5
    NOT_NEWS = 6


def best_graded(sentences: Sentences, words: int, barred: Flaw) -> tuple[Bools, Ints]:
    """The sentences that have their story's best grade, and that grade by story."""
    flawed, too_long = sentences.flaws & barred > 0, sentences.length > words
    rules = {
        Grade.NOT_NEWS: sentences.flaws & Flaw.NOT_NEWS > 0,
        Grade.CUT_OFF: sentences.flaws & Flaw.CUT_OFF > 0,
        Grade.TOO_LONG_AND_FLAWED: too_long & flawed,
        Grade.TOO_LONG: too_long,
        Grade.FLAWED: flawed & (sentences.position >= 0),
        Grade.FLAWED_TITLE: flawed,
    }
    grades = np.select(list(rules.values()), list(rules), Grade.SOUND)
    best = np.minimum.reduceat(grades, Groups(sentences.story, len(sentences.stories)).offsets[:-1])
    return grades == best[sentences.story], best


def spare_titles(reading: Reading, usable: Bools, title_similarity: Floats) -> Bools:
    """Titles that the body makes needless: it is a full article, or one of its sentences says the same."""
    dispatches = Groups(reading.dispatch, len(reading.dispatches.owner))
    body = usable & (reading.position >= 0)
    is_article = dispatches.sum(reading.length * body) > TEASER_WORDS
    restated = dispatches.max(title_similarity * body) >= RESTATED
    spare: Bools = (reading.position < 0) & (is_article | restated)[reading.dispatch]
    return spare


def followers(reading: Reading, usable: Bools) -> Bools:
    """Sentences whose one fault is to lean on the sentence before, where that one is usable."""
    next_in_line = (np.diff(reading.index, prepend=-2) == 1) & (np.diff(reading.dispatch, prepend=-1) == 0)
    leans = reading.flaws & (UNREADABLE | Flaw.CUT_OFF | Flaw.NOT_NEWS) == Flaw.DANGLING
    following: Bools = leans & next_in_line & np.roll(usable, 1) & ~usable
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
