"""Candidates that cannot stand together: they tell one fact twice, or two states of it."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, greatest
from ..relations import diagonal, pairs_where, shared
from ..scoring.candidates import UNREADABLE
from ..scoring.score import Scored
from .figures import compare_figures

# Two sentences tell one fact if the other holds this share of the shorter's words, stop words left out.
SAME_FACT = 0.62
SAME_FACT_OF_TEASERS, FEW_AND_MANY = (0.58, 0.37), (3, 7)  # the more teasers there are, the more retell the event
# These add to that share.
RESTATING = 0.33  # both restate their own titles, and so tell the main event, each in its outlet's words
SAME_FIGURE = 0.2


@dataclass(frozen=True)
class Clashes:
    sameness: Floats  # a relation, like the next: how near two candidates come to telling one fact, where 1 is a clash
    clash: Bools
    outdated: Bools  # by candidate: a later dispatch has a newer figure, or the outcome
    stale: Bools  # by dispatch: its title or first sentence is outdated


def find_clashes(scored: Scored) -> Clashes:
    reading, stories, pool = scored.reading, scored.stories, scored.pool
    common = shared(stories, *scored.content_words, np.ones(len(reading.words)))
    size = diagonal(stories, common)
    # From here on, by pair of candidates that have a word in common, each pair both ways round.
    one, other = pairs_where(stories, common)
    one, other = one[one != other], other[one != other]
    cell = one, stories.slot[other]
    figures = compare_figures(scored, one, other, common[cell], 2 * common[cell] / (size[one] + size[other]))

    dispatch, restates = reading.dispatch[pool], scored.features["S"][pool]
    restating = np.minimum(restates[one], restates[other]) * (dispatch[one] != dispatch[other])
    share = common[cell] / np.minimum(size[one], size[other]) + RESTATING * restating + SAME_FIGURE * figures.agree
    limit = np.where(
        reading.is_teased, np.interp(reading.dispatches.sizes, FEW_AND_MANY, SAME_FACT_OF_TEASERS), SAME_FACT
    )
    sameness, clash = np.zeros(common.shape), np.zeros(common.shape, bool)
    sameness[cell] = share / limit[stories.owner[one]] * ~figures.are_unrelated
    clash[cell] = (sameness[cell] >= 1) | figures.differ

    # By sentence of the reading, since a title that is no candidate can be outdated too.
    outdated = scored.states.is_overtaken
    stands_alone = reading.flaws[pool] & UNREADABLE == 0
    outdated[pool[one[figures.is_revised & stands_alone[other]]]] = True
    stale = greatest(reading.dispatch, outdated & (reading.position <= 0), len(reading.recency)) > 0
    outdated |= stale[reading.dispatch] & (reading.position < 0)
    return Clashes(sameness, clash, outdated[pool], stale)
