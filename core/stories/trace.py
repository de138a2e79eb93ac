"""What later windows remember of one: the carry of linking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pyarrow as pa

from ..arrays import Ints
from ..model import Window
from .members import Members

_TEXTS = pa.list_(pa.string())
_LANGUAGE = pa.struct(
    {"language": pa.string(), "rows": pa.large_binary(), "entries": pa.large_binary()}
    | dict.fromkeys(("story_ids", "event_ids", "topics"), _TEXTS)
)


@dataclass(frozen=True)
class Placed:
    """Dispatches of one language, earliest window first, and where they were placed."""

    members: Members
    story_ids: Sequence[str]  # by member, like the rest
    event_ids: Sequence[str]
    topics: Sequence[str]  # empty unless topics are the stories

    @classmethod
    def stack(cls, parts: Sequence["Placed"]) -> "Placed":
        return cls(
            Members.stack([part.members for part in parts]),
            story_ids=list(chain.from_iterable(part.story_ids for part in parts)),
            event_ids=list(chain.from_iterable(part.event_ids for part in parts)),
            topics=list(chain.from_iterable(part.topics for part in parts)),
        )

    @cached_property
    def stories(self) -> Ints:
        """By member: the first member of its story."""
        first: dict[str, int] = {}
        return np.fromiter(map(first.setdefault, self.story_ids, range(len(self.members))), int, len(self.members))


@dataclass(frozen=True, eq=False)
class Trace:
    """It tells of its own window only, so that a change fades once its window is forgotten."""

    window: Window
    languages: Mapping[str, Placed]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trace) and (self.window, self.to_bytes()) == (other.window, other.to_bytes())

    def to_bytes(self) -> bytes:
        """A compressed Arrow stream, with a row for each language."""
        rows = [
            (name, one.members.rows.tobytes(), one.members.entries.tobytes(), one.story_ids, one.event_ids, one.topics)
            for name, one in sorted(self.languages.items())
        ]
        batch = pa.RecordBatch.from_struct_array(pa.array(rows, _LANGUAGE))
        sink = pa.BufferOutputStream()
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with pa.ipc.new_stream(sink, batch.schema, options=options) as writer:
            writer.write_batch(batch)
        return bytes(sink.getvalue())

    @classmethod
    def from_bytes(cls, window: Window, data: bytes) -> "Trace":
        rows = pa.ipc.open_stream(data).read_all().to_pylist()
        languages = {
            row.pop("language"): Placed(Members.from_bytes(row.pop("rows"), row.pop("entries")), **row) for row in rows
        }
        return cls(window, languages)


def past_of(carry: Sequence[Trace], language: str) -> Placed:
    return Placed.stack([trace.languages[language] for trace in carry if language in trace.languages])
