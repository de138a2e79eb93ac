"""Writing the dispatches and their earlier versions, a file per UTC day of publication, and the rejects."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ....core.identity import History
from ....core.model import UNDATED, Dispatch, Reject
from .. import files
from .forgotten import Forgotten, reject_mark
from .queries import Store
from .stale import record_stale
from .tables import DISPATCHES, REJECTS, TEXT, DamageError, among, read_table, to_rows, to_table, write_table


class Change(NamedTuple):
    """What one day's files must hold of one dispatch. Applying it again changes nothing."""

    day: date
    dispatch_id: str
    current_arrived: datetime | None  # None where the current version is of another day
    current: Dispatch | None  # if it was read now
    earlier: Sequence[Dispatch]
    is_edit: bool


def changes_of(histories: Iterable[History]) -> Iterator[Change]:
    for history in histories:
        current, earlier = history.current_fingerprint, history.earlier
        for day in {one.published.date() for one in history.fingerprints}:
            is_here = day == current.published.date()
            yield Change(
                day,
                history.dispatch_id,
                current.arrived if is_here else None,
                history.current if is_here else None,
                [one for one in earlier if one.published.date() == day],
                len(history.fingerprints) > 1,
            )


def apply_changes(store: Store, part: str, changes: Iterable[Change]) -> tuple[list[Dispatch], int]:
    """Returns the new dispatches, and how many were edited."""
    by_day = defaultdict(list)
    horizon = store.horizon()
    for change in changes:
        if change.day >= horizon.date():
            by_day[change.day].append(change)
    days = [_Day(store, day, own) for day, own in by_day.items()]
    touched = (one for day in days for one in (*day.added, *day.removed))
    record_stale(store, part, {store.settings.calendar.window_of(one.published) for one in touched})
    for day in days:
        day.save()
    return [one for day in days for one in day.new], sum(len(day.added) - len(day.new) for day in days)


class _Day:
    def __init__(self, store: Store, day: date, changes: Sequence[Change]) -> None:
        self._store, self._day = store, day
        self._table = _read_or_set_aside(store, store.day_path(day), DISPATCHES)
        archived = to_rows(self._table.filter(among(self._table, [one.dispatch_id for one in changes])), Dispatch)
        old_of = {one.dispatch_id: one for one in archived}
        self.added: list[Dispatch] = []
        self.removed: list[Dispatch] = []
        self.new: list[Dispatch] = []
        self._earlier = [one for change in changes for one in change.earlier]
        self._edited = [change.current for change in changes if change.is_edit and change.current]
        for change in changes:
            old, new = old_of.get(change.dispatch_id), change.current
            if old and old.arrived == change.current_arrived:
                new = _mended(old, new) if new else old
            elif old:
                self._earlier.append(old)
            if new != old:
                self.added += [new] if new else []
                self.removed += [old] if old else []
                self.new += [new] if new and not old and not change.is_edit else []

    def save(self) -> None:
        """The earlier versions first, so that no kill finds a text in neither table."""
        if self._earlier or self._edited:
            self._save_versions()
        if self.added or self.removed:
            kept = self._table.filter(pc.invert(among(self._table, [one.dispatch_id for one in self.removed])))
            write_day(self._store, self._day, pa.concat_tables([kept, to_table(self.added, DISPATCHES)]))

    def _save_versions(self) -> None:
        table = _read_or_set_aside(self._store, self._store.day_path(self._day, "versions"), DISPATCHES)
        is_touched = among(table, [one.dispatch_id for one in (*self._earlier, *self._edited)])
        before = to_rows(table.filter(is_touched), Dispatch)
        after = {(one.dispatch_id, one.arrived, one.title, one.text): one for one in (*self._earlier, *before)}
        current = set(map(_content, self._edited))  # a version can come back
        rows = [one for one in after.values() if _content(one) not in current]
        if set(rows) != set(before):
            table = pa.concat_tables([table.filter(pc.invert(is_touched)), to_table(rows, DISPATCHES)])
            write_day(self._store, self._day, table, "versions")


def _content(one: Dispatch) -> tuple[object, ...]:
    return one.dispatch_id, one.title, one.text, one.source, one.url, one.published


def _mended(old: Dispatch, again: Dispatch) -> Dispatch:
    """The same version, read again. It keeps its keys and its feed, and follows what it is filed under."""
    if again.feed != old.feed and again.feed_kind == "feed":
        return old
    filed = {name: getattr(again, name) for name in ("topic", "topic_origin", "folder", "language")}
    return old._replace(**filed, extra=again.extra or old.extra)


def write_day(store: Store, day: date, rows: pa.Table, table: str = "dispatches") -> None:
    path = store.day_path(day, table)
    if len(rows):
        write_table(path, rows.sort_by([(name, "ascending") for name in ("published", "dispatch_id", "arrived")]))
    else:
        files.delete(path, with_empty_folder=True)


def write_empty_versions(store: Store) -> None:
    """Most readers refuse a table that has no file. No dispatch is of this day."""
    if not files.exists(path := store.day_path(UNDATED.date(), "versions")):
        write_table(path, DISPATCHES.empty_table())


def add_rejects(store: Store, rejects: Counter[Reject], seen: datetime) -> None:
    """Make sure that the table holds each reject as often as it was counted; so reading again adds no row."""
    table = _read_or_set_aside(store, store.rejects_path, REJECTS)
    if marks := Forgotten.of(store).marks:
        rejects = Counter({one: count for one, count in rejects.items() if reject_mark(one.raw) not in marks})
    raws = pa.array([reject.raw for reject in rejects], TEXT)
    missing = rejects - Counter(to_rows(table.filter(pc.is_in(table["raw"], raws)), Reject))
    if missing or not files.exists(store.rejects_path):
        added = to_table([(*reject, seen) for reject in sorted(missing.elements())], REJECTS)
        write_table(store.rejects_path, pa.concat_tables([table, added]))


def _read_or_set_aside(store: Store, path: str, schema: pa.Schema) -> pa.Table:
    """A damaged file is kept for whoever can recover it, and begun anew, so that reading its sources repairs it."""
    try:
        return read_table(path, schema)
    except DamageError:
        files.move(path, store.path("_damaged", f"{path.split('/')[-2]}-{uuid.uuid4().hex[:8]}"))
        return schema.empty_table()
