"""Files behind a URL, such as s3:// or gs://. Every fault is an `OSError` of one line."""

from .any_files import RemoteFiles
from .gcs_files import GcsFiles
from .s3_files import S3Files

__all__ = ["RemoteFiles", "files_at"]

_BY_SCHEME = {"s3": S3Files, "gs": GcsFiles}


def files_at(path: str) -> RemoteFiles:
    return _BY_SCHEME.get(path.partition("://")[0], RemoteFiles)()
