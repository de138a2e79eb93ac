"""One step of following stories: group a window, fold its copies, and continue earlier stories."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..arrays import Ints
from ..model import Window
from ..settings import Settings
from .copies import find_originals
from .decision import JOIN, chances, compare
from .frequencies import Frequencies, rarities
from .grouping import group
from .neighbours import pairs_between, pairs_within
from .profiles import Profiles
from .rows import ranking
from .trace import Trace
from .vectors import Vectors, means, weigh


class Placement(NamedTuple):
    """Where a dispatch belongs."""

    dispatch_id: str
    story_id: str
    is_update: bool  # the story had an earlier window
    duplicate_of: str | None  # a dispatch of the same story and window, itself no copy


def link(
    carry: Sequence[Trace], window: Window, profiles: pa.Table, settings: Settings
) -> tuple[list[Trace], list[Placement]]:
    """Place one language's dispatches of one window. The new carry ends with this window's trace."""
    carry = [trace for trace in carry if settings.remembers(trace.window, window)]
    rows = Profiles.from_table(profiles)
    vectors, frequencies = vectorise(rows, carry)
    left, right = pairs_within(vectors, np.ones(len(rows.ids), bool))
    features = compare(vectors, left, vectors, right)

    if settings.group_by == "topic":
        topics = sorted(set(rows.topics))
        numbers = {topic: number for number, topic in enumerate(topics)}
        groups = np.array([numbers[topic] for topic in rows.topics], np.int64)
        originals = find_originals(rows, left, right, features[:, 0] * (groups[left] == groups[right]))
        vectors = means(vectors, groups)
        known = {topic: story for trace in carry for topic, story in zip(trace.topics, trace.story_ids, strict=True)}
        continued = {numbers[topic]: known[topic] for topic in topics if topic in known}
    else:
        topics = []
        originals = find_originals(rows, left, right, features[:, 0])
        groups, vectors = group(vectors, originals, left, right, chances(features))
        continued = _continuations(vectors, carry)

    story_ids = [continued.get(number, founder) for number, founder in enumerate(_founders(rows, groups))]
    placements = [
        Placement(rows.ids[row], story_ids[number], number in continued, rows.ids[first] if first != row else None)
        for row, (number, first) in enumerate(zip(groups.tolist(), originals.tolist(), strict=True))
    ]
    return [*carry, Trace(window, story_ids, topics, vectors, frequencies)], placements


def vectorise(rows: Profiles, carry: Sequence[Trace]) -> tuple[Vectors, Frequencies]:
    """The dispatches' vectors, and the window's own term statistics."""
    terms, slots, counts = np.unique(rows.terms, return_inverse=True, return_counts=True)
    frequencies = Frequencies(len(rows.ids), terms, counts.astype(np.int32))
    recent, usual = rarities(frequencies, [trace.frequencies for trace in carry], rows.language)
    return weigh(rows, recent[slots], usual[slots]), frequencies


def _continuations(vectors: Vectors, carry: Sequence[Trace]) -> dict[int, str]:
    """The earlier story of each group that continues one."""
    if not carry:
        return {}
    earlier = Vectors.stack([trace.vectors for trace in carry])
    story_ids = list(chain.from_iterable(trace.story_ids for trace in carry))
    groups, rows = pairs_between(vectors, earlier)
    chance = chances(compare(vectors, groups, earlier, rows))
    order, ranks = ranking(groups, chance)
    best = order[(ranks == 0) & (chance[order] > JOIN)]
    return {number: story_ids[row] for number, row in zip(groups[best].tolist(), rows[best].tolist(), strict=True)}


def _founders(rows: Profiles, groups: Ints) -> list[str]:
    """Each group's least (seen, published, dispatch_id), which later arrivals cannot displace."""
    founders: dict[int, str] = {}
    arrivals = zip(rows.seen.tolist(), rows.published.tolist(), rows.ids, groups.tolist(), strict=True)
    for _, _, dispatch_id, number in sorted(arrivals):
        founders.setdefault(number, dispatch_id)
    return [founders[number] for number in range(len(founders))]
