"""Computing a store's stale windows again from its archive."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ...core.model import Dispatch, Summary, Told, Window
from ...core.stories import Trace
from ...core.windows import Calendar
from ..io.store.archive import read_dispatches
from ..io.store.carries import Carry, load_carry, save_carry
from ..io.store.layout import Store, window_name, window_named
from ..io.store.lock import Lease
from ..io.store.plan import days_of, finish_plan, load_plan, plan_slice
from ..io.store.summaries import write_summaries
from ..io.store.tally import Tally
from ..sentences import OrderSentences
from ..stories import FindStories
from ..summarize import choose_sentences
from .metrics import count
from .shuffle import GroupInParcels, WhenAllDone
from .steps import bulk_flat_map, bulk_map, spread


class RefreshWindows(beam.PTransform[Any, Any]):
    """From one element, which starts it, to one `Tally`, when the windows of `plan_slice` are replaced.

    The store must come from `adopt_model`.
    """

    def __init__(self, store: Store, lease: Lease, now: datetime, shards: int, slice_bytes: int | None = None) -> None:
        super().__init__()
        self._store, self._lease, self._now = store, lease, now
        self._shards, self._slice_bytes = shards, slice_bytes

    def expand(self, start: PCollection[Any]) -> Any:
        store, settings = self._store, self._store.settings
        days = start | bulk_flat_map(_plan, store, self._lease, self._slice_bytes) | "ByDay" >> GroupInParcels()
        found = days | bulk_flat_map(spread(read_windows, store)) | FindStories(settings, partial(recall_traces, store))
        selections = choose_sentences(found["stories"], settings, self._shards, partial(recall_told, store))
        parts = (
            # A window that has lost its last dispatch gets nothing else, and must still be cleared.
            days | bulk_flat_map(spread(_key_planned)),
            found["traces"] | bulk_map(_key_trace),
            selections | bulk_flat_map(spread(_key_told)),
            selections | OrderSentences(settings) | bulk_map(_key_summary, settings.calendar),
        )
        return (
            parts
            | "ByWindow" >> GroupInParcels()
            | bulk_map(spread(_write_window, store, self._lease, self._now))
            | WhenAllDone()
            | bulk_map(_finish, store, self._lease)
        )


def _plan(_: Any, store: Store, lease: Lease, slice_bytes: int | None) -> Iterator[Any]:
    lease.renew()
    days = list(store.archive_days())
    for window in plan_slice(store, slice_bytes).windows:
        for day in days_of(window, days) or [window.start.date()]:
            yield str(day), [window]


def read_windows(day: str, windows: list[Window], store: Store) -> list[Dispatch]:
    planned, window_of, horizon = set(windows), store.settings.calendar.window_of, store.horizon()
    archived = read_dispatches(store, date.fromisoformat(day))
    return [one for one in archived if window_of(one.published) in planned and one.published >= horizon]


def recall_traces(store: Store) -> list[Trace]:
    saved = ((window, load_carry(store, window).trace) for window in load_plan(store).remembered)
    return [Trace.from_bytes(window, data) for window, data in saved if data is not None]


def recall_told(store: Store) -> list[Told]:
    return [told for window in load_plan(store).remembered for told in load_carry(store, window).told]


def _key_planned(_: str, windows: list[Window]) -> Any:
    return [(window_name(window), []) for window in windows]


def _key_trace(trace: Trace) -> Any:
    return window_name(trace.window), [trace.to_bytes()]


def _key_told(said: list[Told], _: object) -> Iterator[Any]:
    windows = defaultdict(list)
    for told in said:
        windows[told.window].append(told)
    return ((window_name(window), told) for window, told in windows.items())


def _key_summary(row: Summary, calendar: Calendar) -> tuple[str, list[Summary]]:
    return window_name(calendar.window_of(row.window_start)), [row]


def _write_window(
    name: str, parts: list[Summary | Told | bytes], store: Store, lease: Lease, now: datetime
) -> tuple[Tally, list[Window]]:
    lease.renew()
    window = window_named(name)
    rows = [part for part in parts if isinstance(part, Summary)]
    trace = next((part for part in parts if isinstance(part, bytes)), None)
    return replace_window(store, window, rows, Carry(trace, [part for part in parts if isinstance(part, Told)]), now)


def replace_window(
    store: Store, window: Window, rows: list[Summary], carry: Carry, now: datetime
) -> tuple[Tally, list[Window]]:
    """Also returns the window, in a list, if its carry changed."""
    carry_changed = save_carry(store, window, carry)
    tally = Tally()
    if write_summaries(store, window, rows, now, store.model):
        count("windows_rewritten")
        tally = Tally(Counter(stories=len(rows)), rewritten=[window_name(window)])
    return tally, [window] if carry_changed else []


def _finish(results: Any, store: Store, lease: Lease) -> Any:
    lease.renew()
    finish_plan(store, [window for _, changed in results for window in changed])
    return Tally.total(tally for tally, _ in results)
