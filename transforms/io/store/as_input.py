"""Stores among a run's inputs. Only their archives are read."""

import re
from collections.abc import Iterable

from .. import files
from .queries import DAY_TABLES

_MARK = "/_store.json"


def archive_folders(folder: str) -> list[str]:
    """Empty unless the folder is a store."""
    return [f"{folder}/{table}" for table in DAY_TABLES] if files.exists(folder + _MARK) else []


def stores_among(paths: Iterable[str]) -> tuple[str, ...]:
    """Their folders, each with a closing slash."""
    return tuple(path.removesuffix(_MARK) + "/" for path in paths if path.endswith(_MARK))


def is_derived_table(path: str) -> bool:
    """Whether the file is of a store's summaries or rejects."""
    return any(files.exists(path[: table.start()] + _MARK) for table in re.finditer("/(?:summaries|rejects)/", path))
