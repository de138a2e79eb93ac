"""Regular expressions over whole arrays of text.

Arrow's RE2 takes time in proportion to the text, whatever the pattern. It compiles on every call, and a Unicode class
such as \\pL costs a millisecond, so the letters here are spelt out. Its \\b, \\w and \\s know only ASCII.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools

UPPER = "A-ZÀ-ÖØ-ÞŒА-Я"
LOWER = "a-zß-öø-ÿœа-я"
HAN = "一-鿿"
SPACE = "\\s\xa0\u202f\u2009\u3000"
QUOTE_MARKS = '"“”„«»「」『』'
ANY_QUOTE_MARK = f"[{QUOTE_MARKS}]|(?:^| )['‘]"
OPENING_MARKS = "\"“„«「『‘'`"
CLOSING_MARKS = "\"”“»«」』’')）\\]"
WORD_END = f"(?:[^{UPPER}{LOWER}0-9]|$)"
_NOTHING = r"(?:[^\s\S])"


def any_of(phrases: str) -> str:
    """A group from alternatives parted by `|`, which may run over lines. With none, it never matches.

    An apostrophe stands for a curly one too. Within brackets, write both: ['’].
    """
    if not phrases:
        return _NOTHING
    lines = (line.strip().strip("|") for line in phrases.strip().splitlines())
    return "(?:" + re.sub("'(?!’)", "['’]", "|".join(lines)) + ")"


def matches(texts: pa.Array, pattern: str, among: Bools | None = None) -> Bools:
    """Which texts hold the pattern. With `among`, no others are searched."""
    if among is None:
        return np.asarray(pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False))
    found = among.copy()
    if among.any():
        found[among] = matches(texts.filter(among), pattern)
    return found
