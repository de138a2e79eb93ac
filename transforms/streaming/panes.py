"""A stream's summaries in Beam's own event-time windows and panes."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import apache_beam as beam
from apache_beam.coders.coders import IntervalWindowCoder
from apache_beam.pvalue import PCollection
from apache_beam.transforms.window import IntervalWindow, NonMergingWindowFn, TimestampedValue
from apache_beam.utils.timestamp import Timestamp
from apache_beam.utils.windowed_value import PaneInfo, PaneInfoTiming, WindowedValue

from ...core.model import Window
from ...core.settings import Settings
from ...core.streaming import Firing, Revision
from ..parts.outputs import typed
from ..rows import SummaryRow
from .timing import TICK, instant_of

_PANE_TIMINGS = {"early": PaneInfoTiming.EARLY, "on_time": PaneInfoTiming.ON_TIME, "late": PaneInfoTiming.LATE}


class CalendarWindows(NonMergingWindowFn):
    """Fixed windows can't follow a local clock, whose days are not all of one length."""

    def __init__(self, settings: Settings) -> None:
        self._calendar = settings.calendar

    def assign(self, context: Any) -> list[IntervalWindow]:
        return [_interval(self._calendar.window_of(instant_of(context.timestamp)))]

    def get_window_coder(self) -> IntervalWindowCoder:
        return IntervalWindowCoder()


class IntoPanes(beam.PTransform[Any, Any]):
    """From `Firing`s of summaries to `revisions`, and to the `summaries` in them."""

    def __init__(self, settings: Settings, lateness: timedelta) -> None:
        super().__init__()
        self._settings, self._lateness = settings, lateness

    def expand(self, firings: PCollection[Any]) -> Any:
        lateness = int(self._lateness.total_seconds())
        revisions = (
            firings
            | beam.FlatMap(_revisions)
            | beam.WindowInto(CalendarWindows(self._settings), allowed_lateness=lateness)
            | beam.FlatMap(_in_its_pane)
        )
        summaries = revisions | "Rows" >> beam.FlatMap(_rows)
        return {"summaries": typed(summaries, SummaryRow), "revisions": revisions}


def _revisions(firing: Firing) -> Iterator[Any]:
    for window, number, timing in firing.panes:
        rows = [row for row in firing.value or () if row.window_start == window.start]
        revision = Revision(window, firing.language, firing.revision, timing, rows, firing.partition)
        yield TimestampedValue((number - 1, revision), _last_instant(window))


def _rows(revision: Revision) -> Iterator[Any]:
    return (SummaryRow.of(summary, revision.partition) for summary in revision.summaries)


def _in_its_pane(numbered: tuple[int, Any]) -> Iterator[Any]:
    index, revision = numbered
    pane = PaneInfo(
        index == 0, False, _PANE_TIMINGS[revision.timing], index, -1 if revision.timing == "early" else index
    )
    yield WindowedValue(revision, _last_instant(revision.window), (_interval(revision.window),), pane)


def _interval(window: Window) -> IntervalWindow:
    return IntervalWindow(Timestamp.from_utc_datetime(window.start), Timestamp.from_utc_datetime(window.end))


def _last_instant(window: Window) -> Timestamp:
    return Timestamp.from_utc_datetime(window.end - TICK)
