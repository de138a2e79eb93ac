"""The pairs worth comparing, found through an inverted index whose lists have a bounded length."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Floats, Ints, offsets_of, owners_of, ranges
from .members import Members
from .rows import distinct_pairs, mixed, ranking, row_offsets
from .spans import Spans, look_up
from .vectors import unit_length

LIST_LENGTH = 32
LIGHTEST_TERM = 0.04
LEAST_OVERLAP = 0.05
_ROWS_AT_ONCE = 4096


class Keys(NamedTuple):
    """The terms by which rows are found."""

    row_count: int
    rows: Ints  # by key, like the next two; ascending
    terms: Ints
    weights: Floats

    @classmethod
    def of(cls, count: int, rows: Ints, terms: Ints, weights: Floats) -> "Keys":
        weights = unit_length(weights, rows)
        heavy = (weights >= LIGHTEST_TERM).nonzero()[0]
        return cls(count, rows[heavy], terms[heavy], weights[heavy])


def keys_of(members: Members) -> Keys:
    return Keys(len(members), members.holder, members.entries["term"].copy(), members.weights("key"))


def pairs_within(keys: Keys, most: int, offsets: Ints) -> tuple[Ints, Ints]:
    """Each row with the nearest others of its run: each pair once, the lesser row first."""
    left, right = nearest(keys, keys, most + 1, Spans.within(offsets))
    return distinct_pairs(np.minimum(left, right)[left != right], np.maximum(left, right)[left != right])


def nearest(
    asking: Keys, listed: Keys, most: int, spans: Spans | None = None, least_overlap: float = LEAST_OVERLAP
) -> tuple[Ints, Ints]:
    """Each asking row with its nearest listed rows.

    A common term's holders are dealt into several lists, and a row reads one. It reads another share for each term, so
    the members of a huge story still meet each other.
    """
    spans = spans or Spans(np.array([0, asking.row_count]), np.array([0]), np.array([listed.row_count]))
    answers = look_up(asking.terms, asking.rows, listed.terms, listed.rows, spans)
    if not len(answers.found):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    lists = 1 + answers.size // LIST_LENGTH
    first_list = lists.cumsum() - lists

    def list_of(keys: Keys, among: Ints | slice, question: Ints, first_rows: Ints) -> Ints:
        rows = keys.rows[among] - first_rows[answers.run][question]  # so that the other runs change nothing
        chosen: Ints = first_list[question] + (mixed(mixed(rows, keys.terms[among]), rows) >> 8) % lists[question]
        return chosen

    found = answers.found[ranges(answers.start, answers.size)]
    cells = list_of(listed, found, owners_of(offsets_of(answers.size)), spans.first), listed.rows[found]
    index = csr_array((listed.weights[found], cells), shape=(lists.sum(), listed.row_count))
    read, offsets = (
        list_of(asking, slice(None), answers.question, spans.offsets),
        row_offsets(asking.rows, asking.row_count),
    )
    lefts, rights = [], []
    for first in range(0, asking.row_count, _ROWS_AT_ONCE):
        bounds = offsets[first : first + _ROWS_AT_ONCE + 1]
        span = slice(bounds[0], bounds[-1])
        queries = asking.weights[span], read[span], bounds - bounds[0]
        overlaps = csr_array(queries, shape=(len(bounds) - 1, index.shape[0])) @ index
        near = (overlaps.data >= least_overlap).nonzero()[0]
        left = owners_of(overlaps.indptr)[near]
        order, ranks = ranking(left, overlaps.data[near])
        best = order[ranks < most]
        lefts.append(left[best].astype(np.int64) + first)
        rights.append(overlaps.indices[near[best]].astype(np.int64))
    return np.concatenate(lefts), np.concatenate(rights)
