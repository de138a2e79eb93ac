"""Files on the local disk or on any file system that Beam knows. Beam is imported only for the latter.

A file that can't be looked up raises an `OSError`. It is never taken for one that is absent.
"""

import glob
import json
import mimetypes
import os
import re
import stat
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeVar

from ...core.errors import NewsbeamError

if TYPE_CHECKING:
    from .remote import RemoteFiles

Parsed = TypeVar("Parsed")
STAGING_SUFFIX = ".staging"
_ABSENT = (FileNotFoundError, NotADirectoryError)


def is_remote(path: str) -> bool:
    return re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+://", path) is not None


def absolute(path: str | os.PathLike[str]) -> str:
    """One spelling of a path, which also holds in a worker with another working folder."""
    path = os.fspath(path)
    return path.rstrip("/") if is_remote(path) else str(Path(path).expanduser().resolve())


def open_file(path: str) -> IO[bytes]:
    """The bytes as they are, seekable and never decompressed."""
    return _remote(path).open(path) if is_remote(path) else Path(path).open("rb")


def read(path: str) -> bytes | None:
    """None where there is no such file."""
    with suppress(*_ABSENT), open_file(path) as file:
        return file.read()
    return None


def read_json(path: str, parse: Callable[[Any], Parsed], absent: Parsed) -> Parsed:
    """One of the store's own small files. `parse` raises where the content has the wrong shape."""
    data = read(path)
    try:
        return absent if data is None else parse(json.loads(data))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise NewsbeamError(f"{path} is damaged: {error}") from None


def exists(path: str) -> bool:
    if is_remote(path):
        return "/" in path.partition("://")[2] and _remote(path).exists(path)  # a bucket is no file
    return Path(path).is_file()


def write(path: str, data: bytes) -> None:
    """Readers see the old file or the whole new one."""
    if is_remote(path):
        # An object appears only when its upload is complete, whereas a rename there is not atomic.
        _remote(path).write(path, data, mimetypes.guess_type(path)[0] or "application/octet-stream")
        return
    target = Path(path)
    with suppress(FileNotFoundError):
        mode = target.lstat().st_mode
        if not stat.S_ISREG(mode) and (target.is_char_device() or target.is_fifo()):
            target.write_bytes(data)  # such as /dev/stdout, which must not be replaced
            return
        target = target.resolve() if stat.S_ISLNK(mode) else target
    try:
        _replace(target, data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def _replace(target: Path, data: bytes) -> None:
    staging = target.with_name(f".{uuid.uuid4().hex}{STAGING_SUFFIX}")
    if not target.parent.is_dir():
        target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with staging.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        staging.replace(target)
    except OSError:
        staging.unlink(missing_ok=True)
        raise


def local_status(path: str) -> os.stat_result | None:
    """None for a file that is remote or gone."""
    return Path(path).stat() if not is_remote(path) and Path(path).is_file() else None


def make_folder(path: str) -> None:
    if not is_remote(path):
        Path(path).mkdir(parents=True, exist_ok=True)


def delete(path: str) -> None:
    if is_remote(path):
        _remote(path).delete(path)
    else:
        Path(path).unlink(missing_ok=True)


def delete_staging(folder: str) -> None:
    """Clear away the half-written files of a killed writer."""
    if not is_remote(folder):
        for staging in Path(folder).rglob(f".*{STAGING_SUFFIX}"):
            staging.unlink(missing_ok=True)


def delete_empty_folder(path: str) -> None:
    if not is_remote(path):
        with suppress(OSError):
            Path(path).rmdir()


def sizes_under(folder: str) -> dict[str, int]:
    """Every file below a folder, by path, in order."""
    if is_remote(folder):
        return dict(sorted(_remote(folder).sizes(f"{folder}/").items()))
    sizes = {}
    for parent, _, names in os.walk(folder, onerror=_raise_if_it_matters):
        for name in names:
            with suppress(FileNotFoundError):  # a writer may be at work
                sizes[f"{parent}/{name}"] = os.stat(f"{parent}/{name}").st_size  # noqa: PTH116
    return dict(sorted(sizes.items()))


def _raise_if_it_matters(error: OSError) -> None:
    # The top of a volume holds folders that only root may list.
    if not isinstance(error, _ABSENT) and not Path(error.filename).name.startswith((".", "lost+found")):
        raise error


def matching(pattern: str) -> list[str]:
    """The files and folders that a glob matches, in order."""
    if is_remote(pattern):
        return sorted(_remote(pattern).matching(pattern))
    return sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207


def _remote(path: str) -> "RemoteFiles":
    from .remote import files_at

    return files_at(path)
