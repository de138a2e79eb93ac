"""What linking needs to know of each dispatch: its hashed terms and how it uses them, but not its text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from zlib import crc32

import numpy as np
import pyarrow as pa

from ..arrays import Ints, offsets_of, owners_of
from ..model import Dispatch
from ..settings import Settings
from .terms import ENTRY, find_terms

_NOT_DIGITS = bytes(byte for byte in range(256) if byte not in b"0123456789")
_TIME = pa.timestamp("us", "UTC")
_INSTANTS, _NUMBERS = ("published", "seen"), ("source", "origin", "length", "digits")


def profile(dispatches: Sequence[Dispatch], settings: Settings) -> pa.Table:
    """One row per dispatch, which depends on that dispatch alone."""
    packed: dict[int, bytes] = {}
    for language in {one.language for one in dispatches}:
        rows = [row for row, one in enumerate(dispatches) if one.language == language]
        offsets, entries = find_terms([dispatches[row] for row in rows], language)
        packed |= {row: entries[start:end].tobytes() for row, (start, end) in zip(rows, pairwise(offsets), strict=True)}
    # An aggregator's feed wraps every publisher's items in one template. A file of records has none of its own.
    origins = (one.feed if one.feed_kind == "feed" else one.source for one in dispatches)
    digits = [crc32(one.text.encode().translate(None, _NOT_DIGITS)) for one in dispatches]
    return pa.table(
        {
            "dispatch_id": pa.array([one.dispatch_id for one in dispatches], pa.string()),
            "language": pa.array([one.language for one in dispatches], pa.string()),
            "topic": pa.array([one.topic for one in dispatches], pa.string()),
            "published": pa.array([one.published for one in dispatches], _TIME),
            "seen": pa.array([one.seen for one in dispatches], _TIME),
            "source": pa.array([crc32(one.source.encode()) for one in dispatches], pa.uint32()),
            "origin": pa.array([crc32(origin.encode()) for origin in origins], pa.uint32()),
            "length": pa.array([len(one.text) for one in dispatches], pa.int64()),
            "digits": pa.array(digits, pa.uint32()),
            "entries": pa.array([packed[row] for row in range(len(dispatches))], pa.large_binary()),
        }
    )


@dataclass(frozen=True)
class Profiles:
    """One language's profiles in one window, in order of (`seen`, `published`, `dispatch_id`)."""

    language: str
    ids: list[str]  # by dispatch, down to `digits`
    topics: list[str]
    published: Ints  # microseconds
    seen: Ints
    source: Ints  # hashed, like the next
    origin: Ints  # whoever may have wrapped the text in a template
    length: Ints  # of the text, in characters
    digits: Ints  # a checksum of all the digits in the text
    offsets: Ints  # dispatch i holds the entries offsets[i]:offsets[i + 1]
    entries: np.ndarray  # of ENTRY

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, rows: slice) -> "Profiles":
        offsets = self.offsets[rows.start : rows.stop + 1]
        by_dispatch = {name: getattr(self, name)[rows] for name in ("ids", "topics", *_INSTANTS, *_NUMBERS)}
        return replace(
            self, offsets=offsets - offsets[0], entries=self.entries[offsets[0] : offsets[-1]], **by_dispatch
        )

    @cached_property
    def holder(self) -> Ints:
        """By entry: its dispatch."""
        return owners_of(self.offsets)


def by_language(table: pa.Table) -> list[Profiles]:
    table = table.sort_by([(name, "ascending") for name in ("language", "seen", "published", "dispatch_id")])
    languages, sizes = np.unique(table["language"].to_pylist(), return_counts=True)
    parts = (table[start:end] for start, end in pairwise(offsets_of(sizes)))
    return list(map(_profiles, languages.tolist(), parts))


def _profiles(language: str, table: pa.Table) -> Profiles:
    packed = table["entries"].to_pylist()
    return Profiles(
        language=language,
        ids=table["dispatch_id"].to_pylist(),
        topics=table["topic"].to_pylist(),
        **{name: table[name].to_numpy().view(np.int64) for name in _INSTANTS},
        **{name: table[name].to_numpy() for name in _NUMBERS},
        offsets=offsets_of(np.array(list(map(len, packed))) // ENTRY.itemsize),
        entries=np.frombuffer(b"".join(packed), ENTRY),
    )
