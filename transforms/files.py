"""Files on the local disk or on any file system that Beam knows. Beam is imported only for the latter."""

import glob
import os
import re
import uuid
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

STAGING_SUFFIX = ".staging"


def is_remote(path: str) -> bool:
    return re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+://", path) is not None


def absolute(path: str | os.PathLike[str]) -> str:
    """One spelling of a path, which also holds in a worker with another working folder."""
    path = os.fspath(path)
    return path.rstrip("/") if is_remote(path) else str(Path(path).expanduser().resolve())


def open_file(path: str) -> IO[bytes]:
    """The bytes as they are, seekable and never decompressed."""
    if is_remote(path):
        return cast(IO[bytes], _beam().open(path, compression_type="uncompressed"))
    return Path(path).open("rb")


def read(path: str) -> bytes | None:
    """None where there is no such file."""
    if not exists(path):
        return None
    with open_file(path) as file:
        return file.read()


def exists(path: str) -> bool:
    return bool(_beam().exists(path)) if is_remote(path) else Path(path).is_file()


def write(path: str, data: bytes) -> None:
    """Readers see the old file or the whole new one."""
    if is_remote(path):
        # An object appears only when its upload is complete, whereas a rename there is not atomic.
        with _beam().create(path, compression_type="uncompressed") as file:
            file.write(data)
        return
    target = Path(path)
    staging = target.with_name(f".{uuid.uuid4().hex}{STAGING_SUFFIX}")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with staging.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        staging.replace(target)
    except OSError as error:
        staging.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, path) from None


def make_folder(path: str) -> None:
    if not is_remote(path):
        Path(path).mkdir(parents=True, exist_ok=True)


def delete(path: str) -> None:
    if not is_remote(path):
        Path(path).unlink(missing_ok=True)
    elif exists(path):
        _beam().delete([path])


def delete_staging(folder: str) -> None:
    """Clear away the half-written files of a killed writer."""
    if not is_remote(folder):
        for staging in Path(folder).rglob(f".*{STAGING_SUFFIX}"):
            staging.unlink()


def delete_empty_folder(path: str) -> None:
    if not is_remote(path):
        with suppress(OSError):
            Path(path).rmdir()


def sizes_under(folder: str) -> dict[str, int]:
    """Every file below a folder, by path, in order."""
    if is_remote(folder):
        return dict(sorted((found.path, found.size_in_bytes) for found in _matches(f"{folder}/**")))
    sizes = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # a writer may be at work
                sizes[f"{parent}/{name}"] = os.stat(f"{parent}/{name}").st_size  # noqa: PTH116
    return dict(sorted(sizes.items()))


def matching(pattern: str) -> list[str]:
    """The paths that a glob matches, in order."""
    if is_remote(pattern):
        return sorted(found.path for found in _matches(pattern))
    return sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207


def _matches(pattern: str) -> list[Any]:
    return list(_beam().match([pattern])[0].metadata_list)


def _beam() -> Any:
    from apache_beam.io.filesystems import FileSystems

    return FileSystems
