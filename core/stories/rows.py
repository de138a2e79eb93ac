"""Operations on sparse rows of hashed terms. Row i holds the entries offsets[i]:offsets[i + 1] of flat arrays.

Every array here has one dimension. `offsets` has one element more than there are rows.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints, offsets_of, owners_of, ranges

_PAIRS_AT_ONCE = 2048  # their entries stay in the processor's cache
_SCORE_BITS = 16
# Above any term, so that keys ascend by row; and odd, so that the low bits, which the sieve reads, depend on both.
_ROW_STEP = 0x2_9E37_79B1


def mixed(first: Ints, second: Ints) -> Ints:
    """One 32-bit hash of two."""
    spread = first.astype(np.uint32) * np.uint32(0x9E3779B1)
    both: Ints = (spread ^ spread >> np.uint32(15)) + second.astype(np.uint32)
    return both


def find(wanted: Ints, ascending: Ints) -> tuple[Ints, Ints]:
    """The positions in `wanted` of the hashes that `ascending` holds, and their positions there."""
    # A sieve by their low bits answers for most at once.
    sieve = np.full(8 << len(ascending).bit_length(), -1, np.int32)
    low_bits = len(sieve) - 1
    sieve[ascending & low_bits] = np.arange(len(ascending), dtype=np.int32)
    slots = sieve.take(wanted & low_bits)
    passed = (slots >= 0).nonzero()[0]
    wanted, slots = wanted.take(passed), slots.take(passed).astype(np.intp)
    # A cell holds the greatest of the hashes that share it, so only a lesser one needs a search.
    unsure = (wanted < ascending.take(slots)).nonzero()[0]
    slots[unsure] = ascending.searchsorted(wanted.take(unsure))
    there = (ascending.take(slots) == wanted).nonzero()[0]
    return passed.take(there), slots.take(there)


def row_entries(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """The entries of those rows, end to end, and their new offsets."""
    starts = offsets[rows]
    lengths = offsets[rows + 1] - starts
    return ranges(starts, lengths), offsets_of(lengths)


def shared_terms(offsets: Ints, terms: Ints, left: Ints, right: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """In batches, for each term that a pair of rows shares: the pair, and the term's entry on the left and right.

    `terms` is by entry, and ascends within a row; `left` and `right` are by pair.
    It is quickest when `left` ascends and holds the longer rows.
    """
    for first in range(0, len(left), _PAIRS_AT_ONCE):
        ours, theirs = left[first : first + _PAIRS_AT_ONCE], right[first : first + _PAIRS_AT_ONCE]
        searched = distinct(ours)
        our_entries, our_offsets = row_entries(offsets, searched)
        their_entries, their_offsets = row_entries(offsets, theirs)
        our_keys = (searched * _ROW_STEP).repeat(np.diff(our_offsets)) + terms[our_entries]
        their_keys = (ours * _ROW_STEP).repeat(np.diff(their_offsets)) + terms[their_entries]
        found, slots = find(their_keys, our_keys)
        yield first + owners_of(their_offsets)[found], our_entries[slots], their_entries[found]


def ranking(groups: Ints, scores: Floats) -> tuple[Ints, Ints]:
    """The order by group and then falling score (from 0 to 1), ties as they came; and, in that order, each one's rank.

    Groups [1, 0, 1] and scores [0.2, 0.5, 0.9] give the order [1, 2, 0] and the ranks [0, 0, 1].
    """
    score_bits = min(_SCORE_BITS, 64 - len(groups).bit_length() - int(groups.max(initial=0)).bit_length())
    shortfalls = ((1 - scores).clip(0, 1) * ((1 << score_bits) - 1)).astype(np.uint64)
    order, keys = stable_sort(groups.astype(np.uint64) << score_bits | shortfalls)
    starts = run_starts(keys >> score_bits)
    return order, np.arange(len(order)) - starts[:-1].repeat(np.diff(starts))


def numbered(values: Ints) -> tuple[Ints, Ints]:
    """The distinct 32-bit values in ascending order, and the number of each value among them."""
    order, ascending = stable_sort(values)
    starts, numbers = run_starts(ascending), np.empty(len(values), np.intp)
    numbers[order] = owners_of(starts)
    return ascending[starts[:-1]].astype(values.dtype), numbers


def stable_sort(keys: Ints) -> tuple[Ints, Ints]:
    """The stable order, and the keys in it. With its position in its low bits, a key sorts faster than by `argsort`."""
    position_bits = len(keys).bit_length()
    packed = np.sort(keys.astype(np.uint64) << position_bits | np.arange(len(keys), dtype=np.uint64))
    return (packed & (1 << position_bits) - 1).view(np.int64), packed >> position_bits


def run_starts(ascending: Ints) -> Ints:
    """The offsets of the runs of equal values."""
    is_edge = np.ones(len(ascending) + 1, bool)
    is_edge[1:-1] = ascending[1:] != ascending[:-1]
    return is_edge.nonzero()[0]


def distinct(values: Ints) -> Ints:
    """In ascending order."""
    ascending = np.sort(values)
    return ascending[run_starts(ascending)[:-1]]


def distinct_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """In ascending order."""
    return np.divmod(distinct(first << 32 | second), 1 << 32)


def row_offsets(rows: Ints, count: int) -> Ints:
    """The offsets of `count` rows, given each entry's row."""
    return offsets_of(np.bincount(rows, minlength=count))
