"""Which windows to compute next, and what is still stale afterwards."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ....core.model import Window
from ....core.settings import Settings
from .. import files
from .archive import count_day
from .carries import KEPT, carry_windows
from .layout import Store, window_name, window_named
from .stale import record_stale, replace_stale, stale_windows
from .summaries import summary_windows

# In memory, a dispatch costs as much as this many more bytes of archive would.
_BYTES_PER_DISPATCH = 600


class Plan(NamedTuple):
    windows: list[Window]  # to compute
    remembered: list[Window]  # whose saved carries those need
    deferred: list[Window]  # stale, but left for a later slice


def plan_slice(store: Store, slice_bytes: int | None) -> Plan:
    """About so many bytes of archive; or, without a size, all that the stale windows can affect."""
    stale = unsaved = stale_windows(store)
    timeline, saved = _timeline(store, stale), _saved(store)
    while unsaved:
        unsaved = _predecessors(unsaved, timeline, store.settings) - saved - stale
        stale = stale | unsaved
    if slice_bytes is None:
        return _save_plan(store, timeline[timeline.index(min(stale)) :] if stale else [], stale, timeline)
    affected = sorted(stale | _followers(stale, timeline, store.settings))
    return _save_plan(store, list(_first_slice(store, affected, slice_bytes)), stale, timeline)


def plan_since(store: Store, cutoff: datetime) -> Plan:
    """All that can be affected by the stale windows that end after the cutoff. The others stay stale.

    A window that has summaries and no carry is computed however old it is, or its stories would go on under new ids.
    """
    stale, saved = stale_windows(store), _saved(store)
    timeline = _timeline(store, stale)
    forgotten = set(summary_windows(store)).intersection(timeline) - saved
    recent = forgotten.union(window for window in stale if window.end > cutoff)
    windows = timeline[timeline.index(min(recent)) :] if recent else []
    unsaved = _predecessors(windows, timeline, store.settings) - saved
    return _save_plan(store, windows, stale | unsaved, [one for one in timeline if one not in unsaved])


def _save_plan(store: Store, windows: list[Window], stale: set[Window], timeline: Sequence[Window]) -> Plan:
    horizon = store.horizon()
    windows = [window for window in windows if window.end > horizon]
    # A killed run may save a changed carry, which the next would take for unchanged; so followers are marked now.
    record_stale(store, "planned", _followers(windows, timeline, store.settings).union(windows, stale))
    remembered = _predecessors(windows, timeline, store.settings).difference(windows)
    plan = Plan(windows, sorted(remembered), sorted(stale.difference(windows)))
    files.write(_path(store), json.dumps([list(map(window_name, part)) for part in plan]).encode())
    return plan


def _timeline(store: Store, stale: set[Window]) -> list[Window]:
    horizon = store.horizon()
    return sorted(stale.union(_kept(store), (one for one in summary_windows(store) if one.end > horizon)))


def _saved(store: Store) -> set[Window]:
    return {*_kept(store), *carry_windows(store)}


def _kept(store: Store) -> list[Window]:
    """A pruning that was killed leaves some for windows that it never froze."""
    horizon = store.horizon()
    return [window for window in carry_windows(store, KEPT) if window.end <= horizon]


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


def _first_slice(store: Store, windows: Sequence[Window], slice_bytes: int) -> Iterator[Window]:
    sizes = store.archive_days()
    days, counted, total = list(sizes), set[date](), 0
    for window in windows:
        added = {*days_of(window, days)} - counted
        if added and total >= slice_bytes:
            return
        counted |= added
        total += sum(sizes[day] + _BYTES_PER_DISPATCH * count_day(store, day) for day in added)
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
