"""Weighted term vectors of dispatches and of groups of them, and how alike two are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Bools, Floats, Ints, offsets_of, owners_of
from .members import NAME, Members
from .rows import entries_of, greatest, ranking, row_offsets, run_starts, shared_terms
from .terms import NUMBER, PHRASE, TITLE

# Each view weighs a dispatch's terms in its own way: see `vectors_of`.
VIEWS = ("story", "evidence", "spread", "words", "names", "title", "numbers", "phrases", "presence")
STORY, WORDS, PRESENCE = map(VIEWS.index, ("story", "words", "presence"))
_COVERED = ("spread", "names")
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
        entries, offsets = entries_of(self.offsets, rows)
        return Vectors(offsets, self.terms[entries], self.weights.take(entries, 0), self.sizes[rows], self.days[rows], self.own_squares[rows])

    def only(self, rows: Bools) -> "Vectors":
        """The other rows stay, but without their terms."""
        kept, offsets = rows[self.row].nonzero()[0], offsets_of(np.diff(self.offsets) * rows)
        return replace(self, offsets=offsets, terms=self.terms[kept], weights=self.weights.take(kept, 0))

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
    return weights / np.sqrt(np.bincount(rows, weights * weights) + 1e-9).astype(np.float32)[rows]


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
        order, ranks = ranking(keys >> 32, weights[:, STORY])
        kept = np.sort(order[ranks < GROUP_TERMS])
        keys, weights = keys[kept], weights.take(kept, 0)
        offsets = row_offsets(keys >> 32, len(sizes))
    days, *own_squares = (np.bincount(groups, shares * column) for column in (vectors.days, *vectors.own_squares.T))
    return Vectors(offsets, keys.astype(np.uint32), weights, sizes, days, np.array(own_squares, np.float32).T)


def likeness(vectors: Vectors, left: Ints, right: Ints) -> dict[str, Floats]:
    """Inputs for each pair of rows, whichever way round. The *lesser* row has fewer dispatches, or else less weight."""
    covered = [VIEWS.index(name) for name in _COVERED]
    products, best_term = np.zeros((len(left), len(VIEWS)), np.float32), np.zeros(len(left), np.float32)
    left_shared, right_shared = np.zeros((2, len(left), len(covered)), np.float32)
    for pairs, ours, theirs in shared_terms(vectors.offsets, vectors.terms, left, right):
        starts = run_starts(pairs)[:-1]
        pairs, ours, theirs = pairs[starts], vectors.weights.take(ours, 0), vectors.weights.take(theirs, 0)
        products[pairs] = np.add.reduceat(ours * theirs, starts)
        best_term[pairs] = np.maximum.reduceat(ours[:, STORY] * theirs[:, STORY], starts)
        left_shared[pairs] = np.add.reduceat(ours[:, covered] ** 2 * theirs[:, [PRESENCE]], starts)
        right_shared[pairs] = np.add.reduceat(theirs[:, covered] ** 2 * ours[:, [PRESENCE]], starts)

    is_swapped = is_greater(vectors, left, right)
    sides = {
        "lesser": (np.where(is_swapped, right, left), np.where(is_swapped[:, None], right_shared, left_shared)),
        "greater": (np.where(is_swapped, left, right), np.where(is_swapped[:, None], left_shared, right_shared)),
    }
    cosines = products / np.sqrt(vectors.squares[left] * vectors.squares[right] + 1e-8)
    inputs = _named("{} cosine", VIEWS, np.sqrt(cosines)) | _named("{} product", VIEWS, np.log1p(8 * products))
    heaviest = greatest(vectors.row, vectors.weights[:, STORY], len(vectors)) ** 2 / (vectors.squares[:, STORY] + 1e-3)
    for side, (rows, shared) in sides.items():
        inputs[f"{side}'s heaviest term"] = heaviest[rows]
        squares = vectors.squares[rows]
        inputs |= _named(side + "'s {}", VIEWS, np.log1p(4 * squares))
        inputs |= _named(side + "'s {} shared", _COVERED, np.sqrt(shared / (squares[:, covered] + 1e-3)))
    inputs["best term"] = np.sqrt(best_term)
    inputs["other terms"] = np.sqrt((products[:, STORY] - best_term).clip(0))
    inputs["best term's share"] = best_term / (products[:, STORY] + 1e-3)
    inputs["gap"] = gap_input(abs(vectors.days[left] - vectors.days[right]))
    return inputs


def cohesion(vectors: Vectors, rows: Ints) -> dict[str, Floats]:
    """By row, in each view: about the mean cosine between its members. 1 for a single one."""
    sizes, own = vectors.sizes[rows, None], vectors.own_squares[rows]
    between = (sizes * vectors.squares[rows] - own).clip(0) / (np.maximum(sizes - 1, 1) * own + 1e-3)
    return _named("{} cohesion", VIEWS, np.where(sizes > 1, np.sqrt(between), 1))


def is_greater(vectors: Vectors, left: Ints, right: Ints) -> Bools:
    bulk = vectors.sizes + vectors.squares[:, STORY] / (1 + vectors.squares[:, STORY])
    greater: Bools = bulk[left] > bulk[right]
    return greater


def gap_input(days: Floats) -> Floats:
    """No fitted story was silent for longer than a week."""
    return np.log1p(2 * days.clip(0, 7))


def _squares(weights: Floats, offsets: Ints) -> Floats:
    squares, filled = np.zeros((len(offsets) - 1, len(VIEWS)), np.float32), np.diff(offsets).nonzero()[0]
    squares[filled] = np.add.reduceat(weights * weights, offsets[filled])
    return squares


def _named(pattern: str, names: Sequence[str], columns: Floats) -> dict[str, Floats]:
    return dict(zip(map(pattern.format, names), columns.T, strict=True))
