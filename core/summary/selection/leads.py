"""Which sentence can open a summary: it stands alone and states the main event."""

from enum import IntEnum

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..groups import Numbers
from ..scoring.candidates import Grade
from ..scoring.score import Scored
from ..sentences import Flaw
from .antecedents import Antecedents

AWKWARD = 0.7  # what is left of the merit of a quotation, or of a sentence with an "also"
LEAST_MERIT = 0.45
LEAST_MERIT_ALONE = 0.95  # in a story of one dispatch
DEPTH_COST = 0.2
TELLS_EVENT = 0.85  # a teaser can serve if it holds this share of what the headline holds of the event


class Fault(IntEnum):
    """Of a lead. Each is graver than all the lesser ones together."""

    OUTDATED = 1
    TOLD = 2  # by an earlier summary
    SURNAME = 4
    NEEDLESS = 8  # the headline, where a teaser can serve
    PRONOUN = 16


def lead_merit(scored: Scored, fitted: Numbers) -> Floats:
    """The fitted estimate. A lone dispatch has none to agree with, so its writer's title and order count too."""
    reading, pool = scored.reading, scored.pool
    position = reading.position[pool]
    own_word = np.where(position < 0, 1, 0.7 + scored.features["S"][pool]) / np.sqrt(1 + np.maximum(position, 0))
    is_awkward = reading.flaws[pool] & (Flaw.SEQUEL | Flaw.QUOTE) > 0
    merit: Floats = fitted * np.where(reading.has_rivals[pool], 1, own_word) * np.where(is_awkward, AWKWARD, 1)
    return merit


def least_merit(scored: Scored) -> Floats:
    """The share of its story's best merit that a candidate needs in order to open the summary."""
    return np.where(scored.reading.has_rivals[scored.pool], LEAST_MERIT, LEAST_MERIT_ALONE)


def nearness(scored: Scored) -> Floats:
    """The deeper a sentence lies in a lone dispatch, the more it takes for granted."""
    depth = np.maximum(scored.reading.position, 0) * ~scored.reading.has_rivals
    return (1.0 + depth[scored.pool]) ** -DEPTH_COST


def stand_ins(scored: Scored) -> Bools:
    """The headlines of stories that have teasers: they may open a summary, and stand nowhere else."""
    standing: Bools = (scored.reading.position[scored.pool] < 0) & (scored.grade < Grade.TITLE)[scored.stories.owner]
    return standing


def lead_faults(scored: Scored, antecedents: Antecedents, outdated: Bools, event_recall: Numbers) -> Ints:
    """Only a story's least faulty candidates may open it."""
    stories, is_stand_in = scored.stories, stand_ins(scored)
    faults = Fault.PRONOUN * antecedents.follows + Fault.SURNAME * (antecedents.needs > 0) + Fault.OUTDATED * outdated
    best_teaser = stories.max(event_recall * (~is_stand_in & (faults == 0)))[stories.owner]
    return np.asarray(faults + Fault.NEEDLESS * (is_stand_in & (best_teaser >= TELLS_EVENT * event_recall)))
