"""Names for array types, and operations on runs: consecutive stretches of one array, given by their offsets."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Bools = NDArray[np.bool_]


def offsets_of(lengths: Ints | Bools) -> Ints:
    """Where each run starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def owners_of(offsets: Ints) -> Ints:
    """For each element, the run that holds it."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each pair, end to end."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def joined(parts: Sequence[np.ndarray], fields: np.dtype) -> np.ndarray:
    """Of arrays with fields, which `concatenate` would copy field by field."""
    if len(parts) == 1:
        return parts[0]
    return np.frombuffer(b"".join([part.view(np.uint8).data for part in parts]), fields)


def greatest(owners: Ints, values: Floats | Ints | Bools, count: int, default: float = 0) -> Floats:
    """By owner, of `count`: the greatest of its values and the default. `owners` is by value, in any order."""
    found = np.full(count, float(default))
    np.maximum.at(found, owners, values.astype(float, copy=False))
    return found


def least(owners: Ints, values: Floats | Ints, count: int) -> Floats:
    """Infinite for an owner without values."""
    return -greatest(owners, -values, count, -np.inf)
