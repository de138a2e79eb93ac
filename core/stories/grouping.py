"""Average-linkage clustering on a sparse graph. A mean over all pairs, unlike a single link, cannot chain."""

import numpy as np

from ..arrays import Floats, Ints
from .decision import JOIN, chances, compare
from .neighbours import NEIGHBOURS, pairs_within
from .rows import least
from .vectors import Vectors, means

_NEGLIGIBLE = 0.02


def group(
    vectors: Vectors, seen: Ints, originals: Ints, left: Ints, right: Ints, chance: Floats
) -> tuple[Ints, Vectors]:
    """Each dispatch's group, and the groups' vectors, given the chance of each pair of neighbours.

    A large story has more members than a dispatch has neighbours, so it comes out in parts. The parts then look for
    neighbours of their own, until none grows much.
    """
    groups = np.arange(len(originals))
    merged = _average_linkage(originals, vectors.sizes, seen, left, right, chance)
    while True:
        groups, vectors, seen = merged[groups], means(vectors, merged), least(seen, merged)
        seeking = np.bincount(merged) > NEIGHBOURS // 2
        if not seeking.any():
            return groups, vectors
        left, right = pairs_within(vectors, seeking)
        chance = chances(compare(vectors, left, vectors, right))
        merged = _average_linkage(np.arange(len(seeking)), vectors.sizes, seen, left, right, chance)


def _average_linkage(clusters: Ints, sizes: Ints, seen: Ints, left: Ints, right: Ints, chance: Floats) -> Ints:
    """From `clusters`, merge those that are each other's best, round by round. A pair with no edge counts as 0."""
    count = len(clusters)
    likely = chance > _NEGLIGIBLE
    left, right = left[likely], right[likely]
    totals = chance[likely] * sizes[left] * sizes[right]
    while True:
        left, right = clusters[left], clusters[right]
        apart = left != right
        edges, same = np.unique((np.minimum(left, right) * count + np.maximum(left, right))[apart], return_inverse=True)
        left, right, totals = edges // count, edges % count, np.bincount(same, totals[apart])
        members = np.bincount(clusters, sizes)
        linkage = totals / (members[left] * members[right])
        strong = (linkage > JOIN).nonzero()[0]
        if not len(strong):
            return np.unique(clusters, return_inverse=True)[1]
        # Earlier arrivals go first, so that a newcomer seldom undoes what was published.
        founded = least(seen, clusters)
        met = np.maximum(founded[left[strong]], founded[right[strong]])
        # Ties are scattered: broken by position, a row of equal edges would merge only one pair a round.
        strong = strong[np.lexsort((edges[strong] * 2654435761 % 2**32, linkage[strong].round(6), -met))]
        best = np.full(count, -1)
        ranks = np.arange(len(strong))
        np.maximum.at(best, left[strong], ranks)
        np.maximum.at(best, right[strong], ranks)
        mutual = strong[(best[left[strong]] == ranks) & (best[right[strong]] == ranks)]
        renamed = np.arange(count)
        renamed[right[mutual]] = left[mutual]
        clusters = renamed[clusters]
        # A mean never rises above its greatest part, so a cluster with no strong edge is finished.
        live = (best[left] >= 0) & (best[right] >= 0)
        left, right, totals = left[live], right[live], totals[live]
