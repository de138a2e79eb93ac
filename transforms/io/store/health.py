"""Checking the tables against each other and against the markers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache

from ....core.model import Failure, Window
from .forgotten import Forgotten
from .lock import is_being_written
from .queries import Store, days_of
from .tables import DISPATCHES, DamageError, among, count_rows, read_table


def problems(store: Store) -> list[str]:
    """What someone should look at. Windows that wait are none while a writer is at work."""
    was_written, behind = is_being_written(store.root), windows_behind(store)
    waiting = behind | store.stale_windows()
    damaged = damaged_windows(store, waiting)
    found = [": ".join(failure) for failure in dict.fromkeys(damaged.values())]
    found += _unreadable(store)
    waiting -= damaged.keys()
    if (waiting or Forgotten.of(store).is_pending) and not was_written and not is_being_written(store.root):
        what = (
            f"{len(waiting):,} windows' summaries are missing or behind the archive"
            if waiting
            else "`forget` broke off"
        )
        found.append(f"{what}: run `newsbeam run --output {store.root}`")
    return found


def windows_behind(store: Store) -> set[Window]:
    """Those whose archive, summaries and marker don't count the same. It reads a little of every file."""
    horizon, window_of, archived = store.horizon(), store.settings.calendar.window_of, Counter[Window]()
    for day in store.days():
        try:
            instants = store.dispatch_table(day, ["published"])["published"].to_pylist()
        except DamageError:
            # Its windows then lack their dispatches. One that has no summaries yet is stale.
            continue
        archived.update(window_of(instant) for instant in instants if instant >= horizon)
    behind = set()
    for window in {*archived, *store.windows(), *store.marked_windows()}:
        counted = None
        with suppress(DamageError):
            counted = count_rows(store.summaries_path(window)), archived[window]
        marker = store.marker(window)
        if window.end > horizon and (marker is None or counted != (marker.stories, marker.dispatches)):
            behind.add(window)
    return behind


def damaged_windows(store: Store, windows: Iterable[Window]) -> dict[Window, Failure]:
    """Those that must not be computed, since the archive has lost dispatches of which only their summaries tell."""
    days, forgotten, summarized = list(store.days()), Forgotten.of(store).ids, set(store.windows())

    @cache
    def ids_in(day: date, table: str) -> frozenset[str]:
        return frozenset(read_table(store.day_path(day, table), DISPATCHES, ["dispatch_id"])["dispatch_id"].to_pylist())

    damaged = {}
    for window in windows:
        try:
            archived = [ids_in(day, "dispatches") for day in days_of(window, days)]
        except DamageError as error:
            damaged[window] = Failure(error.path, "it is damaged: read that day's sources again")
            continue
        if window not in summarized:
            continue
        with suppress(DamageError):  # summaries that can't be read have nothing to lose
            sources = store.source_table(window).select(["dispatch_id", "published"])
            gone = set(sources["dispatch_id"].to_pylist()).difference(forgotten, *archived)
            day_of = {
                row["dispatch_id"]: row["published"].date() for row in sources.filter(among(sources, gone)).to_pylist()
            }
            # A mended date has moved it to another day.
            if lost := sorted(day for name, day in day_of.items() if name not in ids_in(day, "versions")):
                damaged[window] = Failure(
                    store.day_path(lost[0]),
                    f"it lacks {len(lost):,} dispatches, so their window is not summarized again: read their sources "
                    f"again, or delete {store.summaries_path(window)} to give them up",
                )
    return damaged


def _unreadable(store: Store) -> Iterator[str]:
    """The files that no run can make again."""
    horizon = store.horizon()
    frozen = [window for window in store.marked_windows() if window.end <= horizon]
    for window in set(frozen).difference(store.windows()):
        yield f"{store.summaries_path(window)} is missing, and its dispatches were pruned: restore it from a backup"
    versions = (store.day_path(day, "versions") for day in store.days("versions"))
    for path in (store.rejects_path, *versions, *map(store.find_summaries, frozen)):
        try:
            count_rows(path)
        except DamageError as error:
            yield str(error)
