"""Many small searches as one, since a call of NumPy costs as much as a thousand elements do."""

from typing import NamedTuple

import numpy as np

from ..arrays import Ints, owners_of
from .rows import find, run_starts, stable_sort


class Spans(NamedTuple):
    """The asking rows lie in runs, and each run looks at its own span of the listed rows."""

    offsets: Ints  # of the runs
    first: Ints  # by run, like the next
    end: Ints

    @classmethod
    def within(cls, offsets: Ints) -> "Spans":
        """Each run looks at itself."""
        return cls(offsets, offsets[:-1], offsets[1:])


class Answers(NamedTuple):
    """A *question* is a key that one run has, however often."""

    question: Ints  # by asking element
    run: Ints  # by question, like the next two
    start: Ints  # the listed elements in its run's span that have its key are `found[start : start + size]`
    size: Ints
    found: Ints


def look_up(keys: Ints, rows: Ints, listed_keys: Ints, listed_rows: Ints, spans: Spans) -> Answers:
    """Each element has a 32-bit key and a row. Rows ascend."""
    order, ascending = stable_sort(keys)
    runs, key_starts = owners_of(spans.offsets)[rows[order]], run_starts(ascending)
    key = owners_of(key_starts).astype(np.int64) << 32
    starts, question = run_starts(key | runs), np.empty(len(keys), np.intp)
    question[order] = owners_of(starts)
    key, run = key[starts[:-1]], runs[starts[:-1]]

    found, slots = find(listed_keys, ascending[key_starts[:-1]].astype(keys.dtype))
    by_key = np.sort(slots << 32 | found)
    first, end = (listed_rows.searchsorted(row.astype(listed_rows.dtype)) for row in (spans.first, spans.end))
    start = by_key.searchsorted(key | first[run])
    return Answers(question, run, start, by_key.searchsorted(key | end[run]) - start, by_key & 0xFFFF_FFFF)
