"""Lexical classes, by Bossard and Guimier De Neef: the most central sentences, and at most one of a class."""

import numpy as np

from ...arrays import Floats, Ints
from ..classes import Clustered, class_count
from ..scoring.score import Scored
from ..selection.selected import Selected
from .ranking import Ranking


class LexicalClasses(Ranking):
    def class_count(self) -> int:
        return class_count(self.settings.words)

    def shortlist(self, scored: Scored) -> Scored:
        return scored.narrowed(scored.features["global centrality"], scored.pool, self.class_count() ** 2)

    def rank(self, clustered: Clustered) -> tuple[Floats, Ints]:
        scored, scaled = clustered.scored, clustered.scored.stories.scaled
        return (scaled(scored.score[scored.pool]) + scaled(clustered.local_centrality)).round(
            6
        ), clustered.lexical_class

    def nodes(self, selected: Selected) -> Ints:
        medoid = selected.clustered.lexical_class
        node = np.full(len(medoid), -1)
        node[medoid[selected.chosen]] = np.arange(len(selected.chosen))
        return node[medoid]


METHOD = LexicalClasses
