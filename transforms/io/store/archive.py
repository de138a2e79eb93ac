"""The dispatches table, one file per UTC day of publication, and the rejects table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime

import pyarrow as pa
import pyarrow.compute as pc

from ....core.intake.identity import latest_version
from ....core.model import Dispatch, Reject
from .. import files
from .queries import Store
from .stale import record_stale
from .tables import DISPATCHES, REJECTS, TEXT, read_table, to_rows, to_table, write_table


def write_day(store: Store, day: date, table: pa.Table) -> None:
    path = store.day_path(day)
    if len(table):
        write_table(path, table.sort_by([("published", "ascending"), ("dispatch_id", "ascending")]))
    else:
        files.delete(path, with_empty_folder=True)


def add_dispatches(store: Store, part: str, dispatches: Sequence[Dispatch]) -> tuple[list[Dispatch], int]:
    days = defaultdict(list)
    for dispatch in dispatches:
        days[dispatch.published.date()].append(dispatch)
    tables, changes, new = {}, list[Dispatch](), list[Dispatch]()
    for day, members in days.items():
        archived = store.dispatch_table(day)
        rows = to_rows(archived.filter(_is_among(archived, members)), Dispatch) if len(archived) else []
        earlier = {row.dispatch_id: row for row in rows}
        versions = (latest_version(earlier.get(dispatch.dispatch_id), dispatch) for dispatch in members)
        if changed := [dispatch for dispatch in versions if earlier.get(dispatch.dispatch_id) != dispatch]:
            kept = archived.filter(pc.invert(_is_among(archived, changed))) if earlier else archived
            tables[day] = pa.concat_tables([kept, to_table(changed, DISPATCHES)])
            changes += changed
            new += [dispatch for dispatch in changed if dispatch.dispatch_id not in earlier]
    record_stale(store, part, {store.settings.calendar.window_of(dispatch.published) for dispatch in changes})
    for day, table in tables.items():
        write_day(store, day, table)
    return new, len(changes) - len(new)


def _is_among(table: pa.Table, dispatches: Sequence[Dispatch]) -> pa.ChunkedArray:
    return pc.is_in(table["dispatch_id"], pa.array([dispatch.dispatch_id for dispatch in dispatches], TEXT))


def add_rejects(store: Store, rejects: Counter[Reject], seen: datetime) -> None:
    """Make sure that the table holds each reject as often as it was counted; so reading again adds no row."""
    table = read_table(store.rejects_path, REJECTS)
    raws = pa.array([reject.raw for reject in rejects], TEXT)
    missing = rejects - Counter(to_rows(table.filter(pc.is_in(table["raw"], raws)), Reject))
    if missing or not files.exists(store.rejects_path):
        added = to_table([(*reject, seen) for reject in sorted(missing.elements())], REJECTS)
        write_table(store.rejects_path, pa.concat_tables([table, added]))
