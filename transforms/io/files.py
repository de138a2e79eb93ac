"""Files on a disk, or through fsspec on S3 or Cloud Storage. Paths have forward slashes, on Windows too.

A file that can't be looked up raises an `OSError`. It is never taken for one that is absent.
"""

import errno
import io
import mimetypes
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

STAGING_SUFFIX = ".staging"
_ABSENT = (FileNotFoundError, NotADirectoryError)
_NO_BUCKET = "bucket does not exist"
_EXTRAS = {"s3": "s3", "gs": "gcs"}
# A remote file up to this size comes in one request, so a writer can't replace it halfway.
_PIECE_BYTES = 8 << 20
mimetypes.add_type("application/atom+xml", ".atom")  # not every system knows it


class RemoteError(OSError):
    def __str__(self) -> str:
        return f"{self.filename}: {self.strerror}"


def is_remote(path: str) -> bool:
    return re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+://", path) is not None


def absolute(path: str | os.PathLike[str]) -> str:
    """One spelling of a path, which also holds in a worker with another working folder."""
    path = os.fspath(path)
    return path.rstrip("/") if is_remote(path) else Path(path).expanduser().resolve().as_posix()


def open_file(path: str) -> IO[bytes]:
    """The bytes as they are, seekable and never decompressed."""
    if not is_remote(path):
        return Path(path).open("rb")
    with _file_system(path) as system:
        found = system.info(path)
        if found["size"] <= _PIECE_BYTES:
            return io.BytesIO(_whole(system, path))
        # Each piece must be of this version. s3fs sees to that by itself.
        version = {"generation": found["generation"]} if "generation" in found else {}
        file: IO[bytes] = system.open(path, block_size=_PIECE_BYTES, cache_type="readahead", **version)
        return file


def read(path: str) -> bytes | None:
    """None where there is no such file."""
    with suppress(*_ABSENT):
        if not is_remote(path):
            return Path(path).read_bytes()
        with _file_system(path) as system:
            return _whole(system, path)
    return None


def _whole(system: Any, path: str) -> bytes:
    """In one request: by default the libraries fetch ranges side by side."""
    return bytes(system.cat_file(path, **{"concurrency": 1} if path.startswith("gs:") else {}))


def exists(path: str) -> bool:
    if not is_remote(path):
        return Path(path).is_file()
    with suppress(*_ABSENT), _file_system(path) as system:
        return bool(system.info(path)["type"] == "file")
    return False


def write(path: str, data: bytes) -> None:
    """Readers see the old file or the whole new one."""
    target = Path(path)
    if is_remote(path):
        # An object appears only when its upload is complete, whereas a rename there is not atomic.
        keyword = "ContentType" if path.startswith("s3:") else "content_type"
        with _file_system(path) as system:
            system.pipe_file(path, data, **{keyword: mimetypes.guess_type(path)[0] or "application/octet-stream"})
    elif target.is_char_device() or target.is_fifo():
        target.write_bytes(data)  # such as /dev/stdout, which must not be replaced
    else:
        _replace(target.resolve() if target.is_symlink() else target, data)


def _replace(target: Path, data: bytes) -> None:
    staging = target.with_name(f".{uuid.uuid4().hex}{STAGING_SUFFIX}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with staging.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        staging.replace(target)
    except OSError as error:
        with suppress(OSError):
            staging.unlink()
        raise OSError(error.errno, error.strerror, str(target)) from None


def local_status(path: str) -> os.stat_result | None:
    """None for a file that is remote or gone."""
    return Path(path).stat() if not is_remote(path) and Path(path).is_file() else None


def version(path: str) -> str | None:
    """Changes whenever the file is written again. None where there is no such file."""
    with suppress(*_ABSENT):
        if not is_remote(path):
            status = Path(path).stat()
            return f"{status.st_size} {status.st_ino} {status.st_mtime_ns}"
        with _file_system(path) as system:
            about = system.info(path)
            return str(about.get("ETag") or about["generation"])
    return None


def delete(path: str, with_empty_folder: bool = False) -> None:
    with suppress(FileNotFoundError), _file_system(path) as system:
        system.rm_file(path)
    if with_empty_folder and not is_remote(path):
        with suppress(OSError):
            Path(path).parent.rmdir()


def move(path: str, target: str) -> None:
    """On a disk it takes no room."""
    if is_remote(path):
        write(target, read(path) or b"")
        delete(path)
    else:
        Path(target).parent.mkdir(parents=True, exist_ok=True)
        Path(path).replace(target)


def sizes_under(folder: str) -> dict[str, int]:
    """Every file below a folder, by path, in order."""
    sizes = {}
    if is_remote(folder):
        with _file_system(folder) as system:
            try:
                found = system.find(folder, detail=True)
            except FileNotFoundError:  # an absent folder is only empty there
                raise OSError(f"the {_NO_BUCKET}") from None
        sizes = {_scheme(folder) + name: one["size"] for name, one in found.items()}
    else:  # fsspec would take a subfolder that it may not list for an empty one
        for parent, _, names in os.walk(folder, onerror=_raise_if_it_matters):
            for name in names:
                with suppress(FileNotFoundError):  # a writer may be at work
                    sizes[f"{parent.replace(os.sep, '/')}/{name}"] = Path(parent, name).stat().st_size
    # Some tools make empty objects to stand for folders.
    return {path: sizes[path] for path in sorted(sizes) if path != folder and not path.endswith("/")}


def _raise_if_it_matters(error: OSError) -> None:
    # The top of a volume holds folders that only root may list.
    if not isinstance(error, _ABSENT) and not Path(error.filename).name.startswith((".", "lost+found")):
        raise error


def matching(pattern: str) -> list[str]:
    """The files and folders that a glob matches, in order."""
    with _file_system(pattern) as system:
        return sorted(_scheme(pattern) + name for name in system.glob(pattern))


def _scheme(path: str) -> str:
    return path[: path.index("://") + 3] if is_remote(path) else ""


@contextmanager
def _file_system(path: str) -> Iterator[Any]:
    """The storage libraries' many errors come out as one line that names the path."""
    import fsspec  # here, since a search on a disk can do without it

    if not is_remote(path):
        yield fsspec.filesystem("file")
        return
    if (scheme := path.partition("://")[0]) not in _EXTRAS:
        raise RemoteError(errno.ENOSYS, "of remote paths, only s3:// and gs:// work", path)
    try:
        yield _remote_system(scheme)
        return
    except ImportError:
        reason = f"this needs the {_EXTRAS[scheme]} extra: pip install '.[{_EXTRAS[scheme]}]' in newsbeam's source"
    except Exception as error:
        reason = " ".join(str(error).split()) or type(error).__name__
        # A missing bucket or credential helper must not pass for this file.
        if isinstance(error, FileNotFoundError) and not error.filename and _NO_BUCKET not in reason:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path) from None
    # Raised out here it has no context, so that a failed pipeline reports this and not a bare socket error.
    raise RemoteError(errno.EIO, reason, path)


def _remote_system(scheme: str) -> Any:
    if scheme == "s3":
        import fsspec

        return fsspec.filesystem(scheme, use_listings_cache=False, max_concurrency=1)
    from gcsfs.core import GCSFileSystem

    # Left to itself, gcsfs goes on without credentials where those that were named can't be had.
    unnamed = "anon" if os.environ.get("STORAGE_EMULATOR_HOST") else None
    token = "google_default" if os.environ.get("GOOGLE_APPLICATION_CREDENTIALS") else unnamed
    return GCSFileSystem(token=token, use_listings_cache=False)
