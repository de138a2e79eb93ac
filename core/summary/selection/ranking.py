"""Both papers' way to select: the best sentences that fit, and at most one of a class."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ..classes import Clustered
from ..scoring.candidates import Grade
from ..scoring.score import Scored
from .updates import Retelling


@dataclass(frozen=True)
class Ranking:
    scored: Scored
    score: Floats  # by candidate, like the next
    kind: Ints  # choosing a candidate bars the others of its kind

    def choose(self, candidates: Ints, retelling: Retelling, words: int) -> Ints:
        """For whole stories' candidates."""
        scored, told = self.scored, retelling.is_told
        length, story = scored.reading.length[scored.pool], scored.stories.owner
        all_told = scored.stories.subset(candidates).sum(~told) == 0
        left, taken = np.full(scored.stories.count, words), np.zeros(len(story), bool)
        still_open, chosen = candidates[~told | all_told[story[candidates]]], []
        while len(still_open):
            best = still_open[scored.stories.subset(still_open).best(self.score[still_open])]
            chosen.append(best)
            taken[self.kind[best]] = True
            left[story[best]] -= length[best]
            left[all_told | (scored.grade > Grade.FLAWED)] = -1  # a last resort stands alone
            still_open = still_open[~taken[self.kind[still_open]] & (length[still_open] <= left[story[still_open]])]
        return np.concatenate(chosen)


def by_features(clustered: Clustered) -> Ranking:
    scored = clustered.scored
    return Ranking(scored, scored.score[scored.pool], np.arange(len(scored.pool)))


def by_centrality(clustered: Clustered) -> Ranking:
    scored = clustered.scored
    centralities = scored.score[scored.pool], clustered.local_centrality
    score = np.sum([scored.stories.scaled(centrality) for centrality in centralities], axis=0)
    return Ranking(scored, score.round(6), clustered.lexical_class)
