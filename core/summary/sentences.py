"""A batch of stories, split into sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntFlag, auto
from itertools import repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Floats, Ints, offsets_of
from ..model import Dispatch, Story
from ..text.boilerplate import is_boilerplate
from ..text.boundaries import Pieces, split_texts
from ..text.dangling import is_dangling, is_sequel
from ..text.endings import read_endings
from ..text.labels import bare_title
from ..text.openings import cut_openings
from ..text.patterns import matches
from ..text.quotations import find_quoting
from ..text.words import UNSPACED, Words, analyse
from .members import NEARLY_SURE, originals

# What a story says when its dispatches hold only white space.
_SILENCE = "…"
_CHARACTERS_PER_WORD_READ = 8  # with room for the sentences that are passed over
_IRREGULAR_SPACE = "  |[\t-\r\x1c-\x1f\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"


class Flaw(IntFlag):
    """What is wrong with a sentence when it is read away from its dispatch."""

    CUT_OFF = auto()  # the feed ended it early
    NOT_NEWS = auto()  # byline, caption, advertisement, "Read more", plea, table row
    FRAGMENT = auto()  # no statement: a heading, a list item, a word or two
    DANGLING = auto()  # opens on, or leans on, a pronoun or connective that needs the sentence before
    HALF_QUOTE = auto()  # holds one end of a quotation, lies within one, or is someone's words with no speaker
    QUOTE = auto()  # mostly a quotation, or a writer's own "I" or "we"
    QUESTION = auto()
    SEQUEL = auto()  # clear alone, but an inner "also" or "however" makes it a poor first sentence


@dataclass(frozen=True)
class Sentences:
    """Sentences lie story by story, then dispatch by dispatch, then by position. Every story has at least one."""

    stories: Sequence[Story]
    language: str
    dispatches: Sequence[Dispatch]  # the stories' dispatches, without the copies and the doubtful
    story_of_dispatch: Ints
    belonging: Floats  # by dispatch
    text: Sequence[str]  # by sentence, like the rest; datelines, bylines and opening connectives are cut off
    story: Ints
    dispatch: Ints
    position: Ints  # -1 for a title
    length: Ints  # in words, as the budget counts them
    flaws: Ints
    words: Words


def split(stories: Sequence[Story], words_read: Callable[[Sequence[Story], Ints], Floats | None]) -> Sentences:
    """The stories must share one language. What lies far past `words_read` is left out."""
    language = stories[0].language
    members = [(number, *member) for number, story in enumerate(stories) for member in originals(story, NEARLY_SURE)]
    dispatches = [dispatch for _, dispatch, _ in members]
    story_of = np.array([number for number, _, _ in members])
    belonging = np.array([degree for _, _, degree in members], float)

    bodies = [dispatch.text for dispatch in dispatches]
    if (words := words_read(stories, story_of)) is not None:
        reach = _CHARACTERS_PER_WORD_READ * words[story_of]
        bodies = list(map(_whole_paragraphs, bodies, reach.astype(int).tolist()))
    (texts, dispatch, paragraph), position = _titles_and_bodies(dispatches, bodies, story_of, language)
    text = texts.to_pylist()
    lexis = analyse(texts, language)
    length = np.diff(lexis.offsets) if language in UNSPACED else _count_words(texts, text)
    flaws = _flaws(Pieces(texts, dispatch, paragraph), position < 0, length, language)
    story = story_of[dispatch]
    return Sentences(
        stories, language, dispatches, story_of, belonging, text, story, dispatch, position, length, flaws, lexis
    )


def _whole_paragraphs(text: str, least: int) -> str:
    end = text.find("\n\n", least)
    return text if end < 0 else text[:end]


def _titles_and_bodies(
    dispatches: Sequence[Dispatch], bodies: Sequence[str], story_of: Ints, language: str
) -> tuple[Pieces, Ints]:
    """Each dispatch's title and then its sentences, with their positions."""
    body = _bodies(bodies, language)
    counts = np.bincount(body.owner, minlength=len(dispatches))
    titles = [bare_title(dispatch) for dispatch in dispatches]
    has_title = np.array(list(map(bool, titles)))

    # A story with no word in it still needs a sentence: whatever marks its first dispatch holds.
    silent = np.flatnonzero(np.bincount(story_of, counts + has_title) == 0)
    stand_ins = np.searchsorted(story_of, silent)
    marks = pa.array([dispatches[at].text.strip()[:80].strip() or _SILENCE for at in stand_ins], pa.string())

    titled = np.flatnonzero(has_title)
    heads = pa.array(list(filter(None, titles)), pa.string())
    owner = np.concatenate([titled, stand_ins, body.owner])
    in_body = np.arange(len(body.owner)) - offsets_of(counts)[body.owner]
    position = np.concatenate([np.full(len(titled), -1), np.zeros_like(stand_ins), in_body])
    paragraph = np.concatenate([np.zeros(len(titled) + len(stand_ins), int), body.paragraph])

    order = np.argsort(owner, kind="stable")
    owner, paragraph = owner[order], paragraph[order]
    renumbered = np.cumsum((np.diff(owner, prepend=-1) != 0) | (np.diff(paragraph, prepend=-1) != 0))
    return Pieces(pa.concat_arrays([heads, marks, body.text]).take(order), owner, renumbered), position[order]


def _bodies(bodies: Sequence[str], language: str) -> Pieces:
    _, owner, paragraph = pieces = split_texts(bodies, language)
    texts = cut_openings(pieces, language)
    left = pc.binary_length(texts).to_numpy() > 0
    return Pieces(texts if left.all() else texts.filter(left), owner[left], paragraph[left])


def _count_words(texts: pa.Array, text: Sequence[str]) -> Ints:
    """`len(one.split())` for each, which for all but a few is one more than its spaces."""
    length = np.fromiter(map(str.count, text, repeat(" ")), np.int64, len(text)) + 1
    irregular = np.flatnonzero(matches(texts, _IRREGULAR_SPACE))
    length[irregular] = [len(text[at].split()) for at in irregular.tolist()]
    return length


def _flaws(pieces: Pieces, is_title: Bools, length: Ints, language: str) -> Ints:
    texts, _, paragraph = pieces
    endings = read_endings(pieces, is_title, length, language)
    quoting = find_quoting(pieces, language)
    found = {
        Flaw.CUT_OFF: endings.is_cut_off,
        Flaw.NOT_NEWS: is_boilerplate(texts, paragraph, language) | endings.is_table_row,
        Flaw.FRAGMENT: endings.is_fragment,
        Flaw.DANGLING: is_dangling(texts, is_title, language),
        Flaw.HALF_QUOTE: quoting.is_half,
        Flaw.QUOTE: quoting.is_voice,
        Flaw.QUESTION: endings.is_question,
        Flaw.SEQUEL: is_sequel(texts, language),
    }
    flaws = np.zeros(len(texts), np.int32)
    for flaw, has_it in found.items():
        flaws[has_it] |= flaw.value
    return flaws
