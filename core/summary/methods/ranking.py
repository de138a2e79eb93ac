"""Both papers' way to select: the best sentences that fit, and at most one of a kind."""

from abc import abstractmethod

import numpy as np

from ...arrays import Floats, Ints
from ...networks import Inputs
from ..classes import Clustered
from ..fitted import Model
from ..scoring.candidates import Grade
from ..selection.antecedents import no_antecedents
from ..selection.leads import lead_merit
from ..selection.selected import Selected
from ..selection.updates import Memory, Retelling
from .method import Method


class Ranking(Method):
    @abstractmethod
    def rank(self, clustered: Clustered) -> tuple[Floats, Ints]:
        """By candidate: its score, and its kind. Choosing one bars the others of its kind."""

    def select(self, clustered: Clustered, traits: Inputs, memory: Memory, model: Model) -> Selected:
        scored, (score, kind) = clustered.scored, self.rank(clustered)
        length, story = scored.reading.length[scored.pool], scored.stories.owner

        def choose(candidates: Ints, retelling: Retelling) -> Ints:
            all_told = scored.stories.subset(candidates).sum(~retelling.is_told) == 0
            left, taken = np.full(scored.stories.count, self.settings.words), np.zeros(len(story), bool)
            still_open, chosen = candidates[~retelling.is_told | all_told[story[candidates]]], []
            while len(still_open):
                best = still_open[scored.stories.subset(still_open).best(score[still_open])]
                chosen.append(best)
                taken[kind[best]] = True
                left[story[best]] -= length[best]
                left[all_told | (scored.grade > Grade.FLAWED)] = -1  # a last resort stands alone
                still_open = still_open[~taken[kind[still_open]] & (length[still_open] <= left[story[still_open]])]
            return np.concatenate(chosen)

        chosen = np.sort(memory.in_rounds(choose))
        can_open = scored.stories.subset(chosen).scaled(lead_merit(scored, traits)[chosen]) == 1
        return Selected(
            clustered, traits, chosen, scored.headlines.title, score[chosen], can_open, no_antecedents(len(chosen))
        )
