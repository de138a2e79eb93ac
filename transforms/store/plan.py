"""Which windows to compute next, and what is still stale afterwards."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ...core.model import Window
from ...core.settings import Settings
from .. import files
from .carries import KEPT, carry_windows
from .layout import Store, window_name, window_named
from .stale import record_stale, replace_stale, stale_windows
from .summaries import summary_windows


class Plan(NamedTuple):
    windows: list[Window]  # to compute
    remembered: list[Window]  # whose saved carries those need
    deferred: list[Window]  # stale, but left for a later slice


def make_plan(store: Store, slice_bytes: int | None) -> Plan:
    """A slice of about so many bytes of archive; or, without a size, all that the stale windows can affect."""
    settings, stale = store.settings, stale_windows(store)
    horizon = store.horizon()
    live = sorted(stale.union(window for window in summary_windows(store) if window.end > horizon))
    kept = carry_windows(store, KEPT)
    timeline = sorted({*kept, *live})
    saved = {*kept, *carry_windows(store)}
    unsaved = stale
    while unsaved:
        unsaved = _predecessors(unsaved, timeline, settings) - saved - stale
        stale = stale | unsaved

    if slice_bytes is None:
        windows = live[live.index(min(stale)) :] if stale else []
    else:
        affected = sorted(stale | _followers(stale, live, settings))
        # A killed slice may have saved a changed carry, which the next run would take for unchanged.
        record_stale(store, "planned", affected)
        windows = list(_first_slice(affected, store.archive_days(), slice_bytes))
    plan = Plan(windows, sorted(_predecessors(windows, timeline, settings) - {*windows}), sorted(stale - {*windows}))
    files.write(_path(store), json.dumps([list(map(window_name, part)) for part in plan]).encode())
    return plan


def load_plan(store: Store) -> Plan:
    return Plan(*(list(map(window_named, part)) for part in json.loads(files.read(_path(store)) or "[[], [], []]")))


def finish_plan(store: Store, changed_carries: Collection[Window]) -> None:
    """The work stops where the carries come out as they were."""
    plan = load_plan(store)
    unsettled = _followers(changed_carries, summary_windows(store), store.settings)
    replace_stale(store, unsettled.union(plan.deferred).difference(plan.windows))


def days_of(window: Window, days: Sequence[date]) -> Sequence[date]:
    """Those of the sorted UTC days that the window overlaps."""
    last = (window.end - timedelta(microseconds=1)).date()
    return days[bisect_left(days, window.start.date()) : bisect_right(days, last)]


def _first_slice(windows: Sequence[Window], sizes: dict[date, int], slice_bytes: int) -> Iterator[Window]:
    days, counted, total = list(sizes), set[date](), 0
    for window in windows:
        added = {*days_of(window, days)} - counted
        if added and total >= slice_bytes:
            return
        counted |= added
        total += sum(sizes[day] for day in added)
        yield window


def _followers(windows: Iterable[Window], timeline: Sequence[Window], settings: Settings) -> set[Window]:
    found: set[Window] = set()
    at = 0
    for window in sorted(windows):
        at = max(at, bisect_right(timeline, window))
        while at < len(timeline) and settings.remembers(window, timeline[at]):
            found.add(timeline[at])
            at += 1
    return found


def _predecessors(windows: Iterable[Window], timeline: Sequence[Window], settings: Settings) -> set[Window]:
    found: set[Window] = set()
    at = len(timeline)
    for window in sorted(windows, reverse=True):
        at = min(at, bisect_left(timeline, window))
        while at and settings.remembers(timeline[at - 1], window):
            at -= 1
            found.add(timeline[at])
    return found


def _path(store: Store) -> str:
    return store.path("_plan.json")
