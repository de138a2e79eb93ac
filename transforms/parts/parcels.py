"""Values on their way from one process to another."""

import pickle
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ..io.files import STAGING_SUFFIX

_LARGEST_IN_MEMORY = 16 << 10


def pack(values: Sequence[Any], scratch: str | None = None) -> bytes:
    """A large parcel may wait in a `scratch` folder, so that a run holds only those that it is working on."""
    parcel = pickle.dumps(values, pickle.HIGHEST_PROTOCOL)
    if scratch is None or len(parcel) <= _LARGEST_IN_MEMORY:
        return parcel
    path = Path(scratch, f".{uuid.uuid4().hex}{STAGING_SUFFIX}")
    path.write_bytes(parcel)
    return pickle.dumps(path)


def unpack(parcels: Iterable[bytes]) -> list[Any]:
    values = []
    for parcel in parcels:
        if isinstance(content := pickle.loads(parcel), Path):
            path, content = content, pickle.loads(content.read_bytes())
            path.unlink()
        values += content
    return values
