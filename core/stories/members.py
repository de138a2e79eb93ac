"""Dispatches with their terms weighed: the form in which they are compared, and remembered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints, joined, offsets_of, owners_of
from .rows import row_entries
from .spellings import FIELDS

MEMBER = np.dtype(
    [
        ("published", "<i8"),
        ("seen", "<i8"),
        ("source", "<u4"),
        ("origin", "<u4"),
        ("entries", "<u4"),
        ("fields", "u1", len(FIELDS)),
    ]
)
# The first four fields are those of `terms.TERM`. The last four are weights, in steps of 1/STEPS.
WEIGHED = np.dtype(
    [
        ("term", "<u4"),
        ("spelling", "<u4"),
        ("context", "<u2"),
        ("marks", "u1"),
        ("evidence", "u1"),
        ("spread", "u1"),
        ("tf_idf", "u1"),
        ("key", "u1"),
    ]
)
_FIELDS_OF_ENTRIES = WEIGHED.names or ()
STEPS = 255
NO_SOURCE = 0  # the hash of an empty name
LIGHTEST_KEY = 0.05
NAME = 1 << 7  # a mark beside those of `terms`: the window's writers capitalise the term
_MICROSECONDS_A_DAY = 86_400e6


@dataclass(frozen=True)
class Members:
    rows: np.ndarray  # of MEMBER
    entries: np.ndarray  # of WEIGHED, member by member, and then by ascending term

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: slice) -> "Members":
        start, stop, _ = rows.indices(len(self))
        return Members(self.rows[rows], self.entries[self.offsets[start] : self.offsets[stop]])

    @classmethod
    def blank(cls, count: int) -> "Members":
        return cls(np.zeros(count, MEMBER), np.zeros(0, WEIGHED))

    def to_bytes(self) -> tuple[bytes, list[bytes]]:
        """The entries field by field, as they then pack much better."""
        return self.rows.tobytes(), [self.entries[name].tobytes() for name in _FIELDS_OF_ENTRIES]

    @classmethod
    def from_bytes(cls, rows: bytes, fields: Sequence[bytes]) -> "Members":
        members = np.frombuffer(rows, MEMBER)
        entries = np.empty(members["entries"].sum(), WEIGHED)
        for name, field in zip(_FIELDS_OF_ENTRIES, fields, strict=True):
            entries[name] = np.frombuffer(field, WEIGHED[name])
        return cls(members, entries)

    @classmethod
    def stack(cls, parts: Sequence["Members"]) -> "Members":
        return cls(joined([part.rows for part in parts], MEMBER), joined([part.entries for part in parts], WEIGHED))

    def take(self, rows: Ints) -> "Members":
        return Members(self.rows.take(rows), self.entries.take(row_entries(self.offsets, rows)[0]))

    def essence(self) -> "Members":
        """With just the terms that weigh enough to be compared: nearly all of a teaser's, and half of an article's."""
        return self.having(self.entries["key"] >= LIGHTEST_KEY * STEPS)

    def having(self, entries: Bools) -> "Members":
        kept, rows = entries.nonzero()[0], self.rows.copy()
        rows["entries"] = np.diff(kept.searchsorted(self.offsets))
        return Members(rows, self.entries.take(kept))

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
        days: Floats = self.rows["published"] / _MICROSECONDS_A_DAY
        return days

    @cached_property
    def fields(self) -> dict[str, Floats]:
        """By member: how much of its wording is each field's, from 0 to 1."""
        return dict(zip(FIELDS, self.rows["fields"].T * np.float32(1 / STEPS), strict=True))

    def mean_fields(self, groups: Ints) -> dict[str, Floats]:
        """By group. `groups` is by member."""
        sizes = np.bincount(groups)
        return {field: np.bincount(groups, shares) / sizes for field, shares in self.fields.items()}

    def weights(self, name: str) -> Floats:
        """By entry, from 0 to 1."""
        weights: Floats = self.entries[name] * np.float32(1 / STEPS)
        return weights
