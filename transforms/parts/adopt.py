"""Taking in a user's own rows: dispatches, dicts, or any rows with a dispatch's fields."""

import logging
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection
from apache_beam.transforms.window import GlobalWindows

from ...core.intake.identity import Entry, entries_of, identify
from ...core.intake.options import ReadOptions
from ...core.intake.records import adopt
from ...core.model import Dispatch, ReadResult, Reject
from ...core.settings import Settings
from ...core.topics import assign_topics
from ..io.store.fingerprints import shard_of
from .metrics import count
from .shuffle import GroupInParcels
from .steps import BULK, bulk_flat_map, bulk_map, spread

_LOG = logging.getLogger(__name__)
_BATCH = 2000


class AdoptRows(beam.PTransform[Any, Any]):
    """From rows to `ReadResult`s in the global window. `Reject`s among them are passed on."""

    def __init__(self, timezone: str, language: str | None, now: datetime | None) -> None:
        super().__init__()
        self._timezone, self._language, self._now = timezone, language, now

    def expand(self, rows: PCollection[Any]) -> Any:
        rows = rows | beam.WindowInto(GlobalWindows())
        now = self._now
        if rows.is_bounded:
            batches, now = rows | beam.BatchElements(_BATCH, _BATCH).with_output_types(BULK), now or datetime.now(UTC)
        else:
            # One by one, so that each keeps its timestamp, and is seen when it comes.
            batches = rows | "Singly" >> bulk_map(lambda row: [row])
        return batches | bulk_map(_adopt, self._timezone, self._language, now)


def _adopt(rows: Sequence[Any], timezone: str, language: str | None, now: datetime | None) -> Any:
    options = ReadOptions(now or datetime.now(UTC), timezone, language)
    result = adopt([row for row in rows if not isinstance(row, Reject)], options)
    count("rows_rejected", len(result.rejects))
    for reject in result.rejects[:1]:
        _LOG.warning("Rejected %d rows, such as one with this fault: %s", len(result.rejects), reject.detail)
    return result._replace(rejects=[*result.rejects, *(row for row in rows if isinstance(row, Reject))])


class IdentifyDispatches(beam.PTransform[Any, Any]):
    """From bounded `ReadResult`s to dispatches, each once and with its topic."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings

    def expand(self, results: PCollection[Any]) -> Any:
        return (
            results | bulk_flat_map(_key_by_shard) | GroupInParcels() | bulk_flat_map(spread(_identify, self._settings))
        )


def _key_by_shard(result: ReadResult) -> Iterator[Any]:
    return ((str(shard_of(entry)), [entry]) for entry in entries_of(result))


def _identify(_: str, entries: list[Entry], settings: Settings) -> list[Dispatch]:
    return assign_topics([dispatch for dispatch, _ in identify(entries)], settings.topics)
