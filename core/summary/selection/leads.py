"""Which sentence can open a summary: it stands alone and states the main event."""

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..groups import Numbers, totals
from ..scoring.score import Scored
from ..sentences import Flaw
from .antecedents import Antecedents

AWKWARD = 0.7  # what is left of the merit of a quotation, or of a sentence with an "also"
FEW = 2  # up to so many dispatches, the writers' word counts in full
DEPTH_COST = 0.2
SERVES = 0.6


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


def lead_faults(scored: Scored, antecedents: Antecedents, outdated: Bools, merit) -> Ints:
    """Only a story's least faulty candidates may open it. The graver the fault, the higher its bit."""
    is_title = scored.reading.position[scored.pool] < 0
    faults = 4 * (antecedents.needs > 0) + 2 * outdated
    stories = scored.stories
    best = stories.max(merit * ~is_title * (faults == 0))[stories.owner]
    return faults + 8 * (is_title & (best >= SERVES * merit) & (best > 0))
