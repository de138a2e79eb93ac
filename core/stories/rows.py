"""Operations on sparse rows of hashed terms, held as offsets into flat arrays."""

import numpy as np

from ..arrays import Floats, Ints, offsets_of, owners_of, ranges

_LEVELS = 1 << 16


def find(wanted: Ints, ascending: Ints) -> tuple[Ints, Ints]:
    """The positions in `wanted` of the values that `ascending` holds, and their positions there."""
    slots = ascending.searchsorted(wanted)
    found = (ascending.take(slots, mode="clip") == wanted).nonzero()[0] if len(ascending) else slots[:0]
    return found, slots[found]


def entry_keys(offsets: Ints, terms: Ints) -> Ints:
    """Row and term in one number, ascending."""
    return owners_of(offsets).astype(np.int64) << 32 | terms


def shared_terms(offsets: Ints, terms: Ints, rows: Ints, other_keys: Ints, other_rows: Ints) -> tuple[Ints, Ints, Ints]:
    """For each term that a pair of rows shares: the pair, and the term's entry on either side."""
    lengths = offsets[rows + 1] - offsets[rows]
    entries = ranges(offsets[rows], lengths)
    pairs = np.arange(len(rows)).repeat(lengths)
    found, other_entries = find((other_rows.astype(np.int64) << 32).repeat(lengths) | terms[entries], other_keys)
    return pairs[found], entries[found], other_entries


def ranking(groups: Ints, scores: Floats) -> tuple[Ints, Ints]:
    """The order by group and then falling score (from 0 to 1), ties as they came; and the rank of each in its group."""
    levels = ((1 - scores).clip(0, 1) * (_LEVELS - 1)).astype(np.int64)
    order = (groups.astype(np.int64) * _LEVELS + levels).argsort(kind="stable")
    starts = run_starts(groups[order])
    return order, np.arange(len(order)) - starts[:-1].repeat(starts[1:] - starts[:-1])


def run_starts(ascending: Ints) -> Ints:
    """The offsets of the runs of equal values."""
    is_edge = np.ones(len(ascending) + 1, bool)
    is_edge[1:-1] = ascending[1:] != ascending[:-1]
    return is_edge.nonzero()[0]


def row_offsets(rows: Ints, count: int) -> Ints:
    """The offsets of `count` rows, given each entry's row."""
    return offsets_of(np.bincount(rows, minlength=count))
