"""Relations between the candidates of one story, as matrices with a row per candidate and a column per slot."""

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Floats, Ints, offsets_of
from .groups import Groups, Numbers


def shared(stories: Groups, candidate: Ints, concept: Ints, weight: Numbers) -> Floats:
    """The weight of the concepts that each two candidates share. The diagonal is each one's own.

    `candidate` (ascending) and `concept` list who holds what. Whole weights give exact sums.
    """
    rows = offsets_of(np.bincount(candidate, minlength=len(stories.owner)))
    shape = (len(stories.owner), len(weight))
    holds = csr_array((np.ones(len(concept), np.float32), concept, rows), shape)
    # No two stories have a concept in common, so the product is small.
    product = csr_array((weight[concept].astype(np.float32), concept, rows), shape) @ holds.T
    dense: Floats = csr_array(
        (product.data, stories.slot[product.indices], product.indptr), (shape[0], stories.width)
    ).toarray()
    return dense


def diagonal(stories: Groups, relation: Floats) -> Floats:
    return relation[np.arange(len(relation)), stories.slot]


def across(stories: Groups, values: Numbers, padding: float = 0) -> np.ndarray:
    """The value of the other candidate of each pair."""
    return stories.grid(values, padding)[stories.owner]


def pairs_where(stories: Groups, relation: Numbers) -> tuple[Ints, Ints]:
    """Both candidates of each pair for which the relation is not 0."""
    one, slot = np.divmod(np.flatnonzero(relation), stories.width)
    return one, stories.offsets[stories.owner[one]] + slot
