"""Writing the summaries table, one file per window, and the windows' markers."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

import pyarrow as pa

from ....core.model import Summary, Window
from ....core.windows import ALL_TIME
from .. import files
from .queries import Marker, Store
from .tables import SUMMARIES, to_parquet, to_table


def write_summaries(store: Store, window: Window, rows: Sequence[Summary], now: datetime) -> bool:
    """Replace the window's file and then its marker, where they differ. Returns whether the rows changed."""
    path = store.summaries_path(window)
    if not rows:
        existed = files.exists(path)
        delete_summaries(store, window, path)
        return existed
    earlier, table = store.marker(window), _table_of(rows)
    _write_file(path, table)
    content_hash = _hash_of(table)
    changed = earlier is None or earlier.content_hash != content_hash
    revision = (earlier.revision if earlier else 0) + changed
    listed = sum(len(row.sources) for row in rows)
    marker = Marker("closed" if window.end <= now else "open", revision, content_hash, store.model, len(rows), listed)
    if marker != earlier:
        store.marker_note(window).write(marker._asdict())
    return changed


def digest_of_summaries(store: Store, window: Window) -> str:
    return sha256(files.read(store.summaries_path(window)) or b"").hexdigest()


def rewrite_summaries(store: Store, window: Window, rows: Sequence[Summary]) -> None:
    """For rows that were not computed anew: the marker keeps its state and its model."""
    if not rows:
        delete_summaries(store, window)
        return
    # The marker first, since whoever repeats this after a kill goes by what the file holds.
    table, marker = _table_of(rows), store.marker(window)
    if marker and marker.content_hash != _hash_of(table):
        counts = {"stories": len(rows), "dispatches": sum(len(row.sources) for row in rows)}
        revised = {"revision": marker.revision + 1, "content_hash": _hash_of(table), **counts}
        store.marker_note(window).write(marker._asdict() | revised)
    _write_file(store.find_summaries(window), table)


def _table_of(rows: Sequence[Summary]) -> pa.Table:
    return to_table(sorted(rows, key=lambda row: (-row.importance, row.story_id)), SUMMARIES)


def _hash_of(table: pa.Table) -> str:
    """Of the rows: the file's bytes also name the library that wrote them."""
    return sha256(table.to_batches()[0].serialize()).hexdigest()


def _write_file(path: str, table: pa.Table) -> None:
    if (data := to_parquet(table)) != files.read(path):
        files.write(path, data)


def delete_summaries(store: Store, window: Window, path: str | None = None) -> None:
    store.marker_note(window).delete()
    files.delete(path or store.find_summaries(window), with_empty_folder=window != ALL_TIME)


def close_ended_windows(store: Store, now: datetime) -> None:
    still_open = []
    for window in reversed(store.marked_windows()):
        marker = store.marker(window)
        if marker is None or marker.state == "closed":
            break
        still_open.append((window, marker))
    # Oldest first, so that after a kill the open ones are still the newest.
    for window, marker in reversed(still_open):
        if window.end <= now:
            store.marker_note(window).write(marker._replace(state="closed")._asdict())
