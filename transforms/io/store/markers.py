"""A small file per window, written after its summaries, for the jobs downstream."""

import json
from datetime import datetime
from typing import NamedTuple

from ....core.model import Window
from .. import files
from .layout import Store, window_name


class Marker(NamedTuple):
    state: str  # "open" until the window's end has passed, then "closed"
    revision: int  # rises when the rows change, as they can in a closed window too
    content_hash: str
    model_version: str
    stories: int
    dispatches: int


def marker_path(store: Store, window: Window) -> str:
    return store.path("_windows", f"{window_name(window)}.json")


def state_at(window: Window, now: datetime) -> str:
    return "closed" if window.end <= now else "open"


def read_marker(store: Store, window: Window) -> Marker | None:
    return files.read_json(marker_path(store, window), lambda saved: Marker(**saved), None)


def write_marker(store: Store, window: Window, marker: Marker) -> None:
    files.write(marker_path(store, window), json.dumps(marker._asdict()).encode())


def close_ended_windows(store: Store, now: datetime) -> None:
    still_open = []
    for window in reversed(store.windows_in("_windows", ".json")):
        marker = read_marker(store, window)
        if marker is None or marker.state == "closed":
            break
        still_open.append((window, marker))
    # Oldest first, so that after a kill the open ones are still the newest.
    for window, marker in reversed(still_open):
        if state_at(window, now) == "closed":
            write_marker(store, window, marker._replace(state="closed"))
