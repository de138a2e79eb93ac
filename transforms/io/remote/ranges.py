"""Reading a large remote file piece by piece."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

from apache_beam.io.filesystemio import DownloaderStream

from .faults import explained

# A file up to this size comes in one request, so a writer can't replace it halfway.
PIECE_BYTES = 8 << 20


def in_pieces(path: str, size: int, fetch: Callable[[int, int], bytes]) -> IO[bytes]:
    """`fetch(start, end)` should keep to one version of the file, or fail."""
    pieces: Any = _Pieces(path, size, fetch)
    return io.BufferedReader(DownloaderStream(pieces, read_buffer_size=PIECE_BYTES), PIECE_BYTES)


@dataclass(frozen=True)
class _Pieces:
    path: str
    size: int
    fetch: Callable[[int, int], bytes]

    def get_range(self, start: int, end: int) -> bytes:
        return self._fetch(self.path, start, end)

    @explained
    def _fetch(self, _path: str, start: int, end: int) -> bytes:
        return self.fetch(start, end)
