"""`newsbeam run` as a transform."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ..core.errors import UsageError
from ..core.intake.dates import parse_instant
from ..core.settings import Settings
from ..core.stages import Message, Stage
from .io import files
from .io.store import Tally, Writer, writing
from .parts.adopt import AdoptRows
from .parts.crew import Crew
from .parts.metrics import counted
from .parts.stages import RunStages, RunStagesHere
from .parts.storage import follow_options
from .parts.update import SLICE_BYTES, Update
from .sentences import DEFAULT_SHARDS, checked_shards
from .streaming.store import StreamIntoStore
from .streaming.timing import EARLY, LATENESS, Timing, require_windows

_CLAIMED: WeakKeyDictionary[beam.Pipeline, set[str]] = WeakKeyDictionary()


@beam.typehints.with_output_types(Tally)
class UpdateStore(beam.PTransform[Any, Any]):
    """Archives dispatch-shaped rows, then computes the windows that this changes. Gives a `Tally` of it.

    Keywords are those of `Settings`. Omitted ones take the store's, and a different one is refused.
    The command hands in the `Writer` of a store that it has locked. On the local engine it adds a `crew`, which does
    the first slice of what is stale, and leaves the rest to a next call.
    """

    def __init__(
        self,
        store: str | os.PathLike[str] | Writer,
        settings: Settings | None = None,
        *,
        language: str | None = None,
        now: datetime | None = None,
        keep: Sequence[str] = (),
        shards: int = DEFAULT_SHARDS,
        crew: Crew | None = None,
        early: str = EARLY,
        allowed_lateness: str = LATENESS,
        **named: Any,
    ) -> None:
        super().__init__()
        Settings.of(settings, **named)
        self._writer = store if isinstance(store, Writer) else None
        self._root = store.store.root if isinstance(store, Writer) else files.absolute(store)
        self._given = {**(asdict(settings) if settings else {}), **named}
        self._adopt, self._now = AdoptRows(language, now, keep), parse_instant(now) if now else None
        self._shards, self._crew = checked_shards(shards), crew
        self._timing = Timing.of(early, allowed_lateness)

    def expand(self, rows: PCollection[Any]) -> Any:
        follow_options(rows.pipeline)
        return self._update(rows) if rows.is_bounded else self._stream(rows)

    def _update(self, rows: PCollection[Any]) -> Any:
        if self._root in (claimed := _CLAIMED.setdefault(rows.pipeline, set())):
            raise UsageError(f"this pipeline already updates {self._root}: flatten the rows into one UpdateStore")
        claimed.add(self._root)
        writer, now = self._writer or Writer.for_pipeline(self._root, self._given), self._now or datetime.now(UTC)
        results = rows | self._adopt.in_zone(writer.store.settings.timezone)
        if crew := self._crew:
            update = Update(writer, now, self._shards, SLICE_BYTES, legs=crew.legs)
            return results | RunStagesHere(update.stages(), crew)
        stages = Update(writer, now, self._shards).stages()
        if self._writer:
            return results | RunStages(stages)
        guarded = [stage._replace(step=partial(_holding_the_store, writer, stage)) for stage in stages]
        return results | RunStages(guarded) | beam.Map(_release, writer)

    def _stream(self, rows: PCollection[Any]) -> Any:
        require_windows(Settings(**self._given))
        with writing(self._root, self._given) as writer:
            require_windows(writer.store.settings)
        results = rows | self._adopt.in_zone(writer.store.settings.timezone)
        return results | StreamIntoStore(writer.store, self._timing)


def _holding_the_store(writer: Writer, stage: Stage, key: str, values: list[Any]) -> Iterator[Message]:
    """From the first stage that writes, until one fails."""
    try:
        if stage.name == "recognise":
            writer.begin()
        yield from stage.step(key, values)
    except BaseException:
        with suppress(OSError):
            writer.lease.lapse()
        raise


def _release(tally: Tally, writer: Writer) -> Tally:
    writer.lease.release()
    return counted(tally)
