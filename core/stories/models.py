"""The fitted arrays that ship with the package."""

from functools import cache
from importlib.resources import files
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray


@cache
def load(name: str) -> dict[str, NDArray[Any]]:
    with files(__package__).joinpath(name).open("rb") as file:
        return dict(np.load(file))


def packaged_version(*names: str) -> str:
    """A checksum that changes whenever one of the models is refitted."""
    return f"{crc32(b''.join(files(__package__).joinpath(name).read_bytes() for name in names)):08x}"
