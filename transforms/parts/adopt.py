"""Taking in a user's own rows: dispatches, dicts, any rows with a dispatch's fields, or messages that hold JSON."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Self

import apache_beam as beam
from apache_beam.pvalue import PCollection
from apache_beam.transforms.window import GlobalWindows

from ...core.intake.messages import record_in
from ...core.intake.options import ReadOptions
from ...core.intake.records import adopt
from ...core.model import ReadResult, Reject
from .arguments import checked_reading
from .metrics import count
from .outputs import unwindowed

_LOG = logging.getLogger(__name__)
_BATCH = 2000


class AdoptRows(beam.PTransform[Any, Any]):
    """From rows to `ReadResult`s in the global window. What `ReadFromFeeds` has read already is passed on."""

    def __init__(
        self, language: str | None, now: datetime | None, keep: Sequence[str], partition_by: str | None = None
    ) -> None:
        super().__init__()
        given = {"language": language, "now": now, "keep": keep}
        self._options, self._is_time_fixed = checked_reading(given), bool(now)
        if partition_by is not None:
            self._options = checked_reading(given | {"keep": (*self._options.keep, partition_by)})

    def in_zone(self, timezone: str) -> Self:
        """That of dates which name none. A store's is known only once the store is open."""
        self._options = replace(self._options, timezone=timezone)
        return self

    def expand(self, rows: PCollection[Any]) -> Any:
        # A stream's rows go one by one, so that each keeps its timestamp, and is seen when it comes.
        size, is_time_fixed = (_BATCH, True) if rows.is_bounded else (1, self._is_time_fixed)
        return unwindowed(rows) | beam.ParDo(_Adopt(size, self._options, is_time_fixed))


class _Adopt(beam.DoFn):
    def __init__(self, batch_size: int, options: ReadOptions, is_time_fixed: bool) -> None:
        self._batch_size, self._options, self._is_time_fixed = batch_size, options, is_time_fixed

    def start_bundle(self) -> None:
        self._rows: list[Any] = []

    def process(self, row: Any) -> Iterator[Any]:
        if isinstance(row, ReadResult):
            yield row
            return
        self._rows.append(record_in(row) if isinstance(row, bytes | None) else row)
        if len(self._rows) >= self._batch_size:
            yield self._adopted()

    def finish_bundle(self) -> Iterator[Any]:
        if self._rows:
            yield GlobalWindows.windowed_value(self._adopted())

    def _adopted(self) -> ReadResult:
        rows, self._rows = self._rows, []
        # A minute's rows count as one poll, and are placed in stories together.
        minute = datetime.now(UTC).replace(second=0, microsecond=0)
        options = self._options if self._is_time_fixed else replace(self._options, now=minute)
        result = adopt([row for row in rows if not isinstance(row, Reject)], options)
        count("rows_rejected", len(result.rejects))
        for reject in result.rejects[:1]:
            _LOG.warning("Rejected %d rows, such as one with this fault: %s", len(result.rejects), reject.detail)
        return result._replace(rejects=[*result.rejects, *(row for row in rows if isinstance(row, Reject))])
