"""Files behind a URL, such as s3:// or gs://. Every fault is an `OSError` of one line."""

from .any_files import RemoteFiles
from .s3_files import S3Files

__all__ = ["RemoteFiles", "files_at"]


def files_at(path: str) -> RemoteFiles:
    return S3Files() if path.startswith("s3://") else RemoteFiles()
