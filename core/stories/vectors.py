"""Weighted term vectors of dispatches, and of groups of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Floats, Ints, offsets_of, owners_of, ranges
from .profiles import FACT, LEAD, NAME, NAME_PART, PHRASE, TITLE, Profiles
from .rows import ranking, row_offsets, run_starts

# Each view weighs a dispatch's terms in its own way, and has length 1. The last is not scaled: in a product of two
# rows, each shared word or whole name gives its rarity, and twice that if it is in both titles.
VIEWS = ("all", "rare", "names", "lead", "recent", "clues")
ALL, RARE, NAMES, CLUES = map(VIEWS.index, ("all", "rare", "names", "clues"))
TRAITS = 3
GROUP_TERMS = 200
_HIGH_RARITY = 8
_MICROSECONDS_A_DAY = 86_400e6


class Vectors(NamedTuple):
    """A group's row is the mean of its members', so a product of two rows is the mean cosine of their pairs."""

    offsets: Ints  # row i holds the entries offsets[i]:offsets[i + 1] of the next two
    terms: Ints  # ascending within a row
    weights: Floats  # by entry and view
    sizes: Ints  # by row, like the rest: how many dispatches
    days: Floats  # their mean time of publication
    traits: Floats  # by row and trait: their mean number of terms, and the share of weight in facts and in names

    @classmethod
    def stack(cls, parts: Sequence["Vectors"]) -> "Vectors":
        offsets, *columns = zip(*parts, strict=True)
        lengths = np.concatenate([part[1:] - part[:-1] for part in offsets])
        return cls(offsets_of(lengths), *map(np.concatenate, columns))

    def take(self, rows: Ints) -> "Vectors":
        lengths = np.diff(self.offsets)[rows]
        entries = ranges(self.offsets[rows], lengths)
        by_row = self.sizes[rows], self.days[rows], self.traits[rows]
        return Vectors(offsets_of(lengths), self.terms[entries], self.weights.take(entries, 0), *by_row)


def weigh(profiles: Profiles, recent: Floats, usual: Floats) -> Vectors:
    """From the two rarities of each entry's term."""
    in_title, in_lead, is_name, is_fact = (profiles.marks & mark > 0 for mark in (TITLE, LEAD, NAME, FACT))
    titled = np.float32(1) + in_title
    frequency = 1 + np.log(profiles.counts + in_title.astype(np.float32))
    rarity = (recent + usual) / 2
    weight = frequency * rarity
    rare = weight * (rarity / _HIGH_RARITY) ** 2
    views = [weight, rare, rare * is_name, weight * in_lead * titled, frequency * recent * recent]
    clues = np.sqrt(usual * titled) * (profiles.marks & (PHRASE | NAME_PART) == 0)

    lengths = np.diff(profiles.offsets)
    rows = owners_of(profiles.offsets).astype(np.intp)
    *masses, facts = (np.bincount(rows, view * view, len(lengths)) + 1e-9 for view in (*views, weight * is_fact))
    traits = np.stack([lengths, facts / masses[ALL], masses[NAMES] / masses[ALL]], 1)
    scales = np.sqrt(np.stack([*masses, np.ones(len(lengths))], 1), dtype=np.float32)
    weights = np.stack([*views, clues], 1) / scales.repeat(lengths, 0)
    days = profiles.published / _MICROSECONDS_A_DAY
    return Vectors(profiles.offsets, profiles.terms, weights, np.ones_like(lengths), days, traits)


def means(vectors: Vectors, groups: Ints) -> Vectors:
    """One row for each group, numbered from 0, with its heaviest terms."""
    sizes = np.bincount(groups, vectors.sizes).astype(np.int64)
    shares = vectors.sizes / sizes[groups]
    rows = owners_of(vectors.offsets)
    keys = groups.astype(np.int64)[rows] << 32 | vectors.terms
    order: Ints = keys.argsort(kind="stable")
    starts = run_starts(keys[order])
    sums = csr_array((shares.astype(np.float32)[rows[order]], order, starts), shape=(len(starts) - 1, len(order)))
    weights, keys = sums @ vectors.weights, keys[order[starts[:-1]]]
    order, ranks = ranking(keys >> 32, weights[:, ALL])
    kept = np.sort(order[ranks < GROUP_TERMS])
    keys = keys[kept]
    days, *traits = (np.bincount(groups, shares * column) for column in (vectors.days, *vectors.traits.T))
    offsets = row_offsets(keys >> 32, len(sizes))
    return Vectors(
        offsets, keys.astype(np.uint32), weights.take(kept, 0), sizes, days.astype(float), np.stack(traits, 1)
    )
