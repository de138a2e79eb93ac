"""Where a store keeps what, and the settings that it remembers."""

import json
import os
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Self

from ...core.errors import NewsbeamError
from ...core.model import Window
from ...core.settings import Settings
from ...core.windows import ALL_TIME
from .. import files

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Store:
    root: str
    settings: Settings

    @classmethod
    def open(cls, root: str | os.PathLike[str]) -> Self:
        store = cls.find(root)
        if store is None:
            raise NewsbeamError(f"{root} is not a store: make one with `newsbeam run INPUT --output {root}`")
        return store

    @classmethod
    def find(cls, root: str | os.PathLike[str]) -> Self | None:
        root = files.absolute(root)
        path = f"{root}/_store.json"
        if (data := files.read(path)) is None:
            return None
        try:
            saved = json.loads(data)
            if saved["format_version"] > FORMAT_VERSION:
                raise NewsbeamError(f"{root} has format version {saved['format_version']}: upgrade newsbeam to open it")
            return cls(root, Settings(**saved["settings"]))
        except (ValueError, KeyError, TypeError) as error:
            raise NewsbeamError(f"{path} is damaged: {error}") from None

    def save(self) -> None:
        saved = {"format_version": FORMAT_VERSION, "settings": asdict(self.settings)}
        files.write(self.path("_store.json"), json.dumps(saved, indent=2).encode())

    def path(self, *parts: str) -> str:
        return "/".join((self.root, *parts))

    def horizon(self) -> datetime:
        """Dispatches before this instant were pruned, and their windows are never computed again."""
        saved = files.read(self.path("_pruned", "horizon"))
        return ALL_TIME.start if saved is None else datetime.fromisoformat(saved.decode())

    def save_horizon(self, horizon: datetime) -> None:
        files.write(self.path("_pruned", "horizon"), horizon.isoformat().encode())

    def archive_path(self, day: date) -> str:
        return self.path("dispatches", f"date={day}", "dispatches.parquet")

    def summaries_path(self, window: Window) -> str:
        if window == ALL_TIME:
            return self.path("summaries", "all.parquet")
        day = self.settings.calendar.day_of(window.start)
        return self.path("summaries", f"date={day}", f"{window_name(window)}.parquet")

    def archive_days(self) -> dict[date, int]:
        """The UTC days that hold dispatches, in order, each with its file's size."""
        sizes = files.sizes_under(self.path("dispatches")).items()
        return {date.fromisoformat(path.split("/")[-2][5:]): size for path, size in sizes if path.endswith(".parquet")}

    def windows_in(self, folder: str, suffix: str) -> list[Window]:
        """The windows that have a file in one of the store's folders, in order."""
        names = (path.rpartition("/")[2] for path in files.sizes_under(self.path(folder)))
        return sorted(window_named(name.removesuffix(suffix)) for name in names if name.endswith(suffix))


@lru_cache(maxsize=4096)
def window_name(window: Window) -> str:
    """Start and end in UTC: 20260314T0000Z-20260315T0000Z."""
    return "all" if window == ALL_TIME else "-".join(_stamp(instant) for instant in window)


def window_named(name: str) -> Window:
    return ALL_TIME if name == "all" else Window(*(datetime.fromisoformat(part) for part in name.split("-")))


def _stamp(instant: datetime) -> str:
    # Before standard time, zones were off UTC by odd seconds.
    return instant.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ" if instant.second else "%Y%m%dT%H%MZ")
