"""The last word on the headline, once it is known what the summary says and what is outdated."""

import numpy as np

from ...arrays import Bools, Ints
from ..groups import most
from ..scoring.headlines import best_titles
from ..scoring.score import Scored

STALE = 0.3  # what is left of a title's merit if its dispatch opens on an outdated state
UNTOLD = 0.5  # likewise, if the summary has none of its words


def final_headlines(scored: Scored, chosen: Ints, stale: Bools) -> Ints:
    """By story: a sentence of the reading, or -1. `stale` is by dispatch."""
    reading, told = scored.reading, scored.pool[chosen]
    count, is_title = len(reading.recency), reading.position < 0
    borne_out = most(reading.dispatch, reading.mean_content(reading.words_of(told)) * is_title, count)
    merit = scored.headlines.merit * np.where(stale, STALE, 1) * np.interp(borne_out, [0, 1], [UNTOLD, 1])
    # A headline that opens the summary stays, since a second title would only say it again.
    kept = np.isin(scored.headlines.title, told)
    return np.where(kept, scored.headlines.title, best_titles(reading, merit))
