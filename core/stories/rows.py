"""Operations on sparse rows of hashed terms, held as offsets into flat arrays."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from ..arrays import Floats, Ints, offsets_of, owners_of, ranges

_PAIRS_AT_ONCE = 1024
_SCORE_BITS = 16


class Rows(Protocol):
    @property
    def offsets(self) -> Ints:
        """Row i holds the entries offsets[i]:offsets[i + 1]."""

    @property
    def terms(self) -> Ints:
        """By entry, ascending within a row."""


def may_hold(held: Ints, wanted: Ints) -> Ints:
    """The positions in `wanted` of all values in `held`, and of a few more: a sieve is much quicker than a search."""
    sieve = np.zeros(16 << len(held).bit_length(), bool)
    sieve[held & len(sieve) - 1] = True
    return sieve.take(wanted & len(sieve) - 1).nonzero()[0]


def find(wanted: Ints, ascending: Ints) -> tuple[Ints, Ints]:
    """The positions in `wanted` of the values that `ascending` holds, and their positions there."""
    maybe = may_hold(ascending, wanted)
    wanted = wanted[maybe]
    slots = ascending.searchsorted(wanted)
    held = ascending.take(slots, mode="clip") == wanted
    return maybe[held], slots[held]


def shared_terms(left: Rows, left_rows: Ints, right: Rows, right_rows: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """In batches, for each term that a pair of rows shares: the pair, and the term's entry on either side.

    `left_rows` must ascend.
    """
    for first in range(0, len(left_rows), _PAIRS_AT_ONCE):
        ours, theirs = left_rows[first : first + _PAIRS_AT_ONCE], right_rows[first : first + _PAIRS_AT_ONCE]
        _, our_entries, our_keys = _entries(left, distinct(ours), distinct(ours))
        offsets, their_entries, their_keys = _entries(right, theirs, ours)
        found, slots = find(their_keys, our_keys)
        yield first + owners_of(offsets)[found], our_entries[slots], their_entries[found]


def _entries(source: Rows, rows: Ints, tags: Ints) -> tuple[Ints, Ints, Ints]:
    """The rows' offsets and entries, and a key for each of its row's tag and its term. The low bits depend on both."""
    starts = source.offsets[rows]
    lengths = source.offsets[rows + 1] - starts
    entries = ranges(starts, lengths)
    return offsets_of(lengths), entries, (tags.astype(np.int64) * 0x2_9E37_79B1).repeat(lengths) + source.terms[entries]


def ranking(groups: Ints, scores: Floats) -> tuple[Ints, Ints]:
    """The order by group and then falling score (from 0 to 1), ties as they came; and the rank of each in its group."""
    # Sorting one packed number is several times as fast as finding an order.
    place_bits = len(groups).bit_length()
    score_bits = min(_SCORE_BITS, 64 - place_bits - int(groups.max(initial=0)).bit_length())
    places = np.arange(len(groups))
    keys = groups.astype(np.uint64) << score_bits
    keys |= ((1 - scores).clip(0, 1) * ((1 << score_bits) - 1)).astype(np.uint64)
    keys <<= place_bits
    keys |= places.view(np.uint64)
    keys.sort()
    starts = run_starts(keys >> place_bits + score_bits)
    return (keys & (1 << place_bits) - 1).view(np.int64), places - starts[:-1].repeat(starts[1:] - starts[:-1])


def run_starts(ascending: Ints) -> Ints:
    """The offsets of the runs of equal values."""
    is_edge = np.ones(len(ascending) + 1, bool)
    is_edge[1:-1] = ascending[1:] != ascending[:-1]
    return is_edge.nonzero()[0]


def distinct(ascending: Ints) -> Ints:
    return ascending[run_starts(ascending)[:-1]]


def least(values: Ints, groups: Ints) -> Ints:
    """The least value of each group."""
    found = np.full(groups.max() + 1, values.max())
    np.minimum.at(found, groups, values)
    return found


def row_offsets(rows: Ints, count: int) -> Ints:
    """The offsets of `count` rows, given each entry's row."""
    return offsets_of(np.bincount(rows, minlength=count))
