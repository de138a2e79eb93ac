"""Google Cloud Storage, by the client of Beam's file system for it.

That file system's methods each build a new client, and a read can mix two versions of a file.
"""

import io
from functools import lru_cache
from typing import IO, Any

from apache_beam.io.gcp import gcsio

from .any_files import RemoteFiles, file_system
from .faults import absent, explained, missing_extra
from .ranges import PIECE_BYTES, in_pieces


class GcsFiles(RemoteFiles):
    @explained
    def exists(self, path: str) -> bool:
        return bool(_storage(path).exists(path))

    @explained
    def open(self, path: str) -> IO[bytes]:
        found = _blob(path)
        try:
            found.reload()
            if found.size <= PIECE_BYTES:
                return io.BytesIO(_blob(path).download_as_bytes(raw_download=True))  # whichever version is there now
        except gcsio.NotFound:  # type: ignore[attr-defined]
            raise absent(path) from None
        version = found.bucket.blob(found.name, generation=found.generation)

        def fetch(start: int, end: int) -> bytes:
            return bytes(version.download_as_bytes(start=start, end=end - 1, raw_download=True))

        return in_pieces(path, found.size, fetch)

    @explained
    def write(self, path: str, data: bytes, content_type: str) -> None:
        _blob(path).upload_from_string(data, content_type)

    @explained
    def delete(self, path: str) -> None:
        _storage(path).delete(path)

    @explained
    def _sizes(self, prefix: str) -> dict[str, int]:
        return dict(_storage(prefix).list_files(prefix))


def _blob(path: str) -> Any:
    bucket, name = gcsio.parse_gcs_path(path)
    return _storage(path).client.bucket(bucket).blob(name)


def _storage(path: str) -> Any:
    if not gcsio.GCS_INSTALLED:
        raise missing_extra(path, "gcs")
    return _connect(file_system(path)._pipeline_options)


@lru_cache(maxsize=1)
def _connect(pipeline_options: Any) -> Any:
    return gcsio.GcsIO(pipeline_options=pipeline_options or {})
