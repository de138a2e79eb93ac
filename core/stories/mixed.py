"""Linking over all the languages of a window. Each story is an event of its own, and each member belongs fully."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model import Dispatch, Window
from ..settings import Settings
from . import linking, profiles, trace
from .vectors import means

_PARTS = pa.schema([("language", pa.string()), ("data", pa.large_binary())])


class Placement(NamedTuple):
    dispatch_id: str
    story_id: str
    is_update: bool
    duplicate_of: str | None
    event_id: str
    belonging: float


@dataclass(frozen=True)
class Trace:
    window: Window
    parts: Mapping[str, trace.Trace]  # by language

    def to_bytes(self) -> bytes:
        rows = [(language, self.parts[language].to_bytes()) for language in sorted(self.parts)]
        return bytes(pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(_PARTS))).serialize())

    @classmethod
    def from_bytes(cls, window: Window, data: bytes) -> "Trace":
        rows = pa.ipc.read_record_batch(data, _PARTS).to_pylist()
        return cls(window, {row["language"]: trace.Trace.from_bytes(window, row["data"]) for row in rows})


def profile(dispatches: Sequence[Dispatch], settings: Settings) -> pa.Table:
    languages = sorted({one.language for one in dispatches}) or [""]
    rows = [[row for row, one in enumerate(dispatches) if one.language == language] for language in languages]
    tables = [profiles.profile([dispatches[row] for row in own], settings) for own in rows]
    return pa.concat_tables(tables).take(np.argsort(np.concatenate(rows)))


def link(
    carry: Sequence[Trace], window: Window, profiles: pa.Table, settings: Settings
) -> tuple[list[Trace], list[Placement]]:
    carry = [one for one in carry if settings.remembers(one.window, window)]
    parts, placements = {}, []
    for language, earlier, own in _by_language(carry, profiles):
        (*_, parts[language]), placed = linking.link(earlier, window, own, settings)
        placements += [Placement(*one, one.story_id, 1.0) for one in placed]
    return [*carry, Trace(window, parts)], placements


def remember(
    carry: Sequence[Trace],
    window: Window,
    profiles: pa.Table,
    story_ids: Mapping[str, str],
    event_ids: Mapping[str, str],
    settings: Settings,
) -> Trace:
    carry = [one for one in carry if settings.remembers(one.window, window)]
    parts = {}
    for language, earlier, own in _by_language(carry, profiles):
        rows = linking.Profiles.from_table(own)  # type: ignore[attr-defined]
        vectors, frequencies = linking.vectorise(rows, earlier)
        stories, first, groups = np.unique([story_ids[one] for one in rows.ids], return_index=True, return_inverse=True)
        topics = [rows.topics[row] for row in first] if settings.group_by == "topic" else []
        parts[language] = trace.Trace(window, stories.tolist(), topics, means(vectors, groups), frequencies)
    return Trace(window, parts)


def _by_language(carry: Sequence[Trace], table: pa.Table) -> Iterator[tuple[str, list[trace.Trace], pa.Table]]:
    for language in sorted(table["language"].unique().to_pylist()):
        earlier = [one.parts[language] for one in carry if language in one.parts]
        yield language, earlier, table.filter(pc.equal(table["language"], language))
