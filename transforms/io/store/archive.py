"""The dispatches table, one file per UTC day of publication, and the rejects table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ....core.intake.identity import latest_version
from ....core.model import Dispatch, Reject
from .. import files
from .layout import Store
from .stale import record_stale
from .tables import DISPATCHES, REJECTS, TEXT, read_table, to_parquet, to_rows, to_table


def read_dispatches(store: Store, day: date) -> list[Dispatch]:
    return to_rows(read_day(store, day), Dispatch)


def read_day(store: Store, day: date, columns: Sequence[str] | None = None) -> pa.Table:
    return read_table(store.archive_path(day), DISPATCHES, columns)


def count_day(store: Store, day: date) -> int:
    with files.open_file(store.archive_path(day)) as file:
        return int(pq.ParquetFile(file).metadata.num_rows)


def write_day(store: Store, day: date, table: pa.Table) -> None:
    path = store.archive_path(day)
    if len(table):
        files.write(path, to_parquet(table.sort_by([("published", "ascending"), ("dispatch_id", "ascending")])))
    else:
        files.delete(path)
        files.delete_empty_folder(path.rpartition("/")[0])


def add_dispatches(store: Store, part: str, dispatches: Sequence[Dispatch]) -> tuple[int, int]:
    """Archive their latest versions. No other `part` has the same days. Returns how many were new, and edited."""
    days = defaultdict(list)
    for dispatch in dispatches:
        days[dispatch.published.date()].append(dispatch)
    tables, changes, edited = {}, list[Dispatch](), 0
    for day, members in days.items():
        archived = read_day(store, day)
        rows = to_rows(archived.filter(_is_among(archived, members)), Dispatch) if len(archived) else []
        earlier = {row.dispatch_id: row for row in rows}
        versions = (latest_version(earlier.get(dispatch.dispatch_id), dispatch) for dispatch in members)
        if changed := [dispatch for dispatch in versions if earlier.get(dispatch.dispatch_id) != dispatch]:
            kept = archived.filter(pc.invert(_is_among(archived, changed))) if earlier else archived
            tables[day] = pa.concat_tables([kept, to_table(changed, DISPATCHES)])
            changes += changed
            edited += sum(dispatch.dispatch_id in earlier for dispatch in changed)
    if changes:
        record_stale(store, part, {store.settings.calendar.window_of(dispatch.published) for dispatch in changes})
    for day, table in tables.items():
        write_day(store, day, table)
    return len(changes) - edited, edited


def _is_among(table: pa.Table, dispatches: Sequence[Dispatch]) -> pa.ChunkedArray:
    return pc.is_in(table["dispatch_id"], pa.array([dispatch.dispatch_id for dispatch in dispatches], TEXT))


def rejects_path(store: Store) -> str:
    return store.path("rejects", "rejects.parquet")


def add_rejects(store: Store, rejects: Counter[Reject], seen: datetime) -> None:
    """Make sure that the table holds each reject as often as it was counted; so reading again adds no row."""
    table = read_table(rejects_path(store), REJECTS)
    raws = pa.array([reject.raw for reject in rejects], TEXT)
    missing = rejects - Counter(to_rows(table.filter(pc.is_in(table["raw"], raws)), Reject))
    if missing or not files.exists(rejects_path(store)):
        added = to_table([(*reject, seen) for reject in sorted(missing.elements())], REJECTS)
        files.write(rejects_path(store), to_parquet(pa.concat_tables([table, added])))
