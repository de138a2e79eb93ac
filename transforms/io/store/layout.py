"""Where a store keeps what, and the settings that it remembers."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any

from ....core.errors import NewsbeamError
from ....core.model import Window
from ....core.settings import Settings
from ....core.windows import ALL_TIME
from .. import files

FORMAT_VERSION = 2
MODEL_NAME = r"\w[\w.+-]*"  # it names a folder


@dataclass(frozen=True)
class Store:
    root: str
    settings: Settings
    model: str = field(default="", repr=False)  # whose carries it goes on from; format 1 named none
    is_migrated: bool = field(default=True, repr=False)  # else some files may still be of format 1

    @classmethod
    def open(cls, root: str | os.PathLike[str]) -> "Store":
        store = cls.find(root)
        if store is None:
            raise NewsbeamError(f"{root} is not a store: make one with `newsbeam run INPUT --output {root}`")
        return store

    @classmethod
    def find(cls, root: str | os.PathLike[str]) -> "Store | None":
        root = files.absolute(root)

        def parse(saved: Any) -> "Store | None":
            if saved["format_version"] > FORMAT_VERSION:
                raise NewsbeamError(f"{root} has format version {saved['format_version']}: upgrade newsbeam to open it")
            is_migrated = saved["format_version"] == FORMAT_VERSION and not saved.get("migrating")
            if not re.fullmatch(f"(?:{MODEL_NAME})?", model := saved.get("model", "")):
                raise ValueError(f"{model!r} is no model's name")
            return cls(root, Settings(**saved["settings"]), model, is_migrated)

        return files.read_json(f"{root}/_store.json", parse, None)

    def save(self) -> None:
        saved = {"format_version": FORMAT_VERSION, "model": self.model, "settings": asdict(self.settings)}
        if not self.is_migrated:
            saved["migrating"] = True
        files.write(self.path("_store.json"), json.dumps(saved, indent=2).encode())

    def path(self, *parts: str) -> str:
        return "/".join((self.root, *parts))

    def horizon(self) -> datetime:
        """Dispatches before this instant were pruned, and their windows are never computed again."""
        return files.read_json(self.path("_pruned", "horizon.json"), datetime.fromisoformat, ALL_TIME.start)

    def save_horizon(self, horizon: datetime) -> None:
        files.write(self.path("_pruned", "horizon.json"), json.dumps(horizon.isoformat()).encode())

    def archive_path(self, day: date) -> str:
        return self.path("dispatches", f"date={day}", "dispatches.parquet")

    def summaries_path(self, window: Window) -> str:
        if window == ALL_TIME:
            return self.path("summaries", "all.parquet")
        day = self.settings.calendar.day_of(window.start)
        return self.path("summaries", f"date={day}", f"{window_name(window)}.parquet")

    def archive_days(self) -> dict[date, int]:
        """The UTC days that hold dispatches, in order, each with its file's size."""
        found = self._own_files("dispatches", ".parquet", r"date=(\d{4}-\d\d-\d\d)/dispatches")
        return {date.fromisoformat(day): size for day, _, size in found}

    def window_files(self, folder: str, suffix: str, subfolder: str = r"date=[\d-]+") -> list[tuple[Window, str]]:
        found = self._own_files(folder, suffix, rf"(?:{subfolder}/)?(all|\d{{8}}T\d+Z-\d{{8}}T\d+Z)")
        return sorted((window_named(name), path) for name, path, _ in found)

    def windows_in(self, folder: str, suffix: str) -> list[Window]:
        """The windows that have a file in one of the store's folders, in order."""
        return [window for window, _ in self.window_files(folder, suffix)]

    def _own_files(self, folder: str, suffix: str, pattern: str) -> Iterator[tuple[str, str, int]]:
        """What the pattern finds in each name, with the path and size. Like any reader, it skips hidden files."""
        for path, size in files.sizes_under(self.path(folder)).items():
            name = path.removeprefix(self.path(folder, ""))
            if name.endswith(suffix) and not re.search("(?:^|/)[._]", name):
                if not (found := re.fullmatch(pattern, name.removesuffix(suffix))):
                    raise NewsbeamError(f"{path} is not one of the store's own files: move it elsewhere")
                yield found[1], path, size


@lru_cache(maxsize=4096)
def window_name(window: Window) -> str:
    """Start and end in UTC: 20260314T0000Z-20260315T0000Z."""
    return "all" if window == ALL_TIME else "-".join(_stamp(instant) for instant in window)


def window_named(name: str) -> Window:
    return ALL_TIME if name == "all" else Window(*(datetime.fromisoformat(part) for part in name.split("-")))


def _stamp(instant: datetime) -> str:
    # Before standard time, zones were off UTC by odd seconds.
    return instant.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ" if instant.second else "%Y%m%dT%H%MZ")
