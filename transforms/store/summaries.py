"""The summaries table: one file per window."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

import pyarrow as pa

from ...core.model import Summary, Window
from ...core.windows import ALL_TIME
from .. import files
from .layout import Store
from .markers import Marker, marker_path, read_marker, state_at, write_marker
from .tables import SUMMARIES, read_table, to_parquet, to_rows, to_table


def summary_windows(store: Store) -> list[Window]:
    """In order."""
    return store.windows_in("summaries", ".parquet")


def read_summaries(store: Store, window: Window) -> list[Summary]:
    """The most important first."""
    return to_rows(read_summary_table(store, window), Summary)


def read_summary_table(store: Store, window: Window, columns: Sequence[str] | None = None) -> pa.Table:
    return read_table(find_summaries(store, window), SUMMARIES, columns)


def write_summaries(store: Store, window: Window, rows: Sequence[Summary], now: datetime, model: str) -> bool:
    """Replace the window's file and then its marker, where they differ. Returns whether the rows changed."""
    if not rows:
        existed = files.exists(store.summaries_path(window))
        delete_summaries(store, window)
        return existed
    table = to_table(sorted(rows, key=lambda row: (-row.importance, row.story_id)), SUMMARIES)
    # Of the rows rather than the file, whose bytes name the library that wrote them.
    content_hash = sha256(table.to_batches()[0].serialize()).hexdigest()
    earlier = read_marker(store, window)
    changed = earlier is None or earlier.content_hash != content_hash
    path, data = store.summaries_path(window), to_parquet(table)
    if data != files.read(path):
        files.write(path, data)
    revision = (earlier.revision if earlier else 0) + changed
    listed = sum(len(row.sources) for row in rows)
    marker = Marker(state_at(window, now), revision, content_hash, model, len(rows), listed)
    if marker != earlier:
        write_marker(store, window, marker)
    return changed


def delete_summaries(store: Store, window: Window) -> None:
    path = find_summaries(store, window)
    files.delete(marker_path(store, window))
    files.delete(path)
    if window != ALL_TIME:
        files.delete_empty_folder(path.rpartition("/")[0])


def find_summaries(store: Store, window: Window) -> str:
    """A window that outlived its dispatches stays in the folder that an earlier time zone gave it."""
    path = store.summaries_path(window)
    if files.exists(path):
        return path
    return dict(store.window_files("summaries", ".parquet")).get(window, path)
