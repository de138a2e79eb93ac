"""How rare each term is, from the window, the windows that it remembers, and a fixed table for when those are thin."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, offsets_of, owners_of
from .models import load
from .rows import find, run_starts

TABLE_FILE = "frequencies.npz"
TABLE_SLOTS = 1 << 18
TABLE_STEPS = 4  # a slot holds this many times the natural logarithm of one over its share of dispatches
# How many dispatches the table counts as, beside the recent ones: for the recent rarity, and for the usual one.
TABLE_WEIGHTS = (60, 3000)
# The most dispatches that a term counts in: a number, plus shares of all, fixed and in proportion to the table's.
# More than that is a big story, whose words have to stay rare if it is to hold together.
BURST, BURST_SHARE, BURST_TIMES = 30, 0.003, 3
BURST_SHARE_WITHOUT_TABLE = 0.03  # nothing then says which words are always common
RAREST = 1 / 3000  # all terms rarer than this weigh about the same, so weights don't grow with the volume of news


class Frequencies(NamedTuple):
    """How many of a window's dispatches hold each term."""

    dispatches: int
    terms: Ints  # ascending
    counts: Ints


def rarities(
    offsets: Ints, terms: Ints, seen: Ints, earlier: Sequence[Frequencies], language: str
) -> tuple[Floats, Frequencies]:
    """Two inverse document frequencies for each entry of a window's rows, and the window's own counts.

    The recent one tells apart the stories of a busy subject. The usual one holds together a story that fills the news.
    A dispatch counts only those seen no later than itself, so later arrivals don't change its weights.
    """
    arrived = np.sort(seen).searchsorted(seen, "right")
    keys = terms.astype(np.uint64) << 32 | arrived.astype(np.uint64).repeat(np.diff(offsets))
    keys, slots, holders = np.unique(keys, return_inverse=True, return_counts=True)
    starts, running = run_starts(keys >> 32), offsets_of(holders)
    own = Frequencies(len(seen), (keys[starts[:-1]] >> 32).astype(np.uint32), np.diff(running[starts]).astype(np.int32))

    term = owners_of(starts)
    counts = running[1:] - running[starts][term] + _counts(own.terms, earlier)[term]
    dispatches = (keys & 0xFFFFFFFF) + sum(window.dispatches for window in earlier)
    expected = table_shares(own.terms, language)[term]
    burst_share = BURST_SHARE if language in load(TABLE_FILE) else BURST_SHARE_WITHOUT_TABLE
    counts = np.minimum(counts, BURST + dispatches * (burst_share + BURST_TIMES * expected))
    priors = np.array(TABLE_WEIGHTS, float)[:, None]
    shares = (counts + priors * expected) / (dispatches + priors)
    return -np.log(shares + RAREST, dtype=np.float32).clip(max=-0.1).take(slots, 1), own


def _counts(terms: Ints, windows: Sequence[Frequencies]) -> Ints | Floats:
    if not windows:
        return np.zeros(len(terms))
    found, slots = find(np.concatenate([window.terms for window in windows]), terms)
    return np.bincount(slots, np.concatenate([window.counts for window in windows])[found], len(terms))


def table_shares(terms: Ints, language: str) -> Floats:
    """The share of dispatches that hold each term in the fixed table; 0 in a language that has none."""
    table = load(TABLE_FILE).get(language)
    return np.zeros(len(terms)) if table is None else np.exp(table[terms % TABLE_SLOTS] / -TABLE_STEPS)
