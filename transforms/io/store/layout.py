"""Where a store keeps what, and the settings that it remembers."""

import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime
from functools import lru_cache
from hashlib import sha256
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self, TypeVar

from ....core.errors import NewsbeamError
from ....core.model import Window
from ....core.settings import Settings
from ....core.windows import ALL_TIME
from .. import files

Parsed = TypeVar("Parsed")
Absent = TypeVar("Absent")
FORMAT_VERSION = 2
MODEL_NAME = r"\w[\w.+-]*"  # it names a folder


class Note(NamedTuple):
    """One of the store's own small files, in JSON."""

    path: str

    def read(self, parse: Callable[[Any], Parsed], absent: Absent) -> Parsed | Absent:
        """`parse` raises where the content has the wrong shape."""
        data = files.read(self.path)
        try:
            return absent if data is None else parse(json.loads(data))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise NewsbeamError(f"{self.path} is damaged: {error}") from None

    def write(self, value: object) -> None:
        files.write(self.path, json.dumps(value, default=datetime.isoformat).encode())

    def delete(self) -> None:
        files.delete(self.path)


@dataclass(frozen=True)
class Layout:
    root: str
    settings: Settings
    model: str = field(default="", repr=False)  # whose carries it goes on from; format 1 named none
    is_migrated: bool = field(default=True, repr=False)  # else some files may still be of format 1

    @classmethod
    def open(cls, root: str | os.PathLike[str]) -> Self:
        store = cls.find(root)
        if store is None:
            raise NewsbeamError(f"{root} is not a store: make one with `newsbeam run INPUT --output {root}`")
        return store

    @classmethod
    def find(cls, root: str | os.PathLike[str]) -> Self | None:
        root = files.absolute(root)

        def parse(saved: Any) -> tuple[Settings, str, bool]:
            if saved["format_version"] > FORMAT_VERSION:
                raise NewsbeamError(f"{root} has format version {saved['format_version']}: upgrade newsbeam to open it")
            is_migrated = saved["format_version"] == FORMAT_VERSION and not saved.get("migrating")
            if not re.fullmatch(f"(?:{MODEL_NAME})?", model := saved.get("model", "")):
                raise ValueError(f"{model!r} is no model's name")
            return Settings(**saved["settings"]), model, is_migrated

        fields = Note(f"{root}/_store.json").read(parse, None)
        return cls(root, *fields) if fields else None

    def save(self) -> None:
        saved = {"format_version": FORMAT_VERSION, "model": self.model, "settings": asdict(self.settings)}
        self.note("store").write(saved if self.is_migrated else {**saved, "migrating": True})

    def path(self, *parts: str) -> str:
        return "/".join((self.root, *parts))

    def note(self, name: str) -> Note:
        return Note(self.path(f"_{name}.json"))

    def notes_in(self, folder: str) -> list[Note]:
        return [Note(path) for path in files.sizes_under(self.path(f"_{folder}")) if path.endswith(".json")]

    @property
    def spool_folder(self) -> str:
        return self.path("_spool")

    def scratch_folder(self) -> TemporaryDirectory[str]:
        """On a local disk. In the store's own folder, the next writer deletes what a killed one left."""
        return TemporaryDirectory(prefix=".scratch-", dir=None if files.is_remote(self.root) else self.root)

    @property
    def reserve_path(self) -> str:
        return self.path("_reserve")

    @property
    def rejects_path(self) -> str:
        return self.path("rejects", "rejects.parquet")

    def day_path(self, day: date, table: str = "dispatches") -> str:
        return self.path(table, f"date={day}", f"{table}.parquet")

    def summaries_path(self, window: Window) -> str:
        if window == ALL_TIME:
            return self.path("summaries", "all.parquet")
        day = self.settings.calendar.day_of(window.start)
        return self.path("summaries", f"date={day}", f"{window_name(window)}.parquet")

    def marker_note(self, window: Window) -> Note:
        return self.note(f"windows/{window_name(window)}")

    def days(self, table: str = "dispatches") -> dict[date, int]:
        """The UTC days that hold dispatches, in order, each with its file's size."""
        found = self._own_files(table, ".parquet", rf"date=(\d{{4}}-\d\d-\d\d)/{table}")
        return {date.fromisoformat(day): size for day, _, size in found}

    def window_files(self, folder: str, suffix: str, subfolder: str = r"date=[\d-]+") -> list[tuple[Window, str]]:
        found = self._own_files(folder, suffix, rf"(?:{subfolder}/)?(all|\d{{8}}T\d+Z-\d{{8}}T\d+Z)")
        return sorted((window_named(name), path) for name, path, _ in found)

    def _own_files(self, folder: str, suffix: str, pattern: str) -> Iterator[tuple[str, str, int]]:
        """What the pattern finds in each name, with the path and size. Like any reader, it skips hidden files."""
        for path, size in files.sizes_under(self.path(folder)).items():
            name = path.removeprefix(self.path(folder, ""))
            if name.endswith(suffix) and not re.search("(?:^|/)[._]", name):
                if not (found := re.fullmatch(pattern, name.removesuffix(suffix))):
                    raise NewsbeamError(f"{path} is not one of the store's own files: move it elsewhere")
                yield found[1], path, size


def digest_of(*parts: object) -> str:
    """It tells values apart without giving them away, and can name a file."""
    return sha256(ascii(parts).encode()).hexdigest()[:24]


@lru_cache(maxsize=4096)
def window_name(window: Window) -> str:
    """Start and end in UTC: 20260314T0000Z-20260315T0000Z."""
    return "all" if window == ALL_TIME else "-".join(_stamp(instant) for instant in window)


def window_named(name: str) -> Window:
    return ALL_TIME if name == "all" else Window(*(datetime.fromisoformat(part) for part in name.split("-")))


def _stamp(instant: datetime) -> str:
    # Before standard time, zones were off UTC by odd seconds.
    return instant.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ" if instant.second else "%Y%m%dT%H%MZ")
