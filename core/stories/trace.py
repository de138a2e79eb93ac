"""What later windows remember of one: the carry of linking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from operator import attrgetter

import numpy as np
import pyarrow as pa

from ..arrays import Ints
from ..model import Window
from .members import Members

TRICKLE = 0.02  # of a window's dispatches; more that come late are a backfill
_TEXTS = ("ids", "story_ids", "event_ids", "topics")
_LANGUAGE = pa.struct(
    {"language": pa.string(), "rows": pa.large_binary(), "entries": pa.list_(pa.large_binary())}
    | dict.fromkeys(_TEXTS, pa.list_(pa.string()))
)


@dataclass(frozen=True)
class Placed:
    """Dispatches of one language, earliest window first, and where they were placed."""

    members: Members
    ids: Sequence[str]  # by member, like the rest
    story_ids: Sequence[str]
    event_ids: Sequence[str]
    topics: Sequence[str]  # empty unless topics are the stories

    @classmethod
    def stack(cls, parts: Sequence["Placed"]) -> "Placed":
        texts = {name: list(chain.from_iterable(map(attrgetter(name), parts))) for name in _TEXTS}
        return cls(Members.stack([part.members for part in parts]), **texts)

    def first(self, count: int) -> "Placed":
        return Placed(self.members[:count], **{name: getattr(self, name)[:count] for name in _TEXTS})

    def with_events(self, events: Mapping[str, str]) -> "Placed":
        """`events` has the new event ids, by story."""
        return replace(self, event_ids=list(map(events.get, self.story_ids, self.event_ids)))

    @cached_property
    def stories(self) -> Ints:
        """By member: the first member of its story."""
        return first_rows(self.story_ids)


@dataclass(frozen=True, eq=False)
class Trace:
    """It tells of its own window only, so that a change fades once its window is forgotten."""

    window: Window
    languages: Mapping[str, Placed]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trace) and (self.window, self.to_bytes()) == (other.window, other.to_bytes())

    @cached_property
    def seen(self) -> Ints:
        """When its dispatches were, in microseconds, ascending."""
        return np.sort(np.concatenate([placed.members.rows["seen"] for placed in self.languages.values()]))

    @cached_property
    def trickle(self) -> range:
        """The instants at which just a trickle of its dispatches was still to come."""
        return range(self.seen[-1 - int(TRICKLE * len(self.seen))], self.seen[-1])

    def known_at(self, instant: int) -> "Trace":
        """Without a trickle that came after the instant."""
        if instant not in self.trickle:
            return self
        counts = {name: int((one.members.rows["seen"] <= instant).sum()) for name, one in self.languages.items()}
        return Trace(self.window, {name: self.languages[name].first(count) for name, count in counts.items() if count})

    def with_events(self, events: Mapping[str, str]) -> "Trace":
        return Trace(self.window, {language: one.with_events(events) for language, one in self.languages.items()})

    def to_bytes(self) -> bytes:
        """An Arrow batch, with a row for each language."""
        rows = [
            (name, *one.members.to_bytes(), *attrgetter(*_TEXTS)(one)) for name, one in sorted(self.languages.items())
        ]
        return bytes(pa.RecordBatch.from_struct_array(pa.array(rows, _LANGUAGE)).serialize())

    @classmethod
    def from_bytes(cls, window: Window, data: bytes) -> "Trace":
        rows = pa.ipc.read_record_batch(data, pa.schema(_LANGUAGE)).to_pylist()
        languages = {
            row.pop("language"): Placed(Members.from_bytes(row.pop("rows"), row.pop("entries")), **row) for row in rows
        }
        return cls(window, languages)


def first_rows(names: Sequence[str]) -> Ints:
    """For each name, where it first stands."""
    first: dict[str, int] = {}
    return np.fromiter(map(first.setdefault, names, range(len(names))), int, len(names))


def past_of(carry: Sequence[Trace], language: str) -> Placed:
    return Placed.stack([trace.languages[language] for trace in carry if language in trace.languages])
