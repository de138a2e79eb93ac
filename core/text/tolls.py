"""The number of dead or injured that a sentence reports."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Floats
from ..languages import lists_of
from .patterns import LOWER, matches

DEAD = 0  # its row in a table of tolls

_DIGITS = r"\d{1,3}(?:[,.\x{a0}\x{202f} ]\d{3}){1,2}|\d{1,7}"
# So "killed 12" is not read out of "killed 12.5", "killed 12-year-old" or "killed tenants".
_WHOLE = rf"(?:$|[^-.,%0-9{LOWER}]|[.,](?:\D|$))"


def read_tolls(texts: Sequence[str], language: str) -> Floats:
    """A row for the dead and one for the injured, with 0 where a text gives no figure."""
    tolls = np.zeros((2, len(texts)))
    phrases = lists_of(language).tolls
    if not phrases or not texts:
        return tolls
    spelt = {word: value for value, words in enumerate(phrases.numbers.split(), 1) for word in words.split("|")}
    figure = "|".join([_DIGITS, *sorted(spelt, key=len, reverse=True)])
    array = pc.utf8_lower(pa.array(texts, pa.string()))
    for toll, patterns in zip(tolls, (phrases.dead, phrases.injured), strict=True):
        # Finding a match is far cheaper than taking it apart.
        rows = np.flatnonzero(matches(array, "|".join(patterns).replace("#", f"(?:{figure})")))
        if not len(rows):
            continue
        counts = pc.replace_substring_regex(array.take(rows), phrases.not_counts.replace("#", f"(?:{figure})"), "~")
        for pattern in reversed(patterns):
            whole = pattern + _WHOLE if pattern.endswith("#") else pattern
            found = pc.extract_regex(counts, whole.replace("#", f"(?P<figure>{figure})")).to_pylist()
            for row, match in zip(rows.tolist(), found, strict=True):
                if match:
                    toll[row] = spelt.get(match["figure"]) or int(re.sub(r"\D", "", match["figure"]))
    return tolls
