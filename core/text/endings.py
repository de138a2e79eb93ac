"""What a sentence's end shows: that it is whole, a question, cut off by its feed, or no sentence at all."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints
from ..languages import lists_of
from ..languages.language import Language
from .boundaries import Pieces
from .glue import is_glued
from .patterns import CLOSING_MARKS, LOWER, SPACE, UPPER, any_of, matches

_CLOSERS = f"[{CLOSING_MARKS}{SPACE}>]*$"
_STOP = f"[.!?。！？।؟።]{_CLOSERS}"
_QUESTION = f"[?？؟][!！]*{_CLOSERS}"
_ELLIPSIS = rf"(?:\. ?\. ?\.|…|\[\+\d+ chars)[.\])）{SPACE}>»→]*$"
_MID_SENTENCE = r"[,，、(（–—-]|\([^()]*"
_LEADS_ON = "[:：;；]$"
_LOWER_START = f"^[{LOWER}]+[^{UPPER}{LOWER}.]"
_BULLET = f"^(?:[•▪●►*·|]|[–—-][{SPACE}])"
_FIGURES = any_of(r"""
    (?:\d[^ ]* (?:[a-z]+ ){0,2}|nil |cts )vs\s|\d {3,}|\t|(?:\d[\d.,/%-]* +){3}|\.{4,} ?\d|^[^a-zà-ÿ\x{400}-\x{ffff}]+$
""")

# A feed that leaves off full stops writes short items. One that cuts blindly does so later, or at a round number.
_LONGEST_UNSTOPPED_ITEM = 420  # bytes
_ROUND_LENGTHS = (200, 250, 255, 300, 400)  # characters
_FEWEST_UNSTOPPED_WORDS = 7  # of an item that is nothing else
_STOPS_OF_AN_ARTICLE = 3
_FEWEST_WORDS = 4  # a title may have one less


class Endings(NamedTuple):
    is_cut_off: Bools
    is_fragment: Bools
    is_question: Bools
    is_table_row: Bools


def read_endings(pieces: Pieces, is_title: Bools, length: Ints, language: str) -> Endings:
    """Each dispatch is judged on its own text, so that the verdict can't depend on what else is in the batch."""
    texts, dispatch, paragraph = pieces
    lists = lists_of(language)
    stopped = matches(texts, _STOP)
    unstopped = ~stopped & ~is_title
    is_label = matches(texts, rf"^{any_of(lists.link_labels)}\W*$", length <= _FEWEST_WORDS)
    is_last = (np.diff(dispatch, append=-1) != 0) | np.roll(is_label, -1)
    opens_text = np.roll(is_title | (np.diff(dispatch, append=-1) != 0), 1) & ~is_title
    stops = np.bincount(dispatch, stopped & ~is_title & ~is_label)[dispatch]

    size = pc.binary_length(texts).to_numpy() * ~is_label
    paragraph_size = np.bincount(paragraph, size)[paragraph]
    characters = np.bincount(paragraph, (pc.utf8_length(texts).to_numpy() + 1) * ~is_label)[paragraph] - 1
    is_long = (paragraph_size > _LONGEST_UNSTOPPED_ITEM) | ((stops >= _STOPS_OF_AN_ARTICLE) & (paragraph_size > size))
    cut_off = matches(texts, _ELLIPSIS) | (unstopped & is_last & (is_long | np.isin(characters, _ROUND_LENGTHS)))
    cut_off |= matches(texts, f"(?:{_MID_SENTENCE}| {any_of(lists.never_last)})$", unstopped)

    # Among sentences that do end in a stop, one without is a heading or a link. A teaser may open on one, though.
    is_heading = (stops >= _STOPS_OF_AN_ARTICLE) | ((stops > 0) & (paragraph_size == size) & ~opens_text)
    is_heading |= opens_text & is_last & (length < _FEWEST_UNSTOPPED_WORDS)
    fragment = (length + is_title < _FEWEST_WORDS) | (unstopped & is_heading) | matches(texts, _LEADS_ON, ~stopped)
    fragment |= matches(texts, f"{_LOWER_START}|{_BULLET}", ~is_title)
    fragment |= _lacks_a_verb(texts, ~is_title & ~opens_text, lists)
    fragment |= is_glued(pieces, is_title, opens_text, language)
    is_question = matches(texts, _QUESTION) | matches(texts, f"^{any_of(lists.questions)}")
    return Endings(cut_off, fragment, is_question, matches(texts, _FIGURES, unstopped))


def _lacks_a_verb(texts: pa.Array, among: Bools, lists: Language) -> Bools:
    lacks = among & bool(lists.verbs)
    if lacks.any():
        rest = pc.replace_substring_regex(pc.utf8_lower(texts.filter(lacks)), any_of(lists.noun_phrases), " #")
        lacks[lacks] = ~matches(rest, any_of(lists.verbs))
    return lacks
