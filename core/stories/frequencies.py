"""How rare each term is, from the window, the windows that it remembers, and a fixed table for when those are thin."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .rows import find

TABLE_FILE = "frequencies.npz"
TABLE_SLOTS = 1 << 18
TABLE_STEPS = 4  # a slot holds this many times the natural logarithm of one over its share of dispatches
TABLE_WEIGHT = 300  # the table counts as this many dispatches
RAREST = 1 / 3000  # all terms rarer than this weigh about the same, so weights don't grow with the volume of news


class Frequencies(NamedTuple):
    """How many of a window's dispatches hold each term."""

    dispatches: int
    terms: Ints  # ascending
    counts: Ints


def rarity(own: Frequencies, earlier: Sequence[Frequencies], language: str) -> Floats:
    """The inverse document frequency of each of `own.terms`."""
    windows = [own, *earlier]
    found, slots = find(np.concatenate([window.terms for window in windows]), own.terms)
    counts = np.bincount(slots, np.concatenate([window.counts for window in windows])[found], len(own.terms))
    dispatches = sum(window.dispatches for window in windows)
    table = _tables().get(language)
    usual = 0 if table is None else np.exp(table[own.terms % TABLE_SLOTS] / -TABLE_STEPS)
    return np.asarray(-np.log((counts + TABLE_WEIGHT * usual) / (dispatches + TABLE_WEIGHT) + RAREST).clip(max=-0.1))


@cache
def _tables() -> dict[str, Ints]:
    with files(__package__).joinpath(TABLE_FILE).open("rb") as file:
        return dict(np.load(file))
