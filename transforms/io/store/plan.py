"""Which windows to compute next, and what is still stale afterwards."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from ....core.model import Failure, Window
from ....core.settings import Settings
from .carries import KEPT, carry_windows
from .health import damaged_windows
from .layout import window_name, window_named
from .queries import Store, days_of
from .stale import record_stale, replace_stale
from .tables import count_rows

# In memory, a dispatch costs as much as this many more bytes of archive would.
_BYTES_PER_DISPATCH = 600
# Starting a pipeline takes about as long as computing so much archive.
_BYTES_OF_A_ROUND = 300_000


class Plan(NamedTuple):
    windows: list[Window]  # to compute
    remembered: list[Window]  # whose saved carries those need
    deferred: list[Window]  # stale, but left for a later slice


def make_plan(store: Store, slice_bytes: int | None, cutoff: datetime) -> tuple[Plan, list[Failure]]:
    """About so many bytes of archive; or, without a size, all that the stale windows can affect.

    Stale windows that ended before the cutoff stay so, unless they have summaries and no carry: their stories would
    go on under new ids. Damaged ones stay stale too, and are returned.
    """
    horizon, stale, settings = store.horizon(), store.stale_windows(), store.settings
    # A pruning that was killed leaves some carries for windows that it never froze.
    frozen = {window for window in carry_windows(store, KEPT) if window.end <= horizon}
    summarized = {window for window in store.windows() if window.end > horizon}
    saved = frozen.union(carry_windows(store))
    due = unsaved = {one for one in stale if one.end > cutoff or (one in summarized and one not in saved)}
    timeline = sorted(due | frozen | summarized)
    while unsaved:
        unsaved = _predecessors(unsaved, timeline, settings) - saved - due
        due = due | unsaved
    damaged = damaged_windows(store, due)
    due = due - damaged.keys()
    if slice_bytes is None:
        affected = timeline[timeline.index(min(due)) :] if due else []
    else:
        affected = sorted(due | _if_small(store, _followers(due, timeline, settings) - due))
    damaged |= damaged_windows(store, (one for one in set(affected) - due - damaged.keys() if one.end > horizon))
    windows = [window for window in affected if window.end > horizon and window not in damaged]
    windows = windows if slice_bytes is None else list(_first_slice(store, windows, slice_bytes))
    # A killed run may save a changed carry, which the next would take for unchanged; so followers are marked now.
    record_stale(store, "planned", _followers(windows, timeline, settings).union(windows, due))
    remembered = _predecessors(windows, timeline, settings).difference(windows) & saved
    plan = Plan(windows, sorted(remembered), sorted((stale | due | damaged.keys()).difference(windows)))
    store.note("plan").write([list(map(window_name, part)) for part in plan])
    return plan, list(damaged.values())


def load_plan(store: Store) -> Plan:
    return store.note("plan").read(
        lambda saved: Plan(*(list(map(window_named, one)) for one in saved)), Plan([], [], [])
    )


def finish_plan(store: Store, changed: Collection[Window], is_reached: Callable[[Window], bool]) -> None:
    plan = load_plan(store)
    doubtful = _followers(changed, store.windows(), store.settings).difference(plan.windows, plan.deferred)
    replace_stale(store, {*plan.deferred, *filter(is_reached, doubtful)})


def with_followers(store: Store, windows: Collection[Window]) -> set[Window]:
    return _followers(windows, store.windows(), store.settings).union(windows)


def _if_small(store: Store, windows: set[Window]) -> set[Window]:
    """A change seldom reaches the windows that follow, so they wait to be asked, unless a second round costs more."""
    sizes = store.days()
    days = list(sizes)
    overlapped = {day for window in windows for day in days_of(window, days)}
    return windows if sum(map(sizes.__getitem__, overlapped)) <= _BYTES_OF_A_ROUND else set()


def _first_slice(store: Store, windows: Sequence[Window], slice_bytes: int) -> Iterator[Window]:
    sizes = store.days()
    days, counted, total = list(sizes), set[date](), 0
    for window in windows:
        added = {*days_of(window, days)} - counted
        if (added or not slice_bytes) and total >= slice_bytes:
            return
        counted |= added
        total += sum(sizes[day] + _BYTES_PER_DISPATCH * count_rows(store.day_path(day)) for day in added)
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
