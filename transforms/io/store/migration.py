"""Bringing a store of format 1 to format 2, in place.

The store is marked first, so that older releases keep out, and the mark is cleared last. Each step can be repeated,
so the writer that follows a kill simply takes them all again.
"""

from dataclasses import replace

from ....core.errors import NewsbeamError
from .archive import write_day
from .queries import Store
from .stale import record_stale
from .summaries import write_summary_file


def migrate(store: Store) -> Store:
    """The caller holds the lock. The carries are left to `adopt_model`, as after any other change of model."""
    if store.is_migrated:
        return store
    store.save()
    _add_summary_columns(store)
    for day in store.days():
        write_day(store, day, store.dispatch_table(day))
    store = replace(store, is_migrated=True)
    store.save()
    return store


def _add_summary_columns(store: Store) -> None:
    """Reading gives the rows their new columns, so they only have to be written back."""
    for window in store.windows():
        try:
            rows = store.summaries(window)
        except NewsbeamError:
            if window.end <= store.horizon():
                raise
            record_stale(store, "damaged", [window])  # the archive can give it again
            continue
        content_hash = write_summary_file(store.find_summaries(window), rows)
        if (marker := store.marker(window)) and marker.content_hash != content_hash:
            revised = marker._replace(revision=marker.revision + 1, content_hash=content_hash)
            store.marker_note(window).write(revised._asdict())
