"""Which earlier story each of a window's groups continues."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ..arrays import Floats, Ints
from .decision import JOIN, RENAME, chances, compare
from .neighbours import pairs_between
from .rows import least, ranking
from .trace import Trace
from .vectors import Vectors, means


def continuations(
    vectors: Vectors, seen: Ints, groups: Ints, grouped: Vectors, carry: Sequence[Trace]
) -> dict[int, str]:
    """A group's first arrivals decide, so that its id seldom changes as it grows."""
    if not carry:
        return {}
    count = len(grouped.sizes)
    is_late = seen > least(seen, groups)[groups]
    if not is_late.any():
        return _best_stories(grouped, np.arange(count), np.full(count, JOIN), carry)
    grown = np.unique(groups[is_late])
    first = (~is_late).nonzero()[0]
    asking = Vectors.stack([grouped.take(grown), means(vectors.take(first), groups[first])])
    return _best_stories(
        asking, np.append(grown, np.arange(count)), np.repeat([RENAME, JOIN], [len(grown), count]), carry
    )


def _best_stories(asking: Vectors, groups: Ints, bars: Floats, carry: Sequence[Trace]) -> dict[int, str]:
    """Each row of `asking` speaks for one of `groups`, if it passes its bar. Of a group's rows, the last prevails."""
    earlier = Vectors.stack([trace.vectors for trace in carry])
    story_ids = list(chain.from_iterable(trace.story_ids for trace in carry))
    ours, theirs = pairs_between(asking, earlier)
    chance = chances(compare(asking, ours, earlier, theirs))
    order, ranks = ranking(ours, chance)
    best = order[(ranks == 0) & (chance > bars[ours])[order]]
    return {
        group: story_ids[row] for group, row in zip(groups[ours[best]].tolist(), theirs[best].tolist(), strict=True)
    }
