"""Taking in a user's own rows: dispatches, dicts, or any rows with a dispatch's fields."""

import logging
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import apache_beam as beam

from ..core.intake.identity import Entry, entries_of, identify
from ..core.intake.options import ReadOptions
from ..core.intake.records import adopt
from ..core.model import Dispatch, Harvest, Reject
from ..core.settings import Settings
from ..core.topics import assign_topics
from .metrics import count
from .read import REJECTS
from .shuffle import GroupInParcels, spread
from .store.fingerprints import shard_of

_LOG = logging.getLogger(__name__)


def read_options(settings: Settings, language: str | None, now: datetime | None) -> ReadOptions:
    return ReadOptions(now or datetime.now(UTC), settings.timezone, language)


class AdoptRows(beam.PTransform):
    """From bounded rows to `Harvest`s. `Reject`s among them are passed on."""

    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self._options = options

    def expand(self, rows: beam.PCollection) -> beam.PCollection:
        batches = rows | beam.WindowInto(beam.window.GlobalWindows()) | beam.BatchElements(2000, 2000)
        return batches | beam.Map(adopt_rows, self._options)


def adopt_rows(rows: Any, options: ReadOptions) -> Harvest:
    harvest = adopt([row for row in rows if not isinstance(row, Reject)], options)
    count("entries_rejected", len(harvest.rejects))
    for reject in harvest.rejects[:1]:
        _LOG.warning("Rejected %d rows, such as one with this fault: %s", len(harvest.rejects), reject.detail)
    return harvest._replace(rejects=[*harvest.rejects, *(row for row in rows if isinstance(row, Reject))])


class IdentifyDispatches(beam.PTransform):
    """From `Harvest`s to `dispatches`, each once and with its topic, and `rejects`."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings

    def expand(self, harvests: beam.PCollection) -> Any:
        keyed = harvests | beam.FlatMap(_key_by_shard).with_outputs(REJECTS, main="entries")
        dispatches = keyed.entries | GroupInParcels() | beam.FlatMap(spread(_identify, self._settings))
        return {"dispatches": dispatches, REJECTS: keyed.rejects}


def _key_by_shard(harvest: Harvest) -> Iterator[Any]:
    for entry in entries_of(harvest):
        yield str(shard_of(entry)), [entry]
    for reject in harvest.rejects:
        yield beam.TaggedOutput(REJECTS, reject)


def _identify(_: str, entries: list[Entry], settings: Settings) -> list[Dispatch]:
    return assign_topics([dispatch for dispatch, _ in identify(entries)], settings.topics)
