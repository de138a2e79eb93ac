"""Operations on sparse rows of hashed terms. Row i holds the entries offsets[i]:offsets[i + 1] of flat arrays."""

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
    # A table by their low bits answers for most at once. Only where two hashes share a cell is a search needed.
    table = np.full(8 << len(ascending).bit_length(), -1, np.int32)
    table[ascending & len(table) - 1] = np.arange(len(ascending), dtype=np.int32)
    slots = table.take(wanted & len(table) - 1)
    maybe = (slots >= 0).nonzero()[0]
    wanted, slots = wanted.take(maybe), slots.take(maybe).astype(np.intp)
    # The last of those that share a cell holds it, so only a lesser hash can be another of them.
    unsure = (wanted < ascending.take(slots)).nonzero()[0]
    slots[unsure] = ascending.searchsorted(wanted.take(unsure))
    there = (ascending.take(slots) == wanted).nonzero()[0]
    return maybe.take(there), slots.take(there)


def row_entries(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """The entries of those rows, end to end, and their new offsets."""
    starts = offsets[rows]
    lengths = offsets[rows + 1] - starts
    return ranges(starts, lengths), offsets_of(lengths)


def shared_terms(offsets: Ints, terms: Ints, left: Ints, right: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """In batches, for each term that a pair of rows shares: the pair, and the term's entry on the left and right.

    Terms ascend within a row. It is quickest when `left` ascends and holds the longer rows.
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
    """The order by group and then falling score (from 0 to 1), ties as they came; and the rank of each in its group."""
    # Sorting one number, packed as (group, score, place), is several times as fast as finding an order.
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


def distinct(values: Ints) -> Ints:
    """In ascending order."""
    ascending = np.sort(values)
    return ascending[run_starts(ascending)[:-1]]


def numbered(values: Ints) -> tuple[Ints, Ints]:
    """The distinct 32-bit values in ascending order, and the number of each value among them."""
    keys = values.astype(np.uint64) << 32 | np.arange(len(values), dtype=np.uint64)
    keys.sort()
    ascending = (keys >> 32).astype(values.dtype)
    starts, numbers = run_starts(ascending), np.empty(len(values), np.intp)
    numbers[keys.astype(np.uint32)] = owners_of(starts)
    return ascending[starts[:-1]], numbers


def greatest(owners: Ints, values: Floats | Ints, count: int, default: float = 0) -> Floats:
    """The greatest of each owner's values and the default."""
    found = np.full(count, float(default))
    np.maximum.at(found, owners, values.astype(float, copy=False))
    return found


def least(owners: Ints, values: Floats | Ints, count: int) -> Floats:
    """Infinite for an owner without values."""
    return -greatest(owners, -values, count, -np.inf)


def row_offsets(rows: Ints, count: int) -> Ints:
    """The offsets of `count` rows, given each entry's row."""
    return offsets_of(np.bincount(rows, minlength=count))
