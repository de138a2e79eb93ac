"""What linking needs to know of each dispatch: its hashed terms and how it uses them, but not its text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from zlib import crc32

import numpy as np
import pyarrow as pa

from ..arrays import Ints, offsets_of, owners_of
from ..model import Dispatch
from ..settings import Settings
from .rows import run_starts
from .terms import TERM, find_terms

_NOT_DIGITS = bytes(byte for byte in range(256) if byte not in b"0123456789")
_SCHEMA = pa.schema(
    {
        "dispatch_id": pa.string(),
        "language": pa.string(),
        "topic": pa.string(),
        "published": pa.timestamp("us", "UTC"),
        "seen": pa.timestamp("us", "UTC"),
        "source": pa.uint32(),  # hashed, like the next
        "origin": pa.uint32(),  # whoever may have wrapped the text in a template
        "length": pa.int64(),  # of the text, in characters
        "digits": pa.uint32(),  # a checksum of all the digits in the text
        "entries": pa.large_binary(),  # an array of TERM
    }
)
_NUMBERS = ("window", "published", "seen", "source", "origin", "length", "digits")


def profile(dispatches: Sequence[Dispatch], settings: Settings) -> pa.Table:
    """One row per dispatch, which depends on that dispatch alone."""
    packed: dict[int, bytes] = {}
    for language in {one.language for one in dispatches}:
        rows = [row for row, one in enumerate(dispatches) if one.language == language]
        offsets, entries = find_terms([dispatches[row] for row in rows], language)
        packed |= {row: entries[start:end].tobytes() for row, (start, end) in zip(rows, pairwise(offsets), strict=True)}
    # An aggregator's feed wraps every publisher's items in one template. A file of records has none of its own.
    origins = (one.feed if one.feed_kind == "feed" else one.source for one in dispatches)
    columns = {name: [getattr(one, name) for one in dispatches] for name in _SCHEMA.names if name in Dispatch._fields}
    columns |= {
        "source": [crc32(one.source.encode()) for one in dispatches],
        "origin": [crc32(origin.encode()) for origin in origins],
        "length": [len(one.text) for one in dispatches],
        "digits": [crc32(one.text.encode().translate(None, _NOT_DIGITS)) for one in dispatches],
        "entries": [packed[row] for row in range(len(dispatches))],
    }
    return pa.table(columns, _SCHEMA)


@dataclass(frozen=True)
class Profiles:
    """One language's profiles in some windows, as arrays, in order of window, `seen`, `published` and id."""

    language: str
    ids: list[str]  # by dispatch, like the next two
    topics: list[str]
    numbers: dict[str, Ints]  # the table's columns of numbers; times are in microseconds
    offsets: Ints  # dispatch i holds the entries offsets[i]:offsets[i + 1]
    entries: np.ndarray  # of TERM
    windows: Ints  # the offsets of their dispatches

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def holder(self) -> Ints:
        """By entry: its dispatch."""
        return owners_of(self.offsets)

    def by_window(self) -> Iterator["Profiles"]:
        for first, end in pairwise(self.windows.tolist()):
            offsets = self.offsets[first : end + 1]
            yield Profiles(
                self.language,
                self.ids[first:end],
                self.topics[first:end],
                {name: column[first:end] for name, column in self.numbers.items()},
                offsets - offsets[0],
                self.entries[offsets[0] : offsets[-1]],
                np.array([0, end - first]),
            )


def by_language(*tables: pa.Table) -> Iterator[Profiles]:
    """A table for each window, in order. `numbers["window"]` tells from which a dispatch is."""
    table = pa.concat_tables(tables).combine_chunks()
    table = table.append_column("window", [owners_of(offsets_of(np.array(list(map(len, tables)))))])
    table = table.sort_by([(name, "ascending") for name in ("language", "window", "seen", "published", "dispatch_id")])
    for language, rows in groupby(table["language"].to_pylist()):
        count = len(list(rows))
        own, table = table[:count], table[count:]
        packed = own["entries"].to_pylist()
        numbers = {name: own[name].to_numpy().astype(np.int64) for name in _NUMBERS}
        yield Profiles(
            language,
            ids=own["dispatch_id"].to_pylist(),
            topics=own["topic"].to_pylist(),
            numbers=numbers,
            offsets=offsets_of(np.array(list(map(len, packed))) // TERM.itemsize),
            entries=np.frombuffer(b"".join(packed), TERM),
            windows=run_starts(numbers["window"]),
        )
