"""The record of windows whose summaries are behind the archive. It is written before the archive changes."""

from collections.abc import Collection

from ....core.model import Window
from .layout import window_name
from .queries import Store


def record_stale(store: Store, part: str, windows: Collection[Window]) -> None:
    """Workers that write at the same time each add to a part of their own."""
    if windows:
        note = store.note(f"stale/{part}")
        note.write(sorted(note.read(set, set[str]()).union(map(window_name, windows))))


def replace_stale(store: Store, windows: Collection[Window]) -> None:
    """Killed halfway, it leaves too many windows stale, never too few."""
    merged = store.note("stale/merged")
    if windows:
        merged.write(sorted(map(window_name, windows)))
    for note in store.notes_in("stale"):
        if note != merged or not windows:
            note.delete()
