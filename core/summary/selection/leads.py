"""Which sentence can open a summary: it stands alone and states the main event."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...networks import Inputs
from ..groups import Groups
from ..scoring.candidates import Grade, sureness
from ..scoring.score import Scored
from ..sentences import Flaw
from .antecedents import Antecedents

AWKWARD = 0.7  # what is left of the merit of a quotation, or of a sentence with an "also"
AGREEMENT = 2  # what a teaser's merit gains by holding all of the headline's words
LEAST_MERIT = 0.45  # a lead needs this share of its story's best merit
LEAST_MERIT_ALONE = 0.95  # likewise, in a story of one dispatch
LEAD_WEIGHT = 1.5  # the story's best lead, against a pair that every summary would hold
TELLS_EVENT = 0.85  # a teaser can serve if it holds this share of what the headline holds of the event
TELLS_EVENT_ALONE = 0.45  # likewise, in a story of one dispatch
TITLE_COST = 0.9  # in such pairs: what the headline must gain over the teasers, for each further one
MOST_OTHERS = 6  # of which so many count


class Fault(IntEnum):
    """Of a lead. Each is graver than all the lesser ones together."""

    OUTDATED = 1
    TOLD = 2  # by an earlier summary
    SURNAME = 4
    NEEDLESS = 8  # the headline, where a teaser can serve
    PRONOUN = 16


@dataclass(frozen=True)
class Leads:
    stories: Groups
    merit: Floats  # by candidate, like the rest
    least_merit: Floats
    faults: Ints
    is_stand_in: Bools
    cost: Floats

    def among(self, candidates: Ints, freshness: Floats, is_told: Bools) -> tuple[Bools, Floats]:
        """Which of whole stories' candidates may lead, and what each gains by it. Only the least faulty may."""
        stories, faults = self.stories.subset(candidates), self.faults[candidates] + Fault.TOLD * is_told
        is_sound = -faults == stories.max(-faults)[stories.owner]
        merit = stories.scaled(self.merit[candidates] * freshness * is_sound)
        best_teaser = stories.max(merit * ~self.is_stand_in[candidates])[stories.owner]
        can_lead = is_sound & (merit >= self.least_merit[candidates] * best_teaser)
        return can_lead, LEAD_WEIGHT * merit - self.cost[candidates]

    def openers(self, chosen: Ints, leads: Ints, is_extra: Bools) -> Bools:
        """The chosen sentences that could open their summary as well as its lead, given by story."""
        lead = leads[self.stories.owner[chosen]]
        is_equal = (self.faults[chosen] <= self.faults[lead]) & (self.merit[chosen] >= self.merit[lead])
        able: Bools = is_equal & ~is_extra[lead] | (chosen == lead)  # an extra, such as a title, belongs nowhere else
        return able


def find_leads(scored: Scored, traits: Inputs, antecedents: Antecedents, outdated: Bools) -> Leads:
    reading, stories, is_stand_in = scored.reading, scored.stories, stand_ins(scored)
    faults = Fault.PRONOUN * antecedents.follows + Fault.SURNAME * (antecedents.needs > 0) + Fault.OUTDATED * outdated
    tells = traits["event recall"]
    is_apt = ~is_stand_in & (faults == 0) & (traits["headline recall"] > 0)
    best_teaser = stories.max(tells * is_apt)[stories.owner]
    has_rivals = reading.has_rivals[scored.pool]
    can_serve = best_teaser >= np.where(has_rivals, TELLS_EVENT, TELLS_EVENT_ALONE) * tells
    faults += Fault.NEEDLESS * (is_stand_in & can_serve)
    others = np.clip(reading.stories.sum(reading.position == 0) - 1, 0, MOST_OTHERS)[stories.owner]
    least = np.where(has_rivals, LEAST_MERIT, LEAST_MERIT_ALONE)
    return Leads(stories, lead_merit(scored, traits), least, faults, is_stand_in, TITLE_COST * others * is_stand_in)


def lead_merit(scored: Scored, traits: Inputs) -> Floats:
    """The fitted estimate, and the writers' own word on what matters: the headline, and a lone writer's order."""
    reading, pool = scored.reading, scored.pool
    agreement = (
        1
        + AGREEMENT
        * traits["headline recall"]
        * (reading.is_teased | (reading.dispatches.sizes == 1))[scored.stories.owner]
    )
    depth = np.maximum(reading.position, 0) * ~reading.has_rivals
    is_awkward = reading.flaws[pool] & (Flaw.SEQUEL | Flaw.QUOTE) > 0
    merit: Floats = traits["lead"] * agreement / np.sqrt(1 + depth[pool]) * np.where(is_awkward, AWKWARD, 1)
    return merit * sureness(reading)[pool]


def stand_ins(scored: Scored) -> Bools:
    """The headlines of stories that have teasers: they may open a summary, and stand nowhere else."""
    standing: Bools = (scored.reading.position[scored.pool] < 0) & (scored.grade < Grade.TITLE)[scored.stories.owner]
    return standing
