"""The stories of one language in a stretch of windows.

Copies, weights and the chances of pairs don't depend on where anything was placed, so they are found for the whole
stretch at once. Only the merging goes window by window.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..model import Correction
from ..networks import Inputs
from .arrivals import arrivals
from .belonging import belonging
from .copies import find_originals
from .corrections import constraints_among, corrected_stories
from .fitted import Model
from .following import follow
from .grouping import Grouping
from .members import Members
from .pairs import Edges, find_edges
from .profiles import Profiles
from .trace import Placed, first_rows
from .weighing import weighed


class Found(NamedTuple):
    """One language's dispatches of one window."""

    placed: Placed  # each story as an event of its own
    is_update: list[bool]  # by dispatch, like the rest
    originals: Ints
    belonging: Floats


def place_in_stories(
    profiles: Profiles, past: Placed, oldest: Sequence[int], model: Model, corrections: Sequence[Correction]
) -> Iterator[Found]:
    """By window, like `oldest`: the number of the first dispatch that it remembers, counting from the past's first."""

    def judge(grouping: Grouping, inputs: Inputs) -> Floats:
        return model.network("merge", grouping.graph.crowd).chance(inputs)

    windows, before = list(profiles.by_window()), len(past.members)
    spans, every_original = list(pairwise(profiles.windows.tolist())), find_originals(profiles, None, model)
    copied = [every_original[first:end] - first for first, end in spans]
    arrived = [
        list(arrivals(own, before + first - forgotten, originals, forgotten))
        for own, (first, _), forgotten, originals in zip(windows, spans, oldest, copied, strict=True)
    ]
    every_arrival = list(chain(*arrived))
    members = weighed(profiles, every_arrival, past.members, model)
    compared = Members.stack([past.members, members]).essence()
    found_edges = find_edges(compared, every_arrival, model)

    ids, story_ids = [*past.ids, *profiles.ids], list(past.story_ids)
    for own, (first, end), forgotten, originals, turns in zip(windows, spans, oldest, copied, arrived, strict=True):
        everyone, earlier = compared[forgotten : before + end], story_ids[forgotten:]
        edges, start = list(islice(found_edges, len(turns))), len(earlier)
        parts = stories = follow(everyone, first_rows(earlier), zip(turns, edges, strict=True), judge)
        every_edge = Edges.stack(edges)
        if corrections and (wanted := constraints_among(ids[forgotten : before + end], corrections)):
            stories = corrected_stories(stories, originals, every_edge, wanted)
            originals = find_originals(own, stories[start:], model)
            # The model would doubt all that a user has joined, so each part is judged on its own.
            parts = np.unique(parts * len(parts) + stories, return_inverse=True)[1]
        degrees = belonging(everyone, parts, every_edge, originals, model.networks["member"])
        story_ids += (names := _names(earlier, own, stories[start:]))
        placed = Placed(members[first:end], own.ids, names, names, [])
        yield Found(placed, (stories[start:] < start).tolist(), originals, degrees)


def place_in_topics(profiles: Profiles, past: Placed, oldest: Sequence[int], model: Model) -> Iterator[Found]:
    """As `place_in_stories`."""
    topics, story_ids = list(past.topics), list(past.story_ids)
    for own, forgotten in zip(profiles.by_window(), oldest, strict=True):
        earlier = story_ids[forgotten:]
        firsts = dict(zip(topics[forgotten:], first_rows(earlier).tolist(), strict=True))
        stories = np.array([firsts.setdefault(topic, row) for row, topic in enumerate(own.topics, len(earlier))])
        topics += own.topics
        story_ids += (names := _names(earlier, own, stories))
        placed = Placed(Members.blank(len(own)), own.ids, names, names, own.topics)
        yield Found(placed, (stories < len(earlier)).tolist(), find_originals(own, stories, model), np.ones(len(own)))


def _names(earlier: Sequence[str], own: Profiles, stories: Ints) -> list[str]:
    names = [*earlier, *own.ids]
    return [names[story] for story in stories.tolist()]
