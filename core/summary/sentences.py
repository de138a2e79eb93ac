"""A batch of stories, split into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag, auto

import numpy as np
import sentencex

from ..arrays import Ints
from ..model import Dispatch, Story
from ..text.words import UNSPACED, Words, analyse


class Flaw(IntFlag):
    """What is wrong with a sentence when it is read away from its dispatch."""

    CUT_OFF = auto()  # the feed ended it early
    NOT_NEWS = auto()  # byline, caption, advertisement, "Read more", plea, table row
    FRAGMENT = auto()  # no statement: a heading, a list item, a word or two
    DANGLING = auto()  # opens on, or leans on, a pronoun or connective that needs the sentence before
    HALF_QUOTE = auto()  # opens or closes a quotation but not both, or lies within one
    QUOTE = auto()  # mostly a quotation, or a writer's own "I" or "we"
    QUESTION = auto()


@dataclass(frozen=True)
class Sentences:
    """Sentences lie story by story, then dispatch by dispatch, then by position. Every story has at least one."""

    stories: Sequence[Story]
    language: str
    dispatches: Sequence[Dispatch]  # the stories' dispatches, without the copies
    story_of_dispatch: Ints
    text: Sequence[str]  # by sentence, like the rest; datelines, bylines and opening connectives are cut off
    story: Ints
    dispatch: Ints
    position: Ints  # -1 for a title
    length: Ints  # in words, as the budget counts them
    flaws: Ints
    words: Words


def split_sentences(stories: Sequence[Story]) -> Sentences:
    """The stories must share one language."""
    language = stories[0].language
    originals = [
        (number, dispatch)
        for number, story in enumerate(stories)
        for dispatch, original in zip(story.dispatches, story.duplicate_of, strict=True)
        if original is None
    ]
    rows = []
    for number, (_, dispatch) in enumerate(originals):
        body = (
            part.strip() for paragraph in dispatch.text.split("\n\n") for part in sentencex.segment(language, paragraph)
        )
        rows += [(text, number, at) for at, text in enumerate([dispatch.title, *filter(None, body)], -1) if text]
    text = [row[0] for row in rows]
    dispatch_of, position = (np.array([row[column] for row in rows]) for column in (1, 2))
    story_of = np.array([number for number, _ in originals])
    words = analyse(text, language)
    length = np.diff(words.offsets) if language in UNSPACED else np.array([len(one.split()) for one in text])
    flaws = np.zeros(len(text), np.int32)
    dispatches = [dispatch for _, dispatch in originals]
    return Sentences(
        stories,
        language,
        dispatches,
        story_of,
        text,
        story_of[dispatch_of],
        dispatch_of,
        position,
        length,
        flaws,
        words,
    )
