"""Where sentences begin and end. sentencex proposes the breaks, and `break_rules` mends them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import sentencex

from ..arrays import Ints, offsets_of, owners_of
from ..languages import lists_of
from .break_rules import false_breaks, sure_breaks
from .patterns import LOWER, SPACE, any_of, matches

# Titles of works, asides, and quotations that the sentence goes on after, are kept whole.
_UNSPACED_SENTENCE = re.compile(
    r"""(?>(?:
        《[^《》\n]{1,60}》 | 【[^【】\n]{1,60}】 | （[^（）\n]{0,60}[^（）。！？!?\n]）
        | “[^“”\n]{0,200}[^“”。！？!?\n]” | 「[^「」\n]{0,200}(?:[^「」。！？!?\n]」|」(?=[となをがはのにっ、]))
        | [^。！？!?\n]
    )*)[。！？!?]*[”’」』）)]*\s*""",
    re.VERBOSE,
)
# The most characters given to sentencex at once: its time grows with the square of their unclosed quotation marks.
_STRETCH = 10_000
_LINE_BREAK = re.compile(r"\n\s*")
_WRAPPED_LINE = re.compile(rf"\n(?<=[^\n]{{30}}\n)(?<![.!?:]\n)(?<![.!?:]\r\n)[ \t]*[{LOWER}]")
_STRAY_QUOTE = " (?P<next>[\"“‘']|``|«[ \xa0]?)$"


class Pieces(NamedTuple):
    """Sentences in order, each a span of its text."""

    text: pa.Array
    owner: Ints  # the text that it came from
    paragraph: Ints  # rises through the batch


def split_texts(texts: Sequence[str], language: str) -> Pieces:
    """Pieces with no letter or digit are left out."""
    split = [_segments(text, language) for text in texts]
    owner = owners_of(offsets_of(np.fromiter(map(len, split), np.int64, len(split))))
    pieces = _return_opening_quotes(pa.array(list(chain.from_iterable(split)), pa.string()), owner)

    opens_paragraph = np.diff(owner, prepend=-1) > 0
    opens_paragraph[1:] |= matches(pieces, r"\n\s*$")[:-1]
    starts = np.flatnonzero(~false_breaks(pieces, ~opens_paragraph, language))
    pieces = _cut_again(pieces, _bounds(pieces)[np.append(starts, len(pieces))])
    for pattern in sure_breaks(language):
        pieces, parent = _break_at(pieces, pattern)
        starts = starts[parent]
    joined = pc.utf8_trim_whitespace(pieces)

    said = matches(joined, "^[^0-9A-Za-zÀ-\u1fff\u3040-\ud7ff]*[0-9A-Za-zÀ-\u1fff\u3040-\ud7ff]")
    return Pieces(joined.filter(said), owner[starts][said], offsets_of(opens_paragraph)[starts + 1][said])


def _segments(text: str, language: str) -> list[str]:
    """They add up to the text, but for the spaces that end a line. The last of a paragraph ends in a newline."""
    if language in ("zh", "ja"):
        return _UNSPACED_SENTENCE.findall(text)
    if len(text) <= _STRETCH and text.count("\n") == 2 * text.count("\n\n"):
        segments: list[str] = sentencex.segment(language, text)
        # Past 10 kB it works in chunks and drops the blank line between them, which would glue two paragraphs.
        if sum(map(len, segments)) == len(text):
            return segments
    paragraphs = _paragraphs(text, language)
    return [segment for paragraph in paragraphs for segment in (*_by_stretches(paragraph, language), "\n")]


def _by_stretches(paragraph: str, language: str) -> Iterator[str]:
    unwrapped, start = paragraph.replace("\n", " ").replace("\r", " "), 0
    while start < len(paragraph):
        segments = sentencex.segment(language, unwrapped[start : start + _STRETCH])
        unfinished = start + _STRETCH < len(paragraph) and len(segments) > 1
        for segment in segments[:-1] if unfinished else segments:
            yield paragraph[start : start + len(segment)]
            start += len(segment)


def _paragraphs(text: str, language: str) -> list[str]:
    """A lone newline ends a paragraph too, unless the text is hard-wrapped or the line plainly runs on."""
    wrapped, runs_on = _WRAPPED_LINE.search(text), _running_on(language)
    paragraphs, start = [], 0
    for gap in _LINE_BREAK.finditer(text):
        if gap[0].count("\n") > 1 or not (wrapped or runs_on.search(text, max(0, gap.start() - 8), gap.start())):
            paragraphs.append(text[start : gap.start()])
            start = gap.end()
    return [*paragraphs, text[start:]]


@cache
def _running_on(language: str) -> re.Pattern[str]:
    return re.compile(rf"(?:[,，、]|\b{any_of(lists_of(language).never_last)})[{SPACE}]*\Z")


def _bounds(pieces: pa.Array) -> Ints:
    return np.frombuffer(pieces.buffers()[1], np.int32, len(pieces) + 1)


def _cut_again(pieces: pa.Array, bounds: Ints) -> pa.Array:
    """The pieces lie end to end in one buffer, so new bounds move or remove breaks without copying any text."""
    return pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pieces.buffers()[2])


def _return_opening_quotes(pieces: pa.Array, owner: Ints) -> pa.Array:
    """In `he said. "We…`, sentencex can take the mark for a closing one and leave it with the first sentence."""
    stray = matches(pieces, _STRAY_QUOTE) & (np.diff(owner, append=-1) == 0)
    bounds = _bounds(pieces).copy()
    bounds[1:][stray] = bounds[:-1][stray] + _start_of_next(pieces.filter(stray), _STRAY_QUOTE)
    return _cut_again(pieces, bounds)


def _break_at(pieces: pa.Array, pattern: str) -> tuple[pa.Array, Ints]:
    """Breaks each piece once, where the pattern's group begins. Also returns the piece that each new one is from."""
    broken = np.flatnonzero(matches(pieces, pattern))
    if not len(broken):
        return pieces, np.arange(len(pieces))
    bounds = _bounds(pieces)
    bounds = np.insert(bounds, broken + 1, bounds[broken] + _start_of_next(pieces.take(broken), pattern))
    return _cut_again(pieces, bounds), np.insert(np.arange(len(pieces)), broken, broken)


def _start_of_next(pieces: pa.Array, pattern: str) -> Ints:
    """In bytes. Before pyarrow 26, `find_substring_regex` misses the non-ASCII characters of a class."""
    return np.asarray(pc.list_element(pc.extract_regex_span(pieces, pattern).field("next"), 0))
