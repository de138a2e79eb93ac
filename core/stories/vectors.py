"""Weighted term vectors of dispatches and of groups of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Bools, Floats, Ints, offsets_of, owners_of
from .members import NAME, Members
from .rows import ranking, row_entries, row_offsets, run_starts
from .terms import NUMBER, PHRASE, TITLE

# Each view weighs a dispatch's terms in its own way: see `vectors_of`.
VIEWS = ("story", "evidence", "spread", "words", "names", "others", "title", "numbers", "phrases", "presence")
STORY, WORDS, PRESENCE = map(VIEWS.index, ("story", "words", "presence"))
GROUP_TERMS = 256


@dataclass(frozen=True)
class Vectors:
    """A group's row is the mean of its members', so the product of two rows is the mean over their pairs."""

    offsets: Ints  # row i holds the entries offsets[i]:offsets[i + 1] of the next two
    terms: Ints  # ascending within a row
    weights: Floats  # (entries, views)
    sizes: Ints  # by row, like the rest: how many dispatches
    days: Floats  # their mean time of publication
    own_squares: Floats  # (rows, views): the mean of their products with themselves

    def __len__(self) -> int:
        return len(self.sizes)

    @classmethod
    def stack(cls, parts: Sequence["Vectors"]) -> "Vectors":
        lengths, *columns = zip(
            *((np.diff(p.offsets), p.terms, p.weights, p.sizes, p.days, p.own_squares) for p in parts), strict=True
        )
        return cls(offsets_of(np.concatenate(lengths)), *map(np.concatenate, columns))

    def take(self, rows: Ints) -> "Vectors":
        entries, offsets = row_entries(self.offsets, rows)
        return Vectors(
            offsets,
            self.terms[entries],
            self.weights.take(entries, 0),
            self.sizes[rows],
            self.days[rows],
            self.own_squares[rows],
        )

    def only(self, rows: Bools) -> "Vectors":
        """The other rows stay, but without their terms."""
        kept, offsets = rows[self.row].nonzero()[0], offsets_of(np.diff(self.offsets) * rows)
        return replace(self, offsets=offsets, terms=self.terms[kept], weights=self.weights.take(kept, 0))

    def scaled(self, by_entry: Floats) -> "Vectors":
        """Each row is then as a single dispatch would be, with no cohesion to tell."""
        weights = self.weights * by_entry.astype(np.float32)[:, None]
        return replace(self, weights=weights, own_squares=_squares(weights, self.offsets))

    @cached_property
    def row(self) -> Ints:
        """By entry."""
        return owners_of(self.offsets)

    @cached_property
    def squares(self) -> Floats:
        """(rows, views): each row's product with itself."""
        return _squares(self.weights, self.offsets) if (self.sizes > 1).any() else self.own_squares


def vectors_of(members: Members) -> Vectors:
    evidence, spread, tf_idf = map(members.weights, ("evidence", "spread", "tf_idf"))
    marks = members.entries["marks"].copy()
    word = 3 * tf_idf * (marks & PHRASE == 0)
    views = {
        "story": evidence * spread,
        "evidence": evidence,
        "spread": spread * spread,
        "words": unit_length(word, members.holder),
        "names": 2 * word * spread * (marks & NAME > 0),
        "others": evidence * spread * (marks & NAME == 0),
        "title": word * (marks & TITLE > 0),
        "numbers": word * (marks & NUMBER > 0),
        "phrases": spread * (marks & PHRASE > 0),
        "presence": np.ones_like(word),
    }
    weights = np.stack([views[name] for name in VIEWS], axis=1)
    sizes, squares = np.ones(len(members), int), _squares(weights, members.offsets)
    return Vectors(members.offsets, members.entries["term"].copy(), weights, sizes, members.days, squares)


def unit_length(weights: Floats, rows: Ints) -> Floats:
    """By entry, like both arguments."""
    lengths: Floats = np.sqrt(np.bincount(rows, weights * weights) + 1e-9).astype(np.float32)
    return weights / lengths[rows]


def means(vectors: Vectors, groups: Ints) -> Vectors:
    """One row for each group, numbered from 0, with its heaviest terms. Equal terms of one row are added up."""
    sizes = np.bincount(groups, vectors.sizes).astype(int)
    shares = vectors.sizes / sizes[groups]
    keys = groups[vectors.row] << 32 | vectors.terms
    order = keys.argsort(kind="stable")
    starts = run_starts(keys[order])
    adding = shares.astype(np.float32)[vectors.row[order]], order, starts
    weights = csr_array(adding, shape=(len(starts) - 1, len(order))) @ vectors.weights
    keys = keys[order[starts[:-1]]]
    offsets = row_offsets(keys >> 32, len(sizes))
    if np.diff(offsets).max(initial=0) > GROUP_TERMS:
        by_weight, ranks = ranking(keys >> 32, weights[:, STORY])
        kept = np.sort(by_weight[ranks < GROUP_TERMS])
        keys, weights = keys[kept], weights.take(kept, 0)
        offsets = row_offsets(keys >> 32, len(sizes))
    days, *own_squares = (np.bincount(groups, shares * column) for column in (vectors.days, *vectors.own_squares.T))
    return Vectors(
        offsets, keys.astype(np.uint32), weights, sizes, days.astype(float), np.array(own_squares, np.float32).T
    )


def _squares(weights: Floats, offsets: Ints) -> Floats:
    squares, filled = np.zeros((len(offsets) - 1, len(VIEWS)), np.float32), np.diff(offsets).nonzero()[0]
    squares[filled] = np.add.reduceat(weights * weights, offsets[filled])
    return squares
