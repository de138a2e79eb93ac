"""What tells that a window's rows or texts have changed, without reading them."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256

from ....core.model import Window
from .. import files
from .queries import Store, days_of


def archive_stamps(store: Store, windows: Sequence[Window]) -> dict[Window, str]:
    """Each changes with any dispatch on the days that its window overlaps."""
    days, version = list(store.days()), cache(files.version)
    return {window: _stamp([version(store.day_path(day)) for day in days_of(window, days)]) for window in windows}


def window_stamps(store: Store, windows: Sequence[Window]) -> dict[Window, str]:
    """Each changes with its window's summaries too."""
    archived, paths = archive_stamps(store, windows), dict(store.window_files("summaries", ".parquet"))
    return {one: _stamp([archived[one], files.version(paths[one]) if one in paths else None]) for one in windows}


def _stamp(parts: Sequence[str | None]) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:16]
