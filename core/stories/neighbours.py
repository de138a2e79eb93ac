"""The pairs worth comparing, found through an inverted index whose lists have a fixed greatest length."""

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Bools, Floats, Ints, owners_of
from .rows import distinct, find, may_hold, ranking, row_offsets
from .vectors import ALL, Vectors

NEIGHBOURS = 8
LIST_LENGTH = 32
LIGHTEST_TERM = 0.08
LEAST_OVERLAP = 0.02
_ROWS_AT_ONCE = 4096


def pairs_within(vectors: Vectors, seeking: Bools) -> tuple[Ints, Ints]:
    """The rows that are `seeking`, with their nearest others: each pair once, the lesser row first.

    A common term's list is cut into several, so that a row meets those in which the term weighs about as much.
    """
    count = len(vectors.sizes)
    rows, terms, weights = _key_terms(vectors)
    order, ranks = ranking(terms, weights)
    opens_list = ranks % LIST_LENGTH == 0
    index = _index(rows[order], weights[order], opens_list, count)
    lists = np.empty_like(order)
    lists[order] = opens_list.cumsum() - 1
    asked = seeking[rows]
    left, right = _nearest(rows[asked], lists[asked], weights[asked], count, index, NEIGHBOURS + 1)
    pairs = distinct(np.sort((np.minimum(left, right) * count + np.maximum(left, right))[left != right]))
    return pairs // count, pairs % count


def pairs_between(vectors: Vectors, earlier: Vectors) -> tuple[Ints, Ints]:
    """Each row with its nearest earlier rows. A common term lists only large stories and those it weighs most in."""
    asking, wanted, asked_weights = _key_terms(vectors)
    rows, terms, weights = _key_terms(earlier)
    listed = may_hold(wanted, terms)
    rows, terms, weights = rows[listed], terms[listed], weights[listed]
    order, ranks = ranking(terms, weights * (1 - 0.5 / earlier.sizes)[rows])
    order, opens_list = order[ranks < LIST_LENGTH], ranks[ranks < LIST_LENGTH] == 0
    index = _index(rows[order], weights[order], opens_list, len(earlier.sizes))
    found, lists = find(wanted, terms[order[opens_list]])
    return _nearest(asking[found], lists, asked_weights[found], len(vectors.sizes), index, NEIGHBOURS // 2)


def _key_terms(vectors: Vectors) -> tuple[Ints, Ints, Floats]:
    """The row, term and weight of each entry that is heavy enough to search by."""
    weights, lengths = vectors.weights[:, ALL].copy(), np.diff(vectors.offsets)
    held = lengths.nonzero()[0]
    weights /= np.sqrt(np.add.reduceat(weights * weights, vectors.offsets[held])).repeat(lengths[held])
    heavy = (weights >= LIGHTEST_TERM).nonzero()[0]
    return held.repeat(lengths[held]).take(heavy), vectors.terms.take(heavy), weights.take(heavy)


def _index(rows: Ints, weights: Floats, opens_list: Bools, count: int) -> csr_array:
    offsets = np.append(opens_list.nonzero()[0], len(rows))
    return csr_array((weights, rows, offsets), shape=(len(offsets) - 1, count))


def _nearest(rows: Ints, lists: Ints, weights: Floats, count: int, index: csr_array, most: int) -> tuple[Ints, Ints]:
    offsets = row_offsets(rows, count)
    lefts, rights = [], []
    for first in range(0, count, _ROWS_AT_ONCE):
        bounds = offsets[first : first + _ROWS_AT_ONCE + 1]
        span = slice(bounds[0], bounds[-1])
        queries = csr_array((weights[span], lists[span], bounds - bounds[0]), shape=(len(bounds) - 1, index.shape[0]))
        overlaps = queries @ index
        near = (overlaps.data >= LEAST_OVERLAP).nonzero()[0]
        left = owners_of(overlaps.indptr)[near]
        order, ranks = ranking(left, overlaps.data[near])
        best = order[ranks < most]
        lefts.append(left[best].astype(np.int64) + first)
        rights.append(overlaps.indices[near[best]].astype(np.int64))
    return np.concatenate(lefts), np.concatenate(rights)
