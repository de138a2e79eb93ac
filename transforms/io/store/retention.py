"""Pruning: old dispatches go, and the summaries made from them are frozen, or go too."""

from datetime import datetime, timedelta
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ....core.errors import NewsbeamError, UsageError
from .. import files
from .archive import read_day, rejects_path, write_day
from .carries import CACHE, KEPT, carry_files, carry_path, delete_carry
from .layout import Store
from .migration import migrate
from .settle import is_being_rebuilt
from .stale import record_stale, stale_windows
from .summaries import delete_summaries, read_summary_table, summary_windows
from .tables import INSTANT, REJECTS, read_table, to_parquet


class Pruned(NamedTuple):
    horizon: datetime
    dispatches: int
    rejects: int
    summaries: int


def prune(
    store: Store, now: datetime, keep_dispatches: timedelta, keep_summaries: timedelta | None, dry_run: bool
) -> Pruned:
    """Whole windows go or stay. The caller holds the lock."""
    if store.settings.window == "all":
        raise UsageError(f"{store.root} has one window for all time, so no part of it can be pruned")
    if keep_summaries is not None and keep_summaries < keep_dispatches:
        raise UsageError("--keep-summaries must be at least --keep-dispatches: every dispatch is listed in a summary")
    window_of = store.settings.calendar.window_of
    # Never past the newest window, or a mistyped --now would shut out the news to come.
    newest = max((window.end for window in summary_windows(store)), default=store.horizon())
    horizon = max(store.horizon(), min(window_of(now - keep_dispatches).start, newest))
    if is_being_rebuilt(store) or any(window.end <= horizon for window in stale_windows(store)):
        raise NewsbeamError(f"{store.root} has windows to summarize first: run `newsbeam run --output {store.root}`")
    if not dry_run:
        _freeze(migrate(store), horizon)

    dispatches = 0
    for day in (day for day in store.archive_days() if day <= horizon.date()):
        archived = read_day(store, day)
        kept = _since(archived, "published", horizon)
        dispatches += len(archived) - len(kept)
        if len(kept) < len(archived) and not dry_run:
            write_day(store, day, kept)

    rejects = read_table(rejects_path(store), REJECTS)
    kept = _since(rejects, "seen", horizon)
    if len(kept) < len(rejects) and not dry_run:
        files.write(rejects_path(store), to_parquet(kept))

    summaries = 0
    for window in summary_windows(store):
        if keep_summaries is not None and window.end <= min(now - keep_summaries, horizon):
            summaries += len(read_summary_table(store, window, ["story_id"]))
            if not dry_run:
                delete_summaries(store, window)
    return Pruned(horizon, dispatches, len(rejects) - len(kept), summaries)


def _freeze(store: Store, horizon: datetime) -> None:
    """Keep the carries that later windows remember, so that story ids survive; then move the horizon.

    They are those of the store's own model, as its summaries are, even where this release has another.
    """
    first, earlier_horizon = store.settings.calendar.window_of(horizon), store.horizon()
    remembered = [window for window in summary_windows(store) if store.settings.remembers(window, first)]
    carries = {window: files.read(carry_path(store, window)) for window in remembered if window.end > earlier_horizon}
    if missing := [window for window, data in carries.items() if data is None]:
        record_stale(store, "pruning", missing)
        raise NewsbeamError(f"{store.root} lacks saved carries: run `newsbeam run --output {store.root}` first")
    for window, data in carries.items():
        files.write(carry_path(store, window, KEPT), data or b"")
    store.save_horizon(horizon)
    for folder in (CACHE, KEPT):
        for window, path in carry_files(store, folder):
            if window.end <= horizon and (folder == CACHE or not store.settings.remembers(window, first)):
                delete_carry(path)


def _since(table: pa.Table, column: str, instant: datetime) -> pa.Table:
    return table.filter(pc.greater_equal(table[column], pa.scalar(instant, INSTANT)))
