"""Placing dispatches as they arrived. What was published stays so, and later arrivals join it or found stories.

Dispatches are numbered from the oldest window on, and in order of arrival. A story's number is its first dispatch's.
"""

from collections.abc import Iterable

import numpy as np

from ..arrays import Floats, Ints, least
from .arrivals import Arrival
from .grouping import Graph, Grouping
from .members import Members
from .merging import TOO_BIG_TO_SETTLE, Judge, merge
from .pairs import NEGLIGIBLE, Edges
from .rows import numbered, run_starts


def follow(everyone: Members, past_stories: Ints, arrived: Iterable[tuple[Arrival, Edges]], judge: Judge) -> Ints:
    """Each dispatch's story, in the past and then in the window."""
    stories = past_stories
    for arrival, edges in arrived:
        stories = _place(everyone[: arrival.crowd], stories, len(past_stories), edges, arrival.kin, judge)
    return stories


def _place(everyone: Members, stories: Ints, window_start: int, edges: Edges, kin: Ints, judge: Judge) -> Ints:
    """Each dispatch's story, given those of all but the latest arrivals."""
    known, seen = len(stories), everyone.rows["seen"]
    stories = np.append(stories, np.append(stories, kin)[kin])
    # A late dispatch may found a story in an earlier window, whose id must not pass to what was published before it
    # came. A backfill's large stories are followed all the same.
    is_small = np.bincount(stories[:known], minlength=len(stories)) < TOO_BIG_TO_SETTLE
    story_seen = np.where(is_small, least(stories, seen, len(stories)), -np.inf)
    edges = edges.where((edges.right >= known) | (story_seen[stories[edges.right]] <= seen[edges.left]))

    is_wanted = np.zeros(len(stories), bool)
    is_wanted[stories[known:]] = is_wanted[stories[edges.right[edges.chance > NEGLIGIBLE]]] = True
    is_wanted = is_wanted[stories]
    rows, renumbered, edges = is_wanted.nonzero()[0], is_wanted.cumsum() - 1, edges.where(is_wanted[edges.right])
    graph = Graph(
        members=everyone.take(rows),
        numbers=rows,
        is_new=rows >= known,
        is_current=rows >= window_start,
        edges=edges._replace(left=renumbered[edges.left], right=renumbered[edges.right]),
        crowd=len(everyone),
    )
    grouping = merge(graph, numbered(stories[rows])[1], judge)
    survivors = _survivors(grouping, stories[rows], story_seen[stories[rows]])
    stories[rows[graph.is_current]] = survivors[grouping.groups[graph.is_current]]
    return stories


def _survivors(grouping: Grouping, stories: Ints, story_seen: Floats) -> Ints:
    """By group: its largest earlier story that was seen in time, or else its first. The arrays are by member."""
    graph, groups = grouping.graph, grouping.groups
    first_seen = least(groups[graph.is_current], graph.members.rows["seen"][graph.is_current], len(grouping.sizes))
    earlier_size = np.bincount(stories, ~graph.is_new)[stories]
    order = np.lexsort((stories, story_seen, -earlier_size, story_seen > first_seen[groups], groups))
    return stories[order[run_starts(groups[order])[:-1]]]
