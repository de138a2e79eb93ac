"""Taking in a user's own rows: dispatches, dicts, or any rows with a dispatch's fields."""

import logging
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection
from apache_beam.transforms.window import GlobalWindows

from ...core.intake.options import ReadOptions
from ...core.intake.records import adopt
from ...core.model import ReadResult, Reject
from ..streaming.polling import Round
from .metrics import count

_LOG = logging.getLogger(__name__)
_BATCH = 2000


class AdoptRows(beam.PTransform[Any, Any]):
    """From rows to `ReadResult`s in the global window. What `ReadFromFeeds` has read already is passed on."""

    def __init__(self, timezone: str, language: str | None, now: datetime | None) -> None:
        super().__init__()
        self._timezone, self._language, self._now = timezone, language, now

    def expand(self, rows: PCollection[Any]) -> Any:
        # A stream's rows go one by one, so that each keeps its timestamp, and is seen when it comes.
        size, now = (_BATCH, self._now or datetime.now(UTC)) if rows.is_bounded else (1, self._now)
        unwindowed = rows if rows.windowing.is_default() else rows | beam.WindowInto(GlobalWindows())
        return unwindowed | beam.ParDo(_Adopt(size, self._timezone, self._language, now))


class _Adopt(beam.DoFn):
    def __init__(self, batch_size: int, timezone: str, language: str | None, now: datetime | None) -> None:
        self._batch_size, self._timezone, self._language, self._now = batch_size, timezone, language, now

    def start_bundle(self) -> None:
        self._rows: list[Any] = []

    def process(self, row: Any) -> Iterator[Any]:
        if isinstance(row, ReadResult | Round):
            yield row
            return
        self._rows.append(row)
        if len(self._rows) >= self._batch_size:
            yield self._adopted()

    def finish_bundle(self) -> Iterator[Any]:
        if self._rows:
            yield GlobalWindows.windowed_value(self._adopted())

    def _adopted(self) -> ReadResult:
        rows, self._rows = self._rows, []
        options = ReadOptions(self._now or datetime.now(UTC), self._timezone, self._language)
        result = adopt([row for row in rows if not isinstance(row, Reject)], options)
        count("rows_rejected", len(result.rejects))
        for reject in result.rejects[:1]:
            _LOG.warning("Rejected %d rows, such as one with this fault: %s", len(result.rejects), reject.detail)
        return result._replace(rejects=[*result.rejects, *(row for row in rows if isinstance(row, Reject))])
