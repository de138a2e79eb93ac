"""A site's folder, which may also hold the user's own files. Ours are known by a mark near their start.

It keeps a record of what was written. The record is removed before the first change and saved after the last, so the
refresh that follows a kill finds none and checks every page.
"""

import glob
import json
import re
from contextlib import suppress
from typing import Any

from ....core.errors import NewsbeamError
from ....transforms.io import files

FRONT = "index.html"
FEED = "feed.atom"
_MARK = "Written by newsbeam"
_RECORD = ".newsbeam-site.json"
_PAGE = re.compile(r"days/([0-9-]{10}|all)\.html|search/([0-9-]{10}|all)\.js|stories/[0-9a-f]{16}\.(html|svg)")
_SUBFOLDERS = ("days/", "search/", "stories/")


class SiteFolder:
    def __init__(self, path: str) -> None:
        self._prefix = files.absolute(path) + "/"

    def exists(self) -> bool:
        return any(_is_ours(files.read(self._prefix + name) or b"") for name in (FRONT, FEED)) or bool(self.pages())

    def pages(self) -> set[str]:
        """The files that are named like those of a day or a story."""
        paths = (path for part in _SUBFOLDERS for path in files.sizes_under(self._prefix + part.rstrip("/")))
        return set(filter(_PAGE.fullmatch, (path.removeprefix(self._prefix) for path in paths)))

    def read(self, name: str) -> bytes | None:
        """What the file holds, provided that it is ours to replace."""
        data = files.read(self._prefix + name)
        if data and not _is_ours(data):
            raise NewsbeamError(f"{self._prefix}{name} is not part of a newsbeam site: move it, or use another folder")
        return data

    def write(self, name: str, text: str) -> None:
        if (data := text.encode()) != self.read(name):
            files.delete(self._prefix + _RECORD)
            files.write(self._prefix + name, data)

    def remove(self, name: str) -> None:
        if _is_ours(files.read(self._prefix + name) or b""):
            files.delete(self._prefix + _RECORD)
            files.delete(self._prefix + name)

    def read_record(self, recipe: str) -> dict[str, Any]:
        """Empty unless the last refresh finished, and by the same recipe."""
        with suppress(ValueError, KeyError, TypeError):  # it is only a cache
            return dict(json.loads(files.read(self._prefix + _RECORD) or b"")[recipe])
        for part in ("", *_SUBFOLDERS):
            for half_written in files.matching(f"{glob.escape(self._prefix)}{part}.{'?' * 32}{files.STAGING_SUFFIX}"):
                files.delete(half_written)
        return {}

    def save_record(self, recipe: str, record: dict[str, Any]) -> None:
        if (data := json.dumps({recipe: record}).encode()) != files.read(self._prefix + _RECORD):
            files.write(self._prefix + _RECORD, data)


def _is_ours(data: bytes) -> bool:
    return _MARK.encode() in data[:200]
