"""How alike two dispatches or groups are, as named inputs of the networks."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Bools, Floats, Ints, greatest
from .rows import run_starts, shared_terms
from .vectors import PRESENCE, STORY, VIEWS, Vectors

_COVERED = ("spread", "names")  # the views in which it counts how much of each side the other has


def likeness(vectors: Vectors, left: Ints, right: Ints) -> dict[str, Floats]:
    """Inputs for each pair of rows, whichever way round. The *lesser* row has fewer dispatches, or else less weight."""
    covered = [VIEWS.index(name) for name in _COVERED]
    products, best_term = np.zeros((len(left), len(VIEWS)), np.float32), np.zeros(len(left), np.float32)
    left_shared, right_shared = np.zeros((2, len(left), len(covered)), np.float32)
    for pairs, our_entries, their_entries in shared_terms(vectors.offsets, vectors.terms, left, right):
        starts = run_starts(pairs)[:-1]
        pairs, ours, theirs = (
            pairs[starts],
            vectors.weights.take(our_entries, 0),
            vectors.weights.take(their_entries, 0),
        )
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
    gap: Floats = np.log1p(2 * days.clip(0, 7))
    return gap


def _named(pattern: str, names: Sequence[str], columns: Floats) -> dict[str, Floats]:
    return dict(zip(map(pattern.format, names), columns.T, strict=True))
