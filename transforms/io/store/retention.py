"""Pruning: old dispatches go, and the summaries made from them are frozen, or go too."""

from datetime import datetime, timedelta
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ....core.errors import NewsbeamError, UsageError
from .. import files
from .archive import write_day
from .carries import CACHE, KEPT, carry_files, carry_path
from .lock import locked
from .migration import migrate
from .queries import Store
from .settle import is_being_rebuilt
from .stale import record_stale
from .summaries import delete_summaries
from .tables import INSTANT, REJECTS, read_table, write_table


class Pruned(NamedTuple):
    horizon: datetime
    dispatches: int
    rejects: int
    summaries: int


def prune(
    root: str, now: datetime, keep_dispatches: timedelta, keep_summaries: timedelta | None, dry_run: bool, wait: bool
) -> Pruned:
    """Whole windows go or stay."""
    with locked(root, wait):
        return _prune(Store.open(root), now, keep_dispatches, keep_summaries, dry_run)


def _prune(
    store: Store, now: datetime, keep_dispatches: timedelta, keep_summaries: timedelta | None, dry_run: bool
) -> Pruned:
    if store.settings.window == "all":
        raise UsageError(f"{store.root} has one window for all time, so no part of it can be pruned")
    if keep_summaries is not None and keep_summaries < keep_dispatches:
        raise UsageError("--keep-summaries must be at least --keep-dispatches: every dispatch is listed in a summary")
    window_of = store.settings.calendar.window_of
    # Never past the newest window, or a mistyped --now would shut out the news to come.
    newest = max((window.end for window in store.windows()), default=store.horizon())
    horizon = max(store.horizon(), min(window_of(now - keep_dispatches).start, newest))
    if is_being_rebuilt(store) or any(window.end <= horizon for window in store.stale_windows()):
        raise NewsbeamError(f"{store.root} has windows to summarize first: run `newsbeam run --output {store.root}`")
    if not dry_run:
        _freeze(migrate(store), horizon)

    dispatches = 0
    for day in (day for day in store.days() if day <= horizon.date()):
        archived = store.dispatch_table(day)
        kept = _since(archived, "published", horizon)
        dispatches += len(archived) - len(kept)
        if len(kept) < len(archived) and not dry_run:
            write_day(store, day, kept)

    rejects = read_table(store.rejects_path, REJECTS)
    kept = _since(rejects, "seen", horizon)
    if len(kept) < len(rejects) and not dry_run:
        write_table(store.rejects_path, kept)

    summaries = 0
    for window in store.windows():
        if keep_summaries is not None and window.end <= min(now - keep_summaries, horizon):
            summaries += len(store.summary_table(window, ["story_id"]))
            if not dry_run:
                delete_summaries(store, window)
    return Pruned(horizon, dispatches, len(rejects) - len(kept), summaries)


def _freeze(store: Store, horizon: datetime) -> None:
    """Keep the carries that later windows remember, so that story ids survive; then move the horizon.

    They are those of the store's own model, as its summaries are, even where this release has another.
    """
    first, earlier_horizon = store.settings.calendar.window_of(horizon), store.horizon()
    remembered = [window for window in store.windows() if store.settings.remembers(window, first)]
    carries = {window: files.read(carry_path(store, window)) for window in remembered if window.end > earlier_horizon}
    if missing := [window for window, data in carries.items() if data is None]:
        record_stale(store, "pruning", missing)
        raise NewsbeamError(f"{store.root} lacks saved carries: run `newsbeam run --output {store.root}` first")
    for window, data in carries.items():
        files.write(carry_path(store, window, KEPT), data or b"")
    store.note("pruned/horizon").write(horizon)
    for folder in (CACHE, KEPT):
        for window, path in carry_files(store, folder):
            if window.end <= horizon and (folder == CACHE or not store.settings.remembers(window, first)):
                files.delete(path, with_empty_folder=True)


def _since(table: pa.Table, column: str, instant: datetime) -> pa.Table:
    return table.filter(pc.greater_equal(table[column], pa.scalar(instant, INSTANT)))
