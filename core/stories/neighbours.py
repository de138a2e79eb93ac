"""The pairs worth comparing, found through an inverted index whose lists have a bounded length."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Floats, Ints, owners_of
from .members import Members
from .rows import distinct_pairs, find, mixed, numbered, ranking, row_offsets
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


def pairs_within(keys: Keys, most: int) -> tuple[Ints, Ints]:
    """Each row with its nearest others: each pair once, the lesser row first."""
    left, right = nearest(keys, keys, most + 1)
    return distinct_pairs(np.minimum(left, right)[left != right], np.maximum(left, right)[left != right])


def nearest(asking: Keys, listed: Keys, most: int, least_overlap: float = LEAST_OVERLAP) -> tuple[Ints, Ints]:
    """Each asking row with its nearest listed rows.

    A common term's holders are dealt into several lists, and a row reads one. It reads another share for each term, so
    the members of a huge story still meet each other.
    """
    terms, asked = numbered(asking.terms)
    found, term = find(listed.terms, terms)
    if not len(found):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    lists = 1 + np.bincount(term, minlength=len(terms)) // LIST_LENGTH
    first_list = lists.cumsum() - lists

    def list_of(rows: Ints, term: Ints) -> Ints:
        chosen: Ints = first_list[term] + (mixed(mixed(rows, terms[term]), rows) >> 8) % lists[term]
        return chosen

    rows = listed.rows[found]
    by_row = listed.weights[found], list_of(rows, term), row_offsets(rows, listed.row_count)
    index = csr_array(by_row, shape=(listed.row_count, lists.sum())).T.tocsr()
    read, offsets = list_of(asking.rows, asked), row_offsets(asking.rows, asking.row_count)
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
