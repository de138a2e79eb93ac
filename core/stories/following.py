"""The earlier stories that a window may continue, and the id that each of its stories gets."""

import numpy as np

from ..arrays import Ints
from .members import Members
from .merging import Graph, Grouping
from .pairs import NEGLIGIBLE, Edges, crowd_input
from .profiles import Profiles
from .rows import least, numbered
from .trace import Placed
from .vectors import vectors_of


def graph_of(members: Members, edges: Edges, originals: Ints, past: Placed) -> tuple[Graph, Ints, Ints]:
    """The graph, each of its members' first group, and which of the past's members it holds."""
    new, stories = len(members), past.stories
    is_wanted = np.zeros(len(stories), bool)
    is_wanted[stories[edges.right[(edges.right >= new) & (edges.chance > NEGLIGIBLE)] - new]] = True
    is_in_graph = np.append(np.ones(new, bool), is_wanted[stories])
    edges, recalled = edges.where(is_in_graph[edges.right]), is_in_graph[new:].nonzero()[0]
    edges = edges._replace(right=is_in_graph.cumsum()[edges.right] - 1)
    everyone = Members.stack([members, past.members.take(recalled)])
    graph = Graph(everyone, vectors_of(everyone), new, edges, crowd_input(new + len(stories)))
    return graph, numbered(np.append(originals, new + stories[recalled]))[1], recalled


def continued_stories(grouping: Grouping, recalled: Ints, past: Placed) -> dict[int, str]:
    """By group: the largest of its earlier stories.

    One that was seen only after the group's first dispatch does not count: the group was published under its own id.
    """
    new, seen = grouping.graph.new, grouping.graph.members.rows["seen"]
    group, story = grouping.groups[new:], past.stories[recalled]
    story_seen = least(story, seen[new:], len(past.members))[story]
    in_time = (story_seen <= least(grouping.groups[:new], seen[:new], len(grouping.sizes))[group]).nonzero()[0]
    best_last = in_time[np.lexsort((-story[in_time], -story_seen[in_time], np.bincount(story)[story[in_time]]))]
    return {
        number: past.story_ids[first]
        for number, first in zip(group[best_last].tolist(), story[best_last].tolist(), strict=True)
    }


def founders(profiles: Profiles, groups: Ints) -> dict[int, str]:
    """Each group's least (seen, published, dispatch_id), which later arrivals cannot displace."""
    arrivals = zip(profiles.seen.tolist(), profiles.published.tolist(), profiles.ids, groups.tolist(), strict=True)
    return {group: dispatch_id for _, _, dispatch_id, group in sorted(arrivals, reverse=True)}
