"""Average-linkage clustering on a sparse graph. A mean over all pairs, unlike a single link, cannot chain."""

import numpy as np

from ..arrays import Floats, Ints
from .decision import JOIN, RENAME, chances, compare
from .neighbours import NEIGHBOURS, pairs_within
from .rows import least
from .vectors import Vectors, means

TOO_BIG_TO_SETTLE = 16  # dispatches; to leave such a story in pieces is worse than to rename a piece
_NEGLIGIBLE = 0.02


def group(
    vectors: Vectors, seen: Ints, originals: Ints, left: Ints, right: Ints, chance: Floats
) -> tuple[Ints, Vectors]:
    """Each dispatch's group, and the groups' vectors, given the chance of each pair of neighbours.

    A large story has more members than a dispatch has neighbours, so it comes out in parts. The parts then look for
    neighbours of their own, until none grows much.
    """
    groups: Ints = np.arange(len(originals))
    seen = np.column_stack([seen, seen])
    merged = _average_linkage(originals, vectors.sizes, seen, left, right, chance)
    while True:
        groups, vectors, seen = merged[groups], means(vectors, merged), _spans(seen, merged)
        parted = (chance > JOIN) & (merged[left] != merged[right])
        loose_ends = np.bincount(merged[np.append(left[parted], right[parted])], minlength=len(seen))
        parts = np.bincount(merged)
        seeking = (parts > NEIGHBOURS // 2) | (parts > 1) & (loose_ends >= NEIGHBOURS)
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
        # Earlier arrivals go first, and what they left apart stays apart but for a strong reason: it was published so.
        first, last = _spans(seen, clusters).T
        met = np.maximum(first[left], first[right])
        is_settled = np.maximum(last[left], last[right]) > met
        is_settled &= members[left] + members[right] < TOO_BIG_TO_SETTLE
        strong = (linkage > np.where(is_settled, RENAME, JOIN)).nonzero()[0]
        if not len(strong):
            return np.unique(clusters, return_inverse=True)[1]
        # Ties are scattered: broken by position, a row of equal edges would merge only one pair a round.
        strong = strong[np.lexsort((edges[strong] * 2654435761 % 2**32, linkage[strong].round(6), -met[strong]))]
        best = np.full(count, -1)
        ranks = np.arange(len(strong))
        np.maximum.at(best, left[strong], ranks)
        np.maximum.at(best, right[strong], ranks)
        mutual = strong[(best[left[strong]] == ranks) & (best[right[strong]] == ranks)]
        renamed = np.arange(count)
        renamed[right[mutual]] = left[mutual]
        clusters = renamed[clusters]
        # A mean never rises above its greatest part, so a cluster with no edge above the bar is finished.
        is_open = np.zeros(count, bool)
        is_open[left[linkage > JOIN]] = is_open[right[linkage > JOIN]] = True
        live = is_open[left] & is_open[right]
        left, right, totals = left[live], right[live], totals[live]


def _spans(seen: Ints, groups: Ints) -> Ints:
    """When each group's first and last members were seen, from the same of its parts."""
    return np.column_stack([least(seen[:, 0], groups), -least(-seen[:, 1], groups)])
