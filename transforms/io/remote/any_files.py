"""Any file system that Beam knows."""

import errno
import glob
import io
import os
import re
from typing import IO, Any

from apache_beam.io.filesystem import FileSystem
from apache_beam.io.filesystems import FileSystems

from .faults import RemoteError, absent, explained
from .ranges import PIECE_BYTES, in_pieces


class RemoteFiles:
    @explained
    def exists(self, path: str) -> bool:
        return bool(file_system(path).exists(path))

    @explained
    def open(self, path: str) -> IO[bytes]:
        if not self.exists(path):
            raise absent(path)
        file = file_system(path).open(path, compression_type="uncompressed")
        if len(start := file.read(PIECE_BYTES + 1)) <= PIECE_BYTES:
            file.close()
            return io.BytesIO(start)

        def fetch(start: int, end: int) -> bytes:
            file.seek(start)
            return bytes(file.read(end - start))

        file.seek(0, os.SEEK_END)
        return in_pieces(path, file.tell(), fetch)

    @explained
    def write(self, path: str, data: bytes, content_type: str) -> None:
        with file_system(path).create(path, content_type, compression_type="uncompressed") as file:
            file.write(data)

    @explained
    def delete(self, path: str) -> None:
        if self.exists(path):
            file_system(path).delete([glob.escape(path)])  # Beam takes it for a pattern

    @explained
    def _sizes(self, prefix: str) -> dict[str, int]:
        found = file_system(prefix).match([glob.escape(prefix) + "**"])[0].metadata_list
        return {file.path: file.size_in_bytes for file in found}

    def sizes(self, prefix: str) -> dict[str, int]:
        """Without the empty objects that some tools make to stand for folders."""
        return {path: size for path, size in self._sizes(prefix).items() if not path.endswith("/")}

    def matching(self, pattern: str) -> list[str]:
        """As on a disk. Beam's own matching finds no folder, and its `**/` stands for at least one."""
        listed = self.sizes(re.split(r"[*?[]", pattern)[0])
        folders = {path[: slash.start()] for path in listed for slash in re.finditer("/", path)}
        wanted = re.compile(FileSystem.translate_pattern(pattern).replace(".*/", "(?:.*/)?"))
        return list(filter(wanted.match, folders.union(listed)))


def file_system(path: str) -> Any:
    try:
        return FileSystems.get_filesystem(path)
    except ValueError:
        raise RemoteError(errno.ENOSYS, "Beam has no file system for this; s3:// and gs:// work", path) from None
