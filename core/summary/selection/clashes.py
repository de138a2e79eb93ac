"""Candidates that cannot stand together: they tell one fact twice, or two states of it."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..groups import most
from ..relations import diagonal, pairs_where, shared
from ..scoring.candidates import UNREADABLE
from ..scoring.score import Scored
from .figures import compare_figures

# Two sentences tell one fact if the other holds this share of the shorter's words, stop words left out.
SAME_FACT = 0.62
SAME_FACT_OF_TEASERS = ([3, 7], [0.58, 0.37])  # by their number: the more there are, the more retell the event
# These add to that share.
RESTATING = 0.33  # both restate their own titles, and so tell the main event, each in its outlet's words
SAME_FIGURE = 0.2


@dataclass(frozen=True)
class Clashes:
    one: Ints  # by clash, each both ways round
    other: Ints
    sameness: Floats  # a relation: how near two candidates come to telling one fact, where 1 is a clash
    outdated: Bools  # by candidate: a later dispatch has a newer figure, or the outcome
    stale: Bools  # by dispatch: its title or first sentence is outdated


def find_clashes(scored: Scored) -> Clashes:
    reading, stories, pool = scored.reading, scored.stories, scored.pool
    common = shared(stories, *scored.content_words, np.ones(len(reading.words)))
    one, other = pairs_where(stories, common)
    one, other = one[one != other], other[one != other]
    size, both = diagonal(stories, common), common[one, stories.slot[other]]
    figures = compare_figures(scored, one, other, both, 2 * both / (size[one] + size[other]))

    dispatch, restates = reading.dispatch[pool], scored.features["S"][pool]
    restating = np.minimum(restates[one], restates[other]) * (dispatch[one] != dispatch[other])
    share = both / np.minimum(size[one], size[other]) + RESTATING * restating + SAME_FIGURE * figures.agree
    limit = np.where(reading.is_teased, np.interp(reading.dispatches.sizes, *SAME_FACT_OF_TEASERS), SAME_FACT)
    sameness = np.zeros(common.shape)
    sameness[one, stories.slot[other]] = nearness = share / limit[stories.owner[one]] * ~figures.are_unrelated
    clash = (nearness >= 1) | figures.differ

    outdated = scored.states.is_overtaken
    stands_alone = reading.flaws[pool] & UNREADABLE == 0
    outdated[pool[one[figures.is_revised & stands_alone[other]]]] = True
    stale = most(reading.dispatch, outdated & (reading.position <= 0), len(reading.recency)) > 0
    outdated |= stale[reading.dispatch] & (reading.position < 0)
    return Clashes(one[clash], other[clash], sameness, outdated[pool], stale)
