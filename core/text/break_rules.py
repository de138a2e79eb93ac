"""Breaks that are false, and breaks that were missed. In doubt there is none: a false one makes a false statement."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..arrays import Bools
from ..languages import lists_of
from .patterns import LOWER, SPACE, UPPER, any_of, matches
from .stop_words import capitalised_stop_words

_WORD_START = rf"(?:^|[{SPACE}(\"“„«'’-])"
_INITIAL = rf"(?:^|[{SPACE}(.-])[{UPPER}]\."
_NO_STOP = f"[{UPPER}{LOWER}0-9,]"  # sentencex takes the "12)" of "(Section 12)" for an item of a list
_END_LENGTH = 12

# A break is false between a piece that ends like the first pattern and one that starts like the second.
_IN_EVERY_LANGUAGE = (
    (_NO_STOP, ""),
    (rf"(?:\b[{UPPER}][a-z]{{0,4}}|\.[a-zA-Z])\.", r"[-–—_<\d]|\([^()]{1,30}\)(?:\s*[-–—_,]|\s+[a-z])"),
    (rf"(?:[^{LOWER}][{LOWER}]{{0,4}}\.|[^.])", f"[{LOWER}]+[^{UPPER}{LOWER}]"),
    ("", "[,;:%，、»](?:[^A-ZÄÖÜ]|$)"),  # German opens a quotation with »
)
_ODD_START = f"[-–—_<0-9(,;:%，、»{LOWER}]"

# Where a language's abbreviations are not listed: a short word in a script with capitals, a lone letter in any other,
# or a number, which may be an ordinal.
_CASED = "A-Za-zÀ-ɏΆ-ӿ"
_MAY_BE_SHORTENED = rf"(?:^|[{SPACE}(.\"“„«'’-])(?:[{_CASED}]{{1,4}}|[א-ۿ]|\d{{1,4}})\."


class _Rules(NamedTuple):
    odd_end: str  # with `odd_start`, a quick test that passes every false break
    odd_start: str
    pairs: list[tuple[re.Pattern[str], re.Pattern[str]]]


def false_breaks(pieces: pa.Array, inside_paragraph: Bools, language: str) -> Bools:
    """Which pieces only continue the one before. Two quick passes leave few for the rules to look at."""
    rules = _rules(language)
    suspect = matches(pieces, rules.odd_start)
    suspect[1:] |= matches(pieces, rules.odd_end)[:-1]
    suspect &= inside_paragraph
    at = np.flatnonzero(suspect)
    ends = [before.rstrip()[-_END_LENGTH:] for before in pieces.take(at - 1).to_pylist()]
    suspect[at] = [
        any(end.search(before) and start.match(after) for end, start in rules.pairs)
        for before, after in zip(ends, pieces.take(at).to_pylist(), strict=True)
    ]
    return suspect


@cache
def sure_breaks(language: str) -> list[str]:
    """Patterns in which a sentence begins at the group `next`."""
    lists = lists_of(language)
    pairs = list(lists.sure_breaks)
    if lists.last_words:
        pairs.append((rf" {any_of(lists.last_words)}\. ", f"{any_of(lists.starters)}[ '’]|[¿¡]"))
    if lists.link_labels:
        pairs.append((r"[^\s] ", rf"{any_of(lists.link_labels)}[.…»→>\s]*$"))
    return [f"{end}(?P<next>{start})" for end, start in pairs]


@cache
def _rules(language: str) -> _Rules:
    lists = lists_of(language)
    if lists.abbreviations:
        doubtful = rf"(?:{_INITIAL}|(?:^|[{SPACE}(„»\"/–-]){any_of(lists.ordinals)}\.)"
        no_sentence = rf"(?!{any_of(lists.starters)}[\s,'’])[{UPPER}0-9]"
    else:
        # The word after must be in lower case, as names begin with "De" or "Van".
        function_words = capitalised_stop_words(language)
        doubtful, no_sentence = _MAY_BE_SHORTENED, rf"(?!{function_words},? [{LOWER}ά-ώ])"
    abbreviation = rf"{_WORD_START}{any_of(lists.abbreviations)}\."
    pairs = [*_IN_EVERY_LANGUAGE, (abbreviation, ""), (doubtful, no_sentence), *lists.false_breaks]
    return _Rules(
        f"(?:{_NO_STOP}|{abbreviation}|{doubtful})[{SPACE}]*$",
        f"^(?:{'|'.join([_ODD_START, *(start for _, start in lists.false_breaks)])})",
        [(re.compile(f"{end}$"), re.compile(start)) for end, start in pairs],
    )
