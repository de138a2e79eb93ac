"""Dispatches with their terms weighed: the form in which they are compared, and remembered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, offsets_of, owners_of
from .rows import entries_of

MEMBER = np.dtype([("published", "<i8"), ("seen", "<i8"), ("source", "<u4"), ("origin", "<u4"), ("entries", "<u4")])
# The first four fields are those of `terms.ENTRY`. The last three are weights, in steps of 1/STEPS.
WEIGHED = np.dtype(
    [
        ("term", "<u4"),
        ("spelling", "<u4"),
        ("context", "<u2"),
        ("marks", "u1"),
        ("evidence", "u1"),
        ("spread", "u1"),
        ("tf_idf", "u1"),
    ]
)
STEPS = 255
NAME = 1 << 7  # a mark beside those of `terms`: the window's writers capitalise the term
_MICROSECONDS_A_DAY = 86_400e6


@dataclass(frozen=True)
class Members:
    rows: np.ndarray  # of MEMBER
    entries: np.ndarray  # of WEIGHED, member by member, and then by ascending term

    def __len__(self) -> int:
        return len(self.rows)

    @classmethod
    def from_bytes(cls, rows: bytes, entries: bytes) -> "Members":
        return cls(np.frombuffer(rows, MEMBER), np.frombuffer(entries, WEIGHED))

    @classmethod
    def stack(cls, parts: Sequence["Members"]) -> "Members":
        # NumPy would copy such arrays field by field.
        rows, entries = [part.rows.view(np.uint8) for part in parts], [part.entries.view(np.uint8) for part in parts]
        return cls.from_bytes(b"".join(map(memoryview, rows)), b"".join(map(memoryview, entries)))

    def take(self, rows: Ints) -> "Members":
        return Members(self.rows.take(rows), self.entries.take(entries_of(self.offsets, rows)[0]))

    @cached_property
    def offsets(self) -> Ints:
        return offsets_of(self.rows["entries"])

    @cached_property
    def holder(self) -> Ints:
        """By entry: its member."""
        return owners_of(self.offsets)

    @cached_property
    def days(self) -> Floats:
        """By member: when it was published."""
        return self.rows["published"] / _MICROSECONDS_A_DAY

    def weights(self, name: str) -> Floats:
        """By entry, from 0 to 1."""
        return self.entries[name] * np.float32(1 / STEPS)
