"""Pruning: old dispatches go, and the summaries made from them are frozen, or go too."""

from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ....core.errors import NewsbeamError, UsageError
from ....core.model import UNDATED
from .. import files
from .archive import write_day
from .carries import CACHE, KEPT, carry_files, carry_path
from .forgotten import Forgotten
from .lock import locked
from .migration import migrate
from .queries import DAY_TABLES, Store
from .register import unfinished_edits
from .settle import is_being_rebuilt
from .stale import record_stale
from .summaries import delete_summaries
from .tables import DISPATCHES, INSTANT, REJECTS, DamageError, count_rows, read_table, write_table


class Pruned(NamedTuple):
    horizon: datetime
    dispatches: int
    rejects: int
    summaries: int


def prune(
    root: str, now: datetime, keep_dispatches: timedelta, keep_summaries: timedelta | None, dry_run: bool, wait: bool
) -> Pruned:
    """Whole windows go or stay. It deletes before it writes anything large, so that it works on a full disk."""
    if not dry_run:
        files.delete(Store.open(root).reserve_path)
    with nullcontext() if dry_run else locked(root, wait):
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
    is_unfinished = is_being_rebuilt(store) or unfinished_edits(store) or Forgotten.of(store).is_pending
    if is_unfinished or any(window.end <= horizon for window in store.stale_windows()):
        raise NewsbeamError(f"{store.root} has windows to summarize first: run `newsbeam run --output {store.root}`")
    dispatches = 0
    if not dry_run:
        _freeze(store, horizon)
    for table in DAY_TABLES:
        for day in (day for day in store.days(table) if UNDATED.date() != day < horizon.date()):
            with suppress(DamageError):
                dispatches += count_rows(store.day_path(day, table)) if table == "dispatches" else 0
            if not dry_run:
                files.delete(store.day_path(day, table), with_empty_folder=True)
    store = store if dry_run else migrate(store)
    for table in DAY_TABLES:  # the horizon may lie within a UTC day
        archived = read_table(store.day_path(horizon.date(), table), DISPATCHES)
        kept = _since(archived, "published", horizon)
        dispatches += len(archived) - len(kept) if table == "dispatches" else 0
        if len(kept) < len(archived) and not dry_run:
            write_day(store, horizon.date(), kept, table)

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
    moves = {
        one: (carry_path(store, one), carry_path(store, one, KEPT)) for one in remembered if one.end > earlier_horizon
    }
    if missing := [window for window, paths in moves.items() if not any(map(files.exists, paths))]:
        record_stale(store, "pruning", missing)
        raise NewsbeamError(f"{store.root} lacks saved carries: run `newsbeam run --output {store.root}` first")
    for cached, kept in moves.values():
        if files.exists(cached):
            files.move(cached, kept)
    store.note("pruned/horizon").write(horizon)
    for folder in (CACHE, KEPT):
        for window, path in carry_files(store, folder):
            if window.end <= horizon and (folder == CACHE or not store.settings.remembers(window, first)):
                files.delete(path, with_empty_folder=True)


def _since(table: pa.Table, column: str, instant: datetime) -> pa.Table:
    return table.filter(pc.greater_equal(table[column], pa.scalar(instant, INSTANT)))
