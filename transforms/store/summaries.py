"""The summaries table: one file per window."""

from collections.abc import Sequence

import pyarrow as pa

from ...core.model import Summary, Window
from .. import files
from .layout import Store, window_name
from .tables import SUMMARIES, read_table, to_rows


def summary_windows(store: Store) -> list[Window]:
    """In order."""
    return store.windows_in("summaries", ".parquet")


def read_summaries(store: Store, window: Window) -> list[Summary]:
    """The most important first."""
    return to_rows(read_summary_table(store, window), Summary)


def read_summary_table(store: Store, window: Window, columns: Sequence[str] | None = None) -> pa.Table:
    return read_table(find_summaries(store, window), SUMMARIES, columns)


def find_summaries(store: Store, window: Window) -> str:
    """A window that outlived its dispatches stays in the folder that an earlier time zone gave it."""
    path = store.summaries_path(window)
    if files.exists(path):
        return path
    name = f"/{window_name(window)}.parquet"
    return next((found for found in files.sizes_under(store.path("summaries")) if found.endswith(name)), path)
