"""How much a story is about a query, as against mentioning it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .matching import matches
from .syntax import Group, Query, wanted_phrases

if TYPE_CHECKING:
    import pyarrow as pa

    from ..arrays import Bools, Floats, Ints

# Whole numbers, so that sums are the same in any order.
IN_TITLE, PARTLY_IN_TITLE, IN_TEXT, DOUBTFUL = 20, 10, 4, 1


def weights(query: Query, texts: "pa.Array | pa.ChunkedArray", are_sure: "Sequence[bool] | Bools") -> "Ints":
    """For `searchable` texts that answer the query: what each says for its story."""
    import numpy as np
    import pyarrow.compute as pc

    titles = pc.list_element(pc.split_pattern(texts, "\n\n", max_splits=1), 0)
    any_phrase = Group(tuple((phrase,) for phrase in wanted_phrases(query)))
    cases = [~np.array(are_sure, bool), matches(query, titles), matches(any_phrase, titles)]
    return np.select(cases, [DOUBTFUL, IN_TITLE, PARTLY_IN_TITLE], IN_TEXT)


def relevance(weight: "Sequence[int] | Ints", dispatches: "Sequence[int] | Ints") -> "Floats":
    """By story: the share of it that is about the query, times the logarithm of how much that is."""
    import numpy as np

    about = np.divide(weight, IN_TITLE)
    scores: Floats = np.round(about / dispatches * np.log1p(about), 9)
    return scores
