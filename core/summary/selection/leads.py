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
FEW = 2  # up to so many dispatches, the writers' word counts in full
DEPTH_COST = 0.2
TELLS_EVENT = 0.7


class Fault(IntEnum):
    """Of a lead. Each is graver than all the lesser ones together."""

    SECOND_BEST = 1  # the headline where a teaser can serve, or a teaser where none can
    OUTDATED = 2
    TOLD = 4  # by an earlier summary
    SURNAME = 8
    PRONOUN = 16


def lead_merit(scored: Scored, fitted: Numbers) -> Floats:
    """The fitted estimate, and the writers' own word on what matters: their titles and what they put first."""
    reading, pool = scored.reading, scored.pool
    position = reading.position[pool]
    own_word = np.where(position < 0, 1, 0.7 + scored.features["S"][pool]) / np.sqrt(1 + np.maximum(position, 0))
    is_awkward = reading.flaws[pool] & (Flaw.SEQUEL | Flaw.QUOTE) > 0
    merit: Floats = fitted * own_word ** _trust(scored) * np.where(is_awkward, AWKWARD, 1)
    return merit


def least_merit(scored: Scored) -> Floats:
    """The share of its story's best merit that a candidate needs in order to open the summary."""
    return 0.7 + 0.25 * _trust(scored) ** (1 / 3)


def nearness(scored: Scored) -> Floats:
    """The deeper a sentence lies in its dispatch, the more it takes for granted."""
    return (1.0 + np.maximum(scored.reading.position[scored.pool], 0)) ** (-DEPTH_COST * _trust(scored))


def _trust(scored: Scored) -> Floats:
    """The fewer the dispatches, the less their agreement tells, and the more their writers' order does."""
    return np.minimum(1, (FEW / scored.reading.dispatches.sizes) ** 3)[scored.stories.owner]


def lead_faults(scored: Scored, antecedents: Antecedents, outdated: Bools, event_recall: Numbers) -> Ints:
    """Only a story's least faulty candidates may open it."""
    stories = scored.stories
    is_stand_in = (scored.reading.position[scored.pool] < 0) & (scored.grade < Grade.TITLE)[stories.owner]
    faults = Fault.PRONOUN * antecedents.follows + Fault.SURNAME * (antecedents.needs > 0) + Fault.OUTDATED * outdated
    # The headline stands in only where no sound teaser tells nearly as much of the event.
    best_teaser = stories.max(event_recall * (~is_stand_in & (faults == 0)))[stories.owner]
    is_needed = is_stand_in & (best_teaser < TELLS_EVENT * event_recall)
    is_passed_over = (stories.sum(is_needed) > 0)[stories.owner] ^ is_stand_in
    return np.asarray(faults + Fault.SECOND_BEST * is_passed_over)
