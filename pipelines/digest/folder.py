"""A site's folder, which may also hold the user's own files. Ours are known by a mark near their start."""

import re

from ...core.errors import NewsbeamError
from ...transforms import files

MARK = b"Written by newsbeam"
_PAGE = re.compile(r"days/([0-9-]{10}|all)\.html|stories/[0-9a-f]{16}\.(html|svg)")
_STAGING = re.compile(rf"(days/|stories/)?\.[0-9a-f]{{32}}{re.escape(files.STAGING_SUFFIX)}")


class SiteFolder:
    def __init__(self, path: str) -> None:
        self.path = files.absolute(path)

    def pages(self) -> set[str]:
        """The files that are named like the page of a day or a story."""
        paths = (path for part in ("days", "stories") for path in files.sizes_under(f"{self.path}/{part}"))
        return set(filter(_PAGE.fullmatch, map(self._name, paths)))

    def check(self, name: str) -> bytes | None:
        """What the file holds now, provided that it is ours to replace."""
        data = files.read(f"{self.path}/{name}")
        if data and not _is_ours(data):
            raise NewsbeamError(f"{self.path}/{name} was not written by newsbeam: move it, or choose another folder")
        return data

    def write(self, name: str, text: str) -> None:
        if (data := text.encode()) != self.check(name):
            files.write(f"{self.path}/{name}", data)

    def remove(self, name: str) -> None:
        if _is_ours(files.read(f"{self.path}/{name}") or b""):
            files.delete(f"{self.path}/{name}")

    def sweep(self) -> None:
        """Remove what a kill in mid-write left behind."""
        for path in files.sizes_under(self.path):
            if _STAGING.fullmatch(self._name(path)):
                files.delete(path)

    def _name(self, path: str) -> str:
        return path.removeprefix(f"{self.path}/")


def _is_ours(data: bytes) -> bool:
    return MARK in data[:200]
