"""Where sentences begin and end. sentencex proposes the breaks, and those that news style makes false are mended."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import sentencex

from ..arrays import Bools, Ints, offsets_of, owners_of
from .patterns import LOWER, SPACE, UPPER, any_of, matches

# Titles of works and short quotations are kept whole.
_CHINESE_SENTENCE = re.compile(
    r"(?>(?:《[^《》\n]{1,60}》|“[^“”。\n]{0,30}[^“”。！？!?\n]”|[^。！？!?\n])*)[。！？!?]*[”’」』）)]*\s*"
)
# The most characters given to sentencex at once: its time grows with the square of their unclosed quotation marks.
_STRETCH = 10_000
_LINE_BREAK = re.compile(r"\n\s*")
_WRAPPED_LINE = re.compile(rf"\n(?<=[^\n]{{30}}\n)(?<![.!?:]\n)(?<![.!?:]\r\n)[ \t]*[{LOWER}]")
_RUNS_ON = re.compile(rf"(?:[,，、]|\b(?:the|an?|of|to|in|and|by|with|for|de|du|des|les?|la|et|à))[{SPACE}]*\Z")

_TITLES = any_of("""
    M|MM|Mme|Mlle|Mgr|Me|Pr|Dr|Mr|Mrs|Ms|Messrs|St|Ste|Mt|Ft|Sens?|Reps?|Govs?|Gen|Lt|Col|Maj|Capt|Sgt|Cpl|Pfc|Pvt|Spc
    Adm|Cmdr|Brig|Det|Supt|Insp|Atty|Rev|Prof|Pres|Sec|Amb|Ald|Asst|Dist|vs?|cf|av|apr|env
""")
_SENTENCE_OPENERS = any_of("""
    The|An?|He|She|It|They|We|I|You|His|Her|Its|Their|This|That|These|Those|There|But|And|In|On|At|As|If|For|When|While
    After|However|Some|Many|Most|Police|Officials|Mr|Mrs|Ms|Le|La|Les|L|Il|Elle|Ils|Elles|Un|Une|Ce|Cette|En|Mais
""")
_SPEECH = "(?:said|says|asked|added|wrote|tweeted|replied|shouted)"
_STRAY_QUOTE = " (?:[\"“‘']|``|«[ \xa0]?)$"
_INITIAL = rf"(?:^|[{SPACE}(.-])[{UPPER}]\."
_TITLE = rf"(?:^|[{SPACE}(\"“]){_TITLES}\."
_NO_STOP = f"[{UPPER}{LOWER}0-9,]"  # sentencex takes the "12)" of "(Section 12)" for an item of a list
_CLOCK = r"\b[ap]\.m\."
_CLOSED_QUOTE = r"[.!?](?:[\"”]|'')"
_ATTRIBUTION = rf"(?:[{UPPER}][^ ]* ){{1,3}}{_SPEECH}(?: [^ \"“`]+){{0,3}}\.\s*$"

# A break is false between a piece that ends like the first pattern and one that starts like the second.
_FALSE_BREAKS = (
    (_NO_STOP, ""),
    (_TITLE, ""),
    (_INITIAL, rf"(?!{_SENTENCE_OPENERS}[\s,'’])[{UPPER}]"),
    (_CLOCK, r"(?:[A-Z][a-z]+day|[A-Z]{1,2}[SDM]?T|Eastern|Central|Pacific)\b"),
    (rf"(?:\b[{UPPER}][a-z]{{0,4}}|\.[a-zA-Z])\.", r"[-–—_<\d]|\([^()]{1,30}\)(?:\s*[-–—_,]|\s+[a-z])"),
    (rf"(?:[^{LOWER}][{LOWER}]{{0,4}}\.|[^.])", f"[{LOWER}]+[^{UPPER}{LOWER}]"),
    (_CLOSED_QUOTE, _ATTRIBUTION),
    ("", "[,;:%，、»]"),
)
_RULES = [(re.compile(f"{end}$"), re.compile(start)) for end, start in _FALSE_BREAKS]
_END_LENGTH = 10
_ODD_END = f"(?:{_NO_STOP}|{_TITLE}|{_INITIAL}|{_CLOCK})[{SPACE}]*$"
_ODD_START = f"^(?:[-–—_<0-9(,;:%，、»{LOWER}]|{_ATTRIBUTION})"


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
    starts = np.flatnonzero(~_false_breaks(pieces, ~opens_paragraph))
    joined = pc.utf8_trim_whitespace(_cut_again(pieces, _bounds(pieces)[np.append(starts, len(pieces))]))

    said = matches(joined, "^[^0-9A-Za-zÀ-\u1fff\u3040-\ud7ff]*[0-9A-Za-zÀ-\u1fff\u3040-\ud7ff]")
    return Pieces(joined.filter(said), owner[starts][said], offsets_of(opens_paragraph)[starts + 1][said])


def _segments(text: str, language: str) -> list[str]:
    """They add up to the text, but for the spaces that end a line. The last of a paragraph ends in a newline."""
    if language in ("zh", "ja"):
        return _CHINESE_SENTENCE.findall(text)
    if len(text) <= _STRETCH and text.count("\n") == 2 * text.count("\n\n"):
        segments: list[str] = sentencex.segment(language, text)
        # Past 10 kB it works in chunks and drops the blank line between them, which would glue two paragraphs.
        if sum(map(len, segments)) == len(text):
            return segments
    return [segment for paragraph in _paragraphs(text) for segment in (*_by_stretches(paragraph, language), "\n")]


def _by_stretches(paragraph: str, language: str) -> Iterator[str]:
    unwrapped, start = paragraph.replace("\n", " ").replace("\r", " "), 0
    while start < len(paragraph):
        segments = sentencex.segment(language, unwrapped[start : start + _STRETCH])
        unfinished = start + _STRETCH < len(paragraph) and len(segments) > 1
        for segment in segments[:-1] if unfinished else segments:
            yield paragraph[start : start + len(segment)]
            start += len(segment)


def _paragraphs(text: str) -> list[str]:
    """A lone newline ends a paragraph too, unless the text is hard-wrapped or the line plainly runs on."""
    wrapped = _WRAPPED_LINE.search(text)
    paragraphs, start = [], 0
    for gap in _LINE_BREAK.finditer(text):
        if gap[0].count("\n") > 1 or not (wrapped or _RUNS_ON.search(text, max(0, gap.start() - 8), gap.start())):
            paragraphs.append(text[start : gap.start()])
            start = gap.end()
    return [*paragraphs, text[start:]]


def _bounds(pieces: pa.Array) -> Ints:
    return np.frombuffer(pieces.buffers()[1], np.int32, len(pieces) + 1)


def _cut_again(pieces: pa.Array, bounds: Ints) -> pa.Array:
    """The pieces lie end to end in one buffer, so new bounds move or remove breaks without copying any text."""
    return pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pieces.buffers()[2])


def _return_opening_quotes(pieces: pa.Array, owner: Ints) -> pa.Array:
    """In `he said. "We…`, sentencex can take the mark for a closing one and leave it with the first sentence."""
    stray = matches(pieces, _STRAY_QUOTE) & (np.diff(owner, append=-1) == 0)
    bounds = _bounds(pieces).copy()
    bounds[1:][stray] = bounds[:-1][stray] + pc.find_substring_regex(pieces.filter(stray), _STRAY_QUOTE).to_numpy() + 1
    return _cut_again(pieces, bounds)


def _false_breaks(pieces: pa.Array, inside_paragraph: Bools) -> Bools:
    """Which pieces only continue the one before. Two quick passes leave few for the rules to look at."""
    suspect = matches(pieces, _ODD_START)
    suspect[1:] |= matches(pieces, _ODD_END)[:-1]
    suspect &= inside_paragraph
    at = np.flatnonzero(suspect)
    pairs = zip(pieces.take(at - 1).to_pylist(), pieces.take(at).to_pylist(), strict=True)
    suspect[at] = [_continues(before.rstrip()[-_END_LENGTH:], after) for before, after in pairs]
    return suspect


def _continues(before: str, after: str) -> bool:
    return any(start.match(after) and end.search(before) for end, start in _RULES)
