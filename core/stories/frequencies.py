"""How rare each term is, from the window, the windows that it remembers, and a fixed table for when those are thin."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .models import load
from .rows import find

TABLE_FILE = "frequencies.npz"
TABLE_SLOTS = 1 << 18
TABLE_STEPS = 4  # a slot holds this many times the natural logarithm of one over its share of dispatches
# How many dispatches the table counts as, beside the recent ones: for the recent rarity, and for the usual one.
TABLE_WEIGHTS = (60, 3000)
RAREST = 1 / 3000  # all terms rarer than this weigh about the same, so weights don't grow with the volume of news


class Frequencies(NamedTuple):
    """How many of a window's dispatches hold each term."""

    dispatches: int
    terms: Ints  # ascending
    counts: Ints


def rarities(own: Frequencies, earlier: Sequence[Frequencies], language: str) -> Floats:
    """Two inverse document frequencies of each of `own.terms`.

    The recent one tells apart the stories of a busy subject. The usual one holds together a story that fills the news.
    """
    windows = [own, *earlier]
    found, slots = find(np.concatenate([window.terms for window in windows]), own.terms)
    counts = np.bincount(slots, np.concatenate([window.counts for window in windows])[found], len(own.terms))
    dispatches = sum(window.dispatches for window in windows)
    priors = np.array(TABLE_WEIGHTS)[:, None]
    shares = (counts + priors * table_shares(own.terms, language)) / (dispatches + priors)
    return np.asarray(-np.log(shares + RAREST).clip(max=-0.1), np.float32)


def table_shares(terms: Ints, language: str) -> Floats:
    """The share of dispatches that hold each term in the fixed table; 0 in a language that has none."""
    table = load(TABLE_FILE).get(language)
    return np.zeros(len(terms)) if table is None else np.exp(table[terms % TABLE_SLOTS] / -TABLE_STEPS)
