"""Reading a store. It takes no lock, and gives the rows of format 1 today's columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

import pyarrow as pa

from ....core.model import Correction, Dispatch, Summary, Window
from ....core.windows import ALL_TIME
from .. import files
from .layout import Layout, window_named
from .tables import DISPATCHES, SUMMARIES, DamageError, count_rows, read_table, to_rows

DAY_TABLES = ("dispatches", "versions")
TABLES = (*DAY_TABLES, "summaries", "rejects")


class Marker(NamedTuple):
    """A small file per window, written after its summaries, for the jobs downstream."""

    state: str  # "open" until the window's end has passed, then "closed"
    revision: int  # rises when the rows change, as they can in a closed window too
    content_hash: str
    model_version: str
    stories: int
    dispatches: int


class Store(Layout):
    def windows(self) -> list[Window]:
        """Those that have summaries, in order."""
        return [window for window, _ in self.window_files("summaries", ".parquet")]

    def summaries(self, window: Window) -> list[Summary]:
        """The most important first."""
        return to_rows(self.summary_table(window), Summary)

    def summary_table(self, window: Window, columns: Sequence[str] | None = None) -> pa.Table:
        return read_table(self.find_summaries(window), SUMMARIES, columns)

    def source_table(self, window: Window) -> pa.Table:
        """A row for each dispatch that the window's summaries list."""
        return pa.Table.from_struct_array(self.summary_table(window, ["sources"])["sources"].combine_chunks().flatten())

    def find_summaries(self, window: Window) -> str:
        """A window that outlived its dispatches stays in the folder that an earlier time zone gave it."""
        path = self.summaries_path(window)
        if files.exists(path) or window.end > self.horizon():
            return path
        return dict(self.window_files("summaries", ".parquet")).get(window, path)

    def marker(self, window: Window) -> Marker | None:
        return self.marker_note(window).read(lambda saved: Marker(**saved), None)

    def marked_windows(self) -> list[Window]:
        return [window for window, _ in self.window_files("_windows", ".json")]

    def dispatches(self, day: date) -> list[Dispatch]:
        """Those published on one UTC day, in order."""
        return to_rows(self.dispatch_table(day), Dispatch)

    def dispatch_table(self, day: date, columns: Sequence[str] | None = None) -> pa.Table:
        return read_table(self.day_path(day), DISPATCHES, columns)

    def horizon(self) -> datetime:
        """Dispatches before this instant were pruned, and their windows are never computed again."""
        return self.note("pruned/horizon").read(datetime.fromisoformat, ALL_TIME.start)

    def stale_windows(self) -> set[Window]:
        """Those whose summaries are behind the archive. Never a frozen one, whose dispatches are gone."""
        horizon = self.horizon()
        recorded = (
            note.read(lambda names: list(map(window_named, names)), list[Window]()) for note in self.notes_in("stale")
        )
        return {window for windows in recorded for window in windows if window.end > horizon}

    def corrections(self) -> dict[int, Correction]:
        """By their numbers, in order."""
        return self.note("corrections").read(
            lambda saved: {int(key): Correction(**saved[key]) for key in saved}, dict[int, Correction]()
        )

    def stale_bytes(self) -> int:
        """Of the archive's files that the stale windows overlap."""
        sizes = self.days()
        days = list(sizes)
        return sum(sizes[day] for day in {day for window in self.stale_windows() for day in days_of(window, days)})

    def counts(self) -> dict[str, int]:
        rows = dict.fromkeys(TABLES, 0)
        for table in TABLES:
            for path in files.sizes_under(self.path(table)):
                with suppress(DamageError):
                    rows[table] += count_rows(path) if path.endswith(".parquet") else 0
        return rows | {"windows": len(self.windows()), "stale_windows": len(self.stale_windows())}


def days_of(window: Window, days: Sequence[date]) -> Sequence[date]:
    """Those of the sorted UTC days that the window overlaps."""
    last = (window.end - timedelta(microseconds=1)).date()
    return days[bisect_left(days, window.start.date()) : bisect_right(days, last)]
