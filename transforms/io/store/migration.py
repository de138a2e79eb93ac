"""Bringing a store of format 1 to format 2, in place.

The store is marked first, so that older releases keep out, and the mark is cleared last. Each step can be repeated,
so the writer that follows a kill simply takes them all again. A further part of the format is one more step.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ....core.errors import NewsbeamError
from ....core.model import Summary
from .layout import Store
from .markers import read_marker, write_marker
from .stale import record_stale
from .summaries import read_summary_file, write_summary_file
from .tables import to_rows


def migrate(store: Store) -> Store:
    """The caller holds the lock. The carries are left to `adopt_model`, as after any other change of model."""
    if store.is_migrated:
        return store
    store.save()
    for step in _STEPS:
        step(store)
    store = replace(store, is_migrated=True)
    store.save()
    return store


def _add_summary_columns(store: Store) -> None:
    """Reading gives the rows their new columns, so they only have to be written back."""
    horizon = store.horizon()
    for window, path in store.window_files("summaries", ".parquet"):
        try:
            rows = to_rows(read_summary_file(path), Summary)
        except NewsbeamError:
            if window.end <= horizon:
                raise
            record_stale(store, "damaged", [window])  # the archive can give it again
            continue
        content_hash = write_summary_file(path, rows)
        if (marker := read_marker(store, window)) and marker.content_hash != content_hash:
            write_marker(store, window, marker._replace(revision=marker.revision + 1, content_hash=content_hash))


_STEPS: Sequence[Callable[[Store], None]] = [_add_summary_columns]
