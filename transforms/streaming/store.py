"""Keeping a store up to date from a stream.

Every firing takes the store's lock and computes from the archive, never from what the stream carried. So a retry
changes nothing, an older result can't replace a newer one, and a new job goes on where the last one stopped.
"""

from collections.abc import Generator, Sequence
from datetime import UTC, datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ...core.model import UNDATED, ReadResult
from ...core.stages import run_stages
from ...core.windows import ALL_TIME
from ..io.store import Store, Tally, writing
from ..parts.metrics import counted
from ..parts.update import SLICE_BYTES, Update
from .timing import Accumulate, Timing, in_order


class StreamIntoStore(beam.PTransform[Any, Any]):
    """From `ReadResult`s to a `Tally` for each firing."""

    def __init__(self, store: Store, timing: Timing) -> None:
        super().__init__()
        self._store, self._timing = store, timing

    def expand(self, results: PCollection[Any]) -> Any:
        keyed = results | beam.Map(_for_the_writer, self._store).with_output_types(tuple[str, Any])
        return keyed | beam.ParDo(_Write(self._store, self._timing))


def _for_the_writer(arrival: ReadResult, store: Store) -> Any:
    ends = (store.settings.calendar.window_of(dispatch.published).end for dispatch in arrival.dispatches)
    return "", (min(ends, default=ALL_TIME.end), arrival)


class _Write(Accumulate):
    def __init__(self, store: Store, timing: Timing) -> None:
        super().__init__(timing)
        self._root = store.root

    def fire(
        self, key: str, carry: Any, arrivals: Sequence[Any], watermark: datetime
    ) -> Generator[Any, None, tuple[Any, datetime | None]]:
        with writing(self._root, {}, wait=True) as opened:
            writer = opened.with_todays_models()
            store, cutoff = writer.store, watermark - self._timing.lateness
            watermark = max(watermark, _closed_until(store))
            stages = Update(writer, datetime.now(UTC), 1, SLICE_BYTES, watermark, cutoff).stages()
            tallies = run_stages(stages, in_order(arrivals))["done"]
            while tallies[-1].counts["planned"] and store.stale_windows():
                tallies += run_stages(stages, [])["done"]
            closes = min((window.end for window in store.windows() if window.end > watermark), default=None)
        yield counted(Tally.total(tallies))
        return None, closes


def _closed_until(store: Store) -> datetime:
    """A replay, or a new job, has an earlier watermark, which must not open a window again."""
    markers = ((window, store.marker(window)) for window in reversed(store.windows()))
    return next((window.end for window, marker in markers if marker and marker.state == "closed"), UNDATED)
