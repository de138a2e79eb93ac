"""What tells that a window's rows or texts have changed, without reading them."""

from collections.abc import Sequence
from functools import cache

from ....core.model import Window
from .. import files
from .layout import digest_of
from .queries import Store, days_of


def archive_stamps(store: Store, windows: Sequence[Window]) -> dict[Window, str]:
    """Each changes with any dispatch on the days that its window overlaps."""
    days, version = list(store.days()), cache(files.version)
    return {window: digest_of([version(store.day_path(day)) for day in days_of(window, days)]) for window in windows}


def window_stamps(store: Store, windows: Sequence[Window]) -> dict[Window, str]:
    """Each changes with its window's summaries too."""
    archived, paths = archive_stamps(store, windows), dict(store.window_files("summaries", ".parquet"))
    return {one: digest_of(archived[one], one in paths and files.version(paths[one])) for one in windows}
