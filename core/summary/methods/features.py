"""Weighted features, by Liu, Li, Jin and Zhang. Nothing prevents repetition."""

import numpy as np

from ...arrays import Floats, Ints
from ..classes import Clustered
from ..scoring.features import FEATURES
from ..scoring.score import Scored
from .method import MOST_CANDIDATES
from .ranking import Ranking


class WeightedFeatures(Ranking):
    def shortlist(self, scored: Scored) -> Scored:
        weights = zip(FEATURES, self.settings.feature_weights, strict=True)
        score = np.sum([weight * scored.features[name] for name, weight in weights], axis=0)
        return scored.narrowed(score, scored.pool, MOST_CANDIDATES * self.hundreds)

    def rank(self, clustered: Clustered) -> tuple[Floats, Ints]:
        scored = clustered.scored
        return scored.score[scored.pool], np.arange(len(scored.pool))


METHOD = WeightedFeatures
