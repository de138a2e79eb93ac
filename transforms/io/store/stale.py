"""The record of windows whose summaries are behind the archive. It is written before the archive changes."""

import json
from collections.abc import Collection

from ....core.model import Window
from .. import files
from .layout import Store, window_name, window_named

_MERGED = "merged"


def record_stale(store: Store, part: str, windows: Collection[Window]) -> None:
    """Workers that write at the same time each add to a part of their own."""
    path = _path(store, part)
    _write(path, _read(path).union(windows))


def stale_windows(store: Store) -> set[Window]:
    """Never a frozen one, whose dispatches are gone."""
    horizon = store.horizon()
    return {window for path in _paths(store) for window in _read(path) if window.end > horizon}


def replace_stale(store: Store, windows: Collection[Window]) -> None:
    """Killed halfway, it leaves too many windows stale, never too few."""
    merged = _path(store, _MERGED)
    if windows:
        _write(merged, windows)
    for path in _paths(store):
        if path != merged or not windows:
            files.delete(path)


def _path(store: Store, part: str) -> str:
    return store.path("_stale", f"{part}.json")


def _paths(store: Store) -> list[str]:
    return [path for path in files.sizes_under(store.path("_stale")) if path.endswith(".json")]


def _read(path: str) -> set[Window]:
    return files.read_json(path, lambda names: set(map(window_named, names)), set())


def _write(path: str, windows: Collection[Window]) -> None:
    files.write(path, json.dumps([window_name(window) for window in sorted(windows)]).encode())
