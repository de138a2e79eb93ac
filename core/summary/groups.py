"""Arithmetic on many stories at once."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Bools, Floats, Ints, greatest, offsets_of

Numbers = Ints | Floats | Bools
Item = TypeVar("Item")


@dataclass(frozen=True)
class Groups:
    """Elements that lie group by group. An element's slot is its place in its group, and the first wins a tie.

    A relation within groups is a matrix with a row per element and a column per slot.
    """

    owner: Ints  # by element, ascending
    count: int

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.offsets)

    @cached_property
    def offsets(self) -> Ints:
        return np.searchsorted(self.owner, np.arange(self.count + 1, dtype=self.owner.dtype))

    @cached_property
    def slot(self) -> Ints:
        return np.arange(len(self.owner)) - self.offsets[self.owner]

    @cached_property
    def width(self) -> int:
        return int(self.sizes.max(initial=1))

    def sum(self, values: Numbers) -> Floats:
        return totals(self.owner, values, self.count)

    def counts(self, concept: Ints, concepts: int) -> csr_array:
        """For elements that each name a concept: a row per group and a column per concept. Quick for many sums."""
        return csr_array((np.ones(len(concept)), concept, self.offsets), (self.count, concepts))

    def mean(self, values: Numbers) -> Floats:
        return ratio(self.sum(values), self.sizes)

    def max(self, values: Numbers) -> Floats:
        """Minus infinity for an empty group."""
        return greatest(self.owner, values, self.count, -np.inf)

    def best(self, values: Numbers) -> Ints:
        """The element with the greatest value in each group that has elements."""
        tied = np.flatnonzero(values == self.max(values)[self.owner])
        return tied[np.diff(self.owner[tied], prepend=-1) > 0]

    def scaled(self, values: Numbers) -> Floats:
        """Each value over the greatest of its group."""
        return ratio(values, self.max(values)[self.owner])

    def before(self, values: Ints | Bools) -> Ints:
        """The sum of the values that come earlier in the same group."""
        running = offsets_of(values)
        return running[:-1] - running[self.offsets[self.owner]]

    def top(self, values: Numbers, most: Ints | int) -> Bools:
        """Marks the `most` greatest values of each group. None may be negative."""
        # The bits of a positive float sort as it does, so one plain sort of integers ranks every group.
        keys = self.owner.astype(np.int64) << 32 | values.astype(np.float32).view(np.int32)
        wanted = np.minimum(most, self.sizes)
        least = np.append(np.sort(keys), 0)[self.offsets[1:] - wanted][self.owner]
        marked: Bools = keys > least
        tied = np.flatnonzero(keys == least)
        room = wanted - np.bincount(self.owner[marked], minlength=self.count)
        marked[tied[self.subset(tied).slot < room[self.owner[tied]]]] = True
        return marked

    def subset(self, elements: Ints | Bools) -> "Groups":
        return Groups(self.owner[elements], self.count)

    def grid(self, values: Numbers, padding: float) -> np.ndarray:
        """A row per group and a column per slot."""
        rows = np.full((self.count, self.width), padding, values.dtype)
        rows[self.owner, self.slot] = values
        return rows

    def split(self, values: list[Item]) -> list[list[Item]]:
        return [values[start:end] for start, end in pairwise(self.offsets.tolist())]


def totals(owner: Ints, values: Numbers, count: int) -> Floats:
    """Sums by owner, in any layout. They are added in order, so the rest of the batch cannot change them."""
    return np.bincount(owner, values, count).astype(float, copy=False)


def ratio(above: Numbers, below: Numbers) -> Floats:
    """0 where there is nothing to divide by."""
    quotient: Floats = above / np.where(below == 0, np.inf, below)
    return quotient


def number(major: Ints, minor: Ints) -> tuple[Ints, Ints]:
    """Numbers the distinct pairs as they first appear. Gives each element's number, and each number's first element.

    `major` must ascend and `minor` fit in 32 bits. Then a plain sort of (minor, place) brings equal pairs together.
    """
    keys = minor.astype(np.uint64) << np.uint64(32) | np.arange(len(minor), dtype=np.uint64)
    keys.sort()
    place, minor = keys.astype(np.uint32).astype(np.intp), keys >> np.uint64(32)
    major, opens = major[place], np.ones(len(keys), bool)
    opens[1:] = (minor[1:] != minor[:-1]) | (major[1:] != major[:-1])
    starts = np.flatnonzero(opens)
    first, numbers = np.sort(place[starts]), np.empty_like(place)
    numbers[first] = np.arange(len(first))
    numbers[place] = numbers[place[starts]][np.cumsum(opens) - 1]
    return numbers, first
