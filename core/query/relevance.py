"""How much a story is about a query, as against mentioning it."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .folding import fold
from .matching import matches
from .syntax import Group, Query, wanted_phrases

if TYPE_CHECKING:
    from ..arrays import Bools

# Whole numbers, so that sums are the same in any order.
IN_TITLE, PARTLY_IN_TITLE, IN_TEXT, DOUBTFUL = 20, 10, 4, 1


def weights(query: Query, titles: Sequence[str], are_sure: "Sequence[bool] | Bools") -> list[int]:
    """For dispatches that answer the query: what each says for its story."""
    import numpy as np
    import pyarrow as pa

    folded = pa.array(map(fold, titles), pa.large_string())
    any_phrase = Group(tuple((phrase,) for phrase in wanted_phrases(query)))
    cases = [~np.array(are_sure, bool), matches(query, folded), matches(any_phrase, folded)]
    return list(np.select(cases, [DOUBTFUL, IN_TITLE, PARTLY_IN_TITLE], IN_TEXT).tolist())


def relevance(weight: int, dispatches: int) -> float:
    """The share of a story that is about the query, times the logarithm of how much that is."""
    about = weight / IN_TITLE
    return round(about / dispatches * math.log1p(about), 9)
