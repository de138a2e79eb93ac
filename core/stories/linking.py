"""One step of following stories: group a window, fold its copies, and continue earlier stories."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..arrays import Ints
from ..model import Window
from ..settings import Settings
from .copies import find_originals
from .decision import chances, compare
from .following import continuations
from .frequencies import Frequencies, rarities
from .grouping import group
from .neighbours import pairs_within
from .profiles import Profiles
from .trace import Trace
from .vectors import ALL, Vectors, means, weigh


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
        groups: Ints = np.array([numbers[topic] for topic in rows.topics], np.int64)
        originals = find_originals(rows, vectors, groups, left, right, features[:, ALL])
        grouped = means(vectors, groups)
        known = {topic: story for trace in carry for topic, story in zip(trace.topics, trace.story_ids, strict=True)}
        continued = {numbers[topic]: known[topic] for topic in topics if topic in known}
    else:
        topics = []
        originals = find_originals(rows, vectors, np.zeros(len(rows.ids), int), left, right, features[:, ALL])
        groups, grouped = group(vectors, rows.seen, originals, left, right, chances(features))
        continued = continuations(vectors, rows.seen, groups, grouped, carry)

    story_ids = [continued.get(number, founder) for number, founder in enumerate(_founders(rows, groups))]
    placements = [
        Placement(rows.ids[row], story_ids[number], number in continued, rows.ids[first] if first != row else None)
        for row, (number, first) in enumerate(zip(groups.tolist(), originals.tolist(), strict=True))
    ]
    return [*carry, Trace(window, story_ids, topics, grouped, frequencies)], placements


def vectorise(rows: Profiles, carry: Sequence[Trace]) -> tuple[Vectors, Frequencies]:
    """The dispatches' vectors, and the window's own term statistics."""
    earlier = [trace.frequencies for trace in carry]
    (recent, usual), frequencies = rarities(rows.offsets, rows.terms, rows.seen, earlier, rows.language)
    return weigh(rows, recent, usual), frequencies


def _founders(rows: Profiles, groups: Ints) -> list[str]:
    """Each group's least (seen, published, dispatch_id), which later arrivals cannot displace."""
    founders: dict[int, str] = {}
    arrivals = zip(rows.seen.tolist(), rows.published.tolist(), rows.ids, groups.tolist(), strict=True)
    for _, _, dispatch_id, number in sorted(arrivals):
        founders.setdefault(number, dispatch_id)
    return [founders[number] for number in range(len(founders))]
