"""The summaries table: one file per window."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

import pyarrow as pa

from ....core.model import Summary, Window
from ....core.windows import ALL_TIME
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
    return read_summary_file(find_summaries(store, window), columns)


def read_summary_file(path: str, columns: Sequence[str] | None = None) -> pa.Table:
    """In today's schema. In a file of format 1, each story is an event of its own, and each source belongs fully."""
    wanted = list(columns or SUMMARIES.names)
    # Parquet's reader skips a column that the file lacks.
    table = read_table(path, SUMMARIES, list(dict.fromkeys([*wanted, "story_id", "event_id"])))
    if "event_id" not in table.column_names:
        table = table.append_column("event_id", table["story_id"])
        if "sources" in wanted:
            table = table.set_column(table.column_names.index("sources"), "sources", _belonging_fully(table["sources"]))
    return table.select(wanted)


def _belonging_fully(sources: pa.ChunkedArray) -> pa.Array:
    lists, list_type = sources.combine_chunks(), SUMMARIES.field("sources").type
    fields = [*lists.values.flatten(), pa.repeat(1.0, len(lists.values))]
    return pa.ListArray.from_arrays(lists.offsets, pa.StructArray.from_arrays(fields, type=list_type.value_type))


def write_summaries(store: Store, window: Window, rows: Sequence[Summary], now: datetime, model: str) -> bool:
    """Replace the window's file and then its marker, where they differ. Returns whether the rows changed."""
    if not rows:
        existed = files.exists(store.summaries_path(window))
        delete_summaries(store, window)
        return existed
    earlier = read_marker(store, window)
    content_hash = write_summary_file(store.summaries_path(window), rows)
    changed = earlier is None or earlier.content_hash != content_hash
    revision = (earlier.revision if earlier else 0) + changed
    listed = sum(len(row.sources) for row in rows)
    marker = Marker(state_at(window, now), revision, content_hash, model, len(rows), listed)
    if marker != earlier:
        write_marker(store, window, marker)
    return changed


def write_summary_file(path: str, rows: Sequence[Summary]) -> str:
    """Only if it differs. Returns a hash of the rows: the file's bytes also name the library that wrote them."""
    table = to_table(sorted(rows, key=lambda row: (-row.importance, row.story_id)), SUMMARIES)
    if (data := to_parquet(table)) != files.read(path):
        files.write(path, data)
    return sha256(table.to_batches()[0].serialize()).hexdigest()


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
