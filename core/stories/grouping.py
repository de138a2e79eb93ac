"""Dispatches in groups, and the links between the groups."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, greatest
from .members import Members
from .pairs import Edges
from .rows import numbered, ranking


@dataclass(frozen=True)
class Graph:
    """The latest arrivals, and all the members of each story that one of them may join."""

    members: Members
    numbers: Ints  # by member, like the next two: its number among all dispatches
    is_new: Bools  # one of the latest arrivals
    is_current: Bools  # of this window
    edges: Edges
    crowd: int  # how many dispatches there are in all


class Links(NamedTuple):
    """The pairs of groups that have edges between them."""

    one: Ints  # by link, like the next
    other: Ints
    edges: Edges  # those between groups
    link: Ints  # by edge

    def sum(self, by_edge: Floats | Bools) -> Floats:
        return np.bincount(self.link, by_edge, len(self.one)).astype(float)


@dataclass(frozen=True)
class Grouping:
    graph: Graph
    groups: Ints  # by member, numbered from 0
    open_edges: Edges  # those that may still lead to a merge

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.groups)

    @cached_property
    def new_sizes(self) -> Ints:
        return np.bincount(self.groups[self.graph.is_new], minlength=len(self.sizes))

    @cached_property
    def current_sizes(self) -> Ints:
        return np.bincount(self.groups[self.graph.is_current], minlength=len(self.sizes))

    @cached_property
    def is_old(self) -> Bools:
        return self.sizes > self.new_sizes

    @cached_property
    def links(self) -> Links:
        edges, count = self.open_edges, len(self.sizes)
        left, right = self.groups[edges.left], self.groups[edges.right]
        # Two earlier stories may turn out to be one, but only if both go on in this window.
        can_merge = ~self.is_old[left] | (self.current_sizes[right] > 0)
        kept = (left != right) & can_merge
        keys, link = np.unique((np.minimum(left, right) * count + np.maximum(left, right))[kept], return_inverse=True)
        return Links(keys // count, keys % count, edges.where(kept), link)

    def merged(self, scores: Floats, bar: float, only_mutual: bool = False) -> Ints:
        """Each group's new number. A group moves along its best link, if to a greater group that stays put."""
        count = len(self.sizes)
        strong = (scores > bar).nonzero()[0]
        # Ties are scattered: broken by position, a row of equal links would merge only one pair a round.
        strong = strong[np.lexsort((strong * 2654435761 % 2**32, scores[strong]))]
        one, other, ranks = self.links.one[strong], self.links.other[strong], np.arange(len(strong))
        best = greatest(np.append(one, other), np.append(ranks, ranks), count, -1)
        bulk = self.sizes + self.is_old * len(self.groups)
        mover, host = np.where(bulk[one] < bulk[other], (one, other), (other, one))
        moves = (best[mover] == ranks) & ((best[host] == ranks) | (not only_mutual))
        moves = (moves & (np.bincount(mover[moves], minlength=count)[host] == 0)).nonzero()[0]
        # A small host takes only its best few, or one vague dispatch would gather all that it resembles.
        order, turns = ranking(host[moves], scores[strong[moves]])
        moves = moves[order[turns < self.sizes[host[moves[order]]] ** 2]]
        renamed = np.arange(count)
        renamed[mover[moves]] = host[moves]
        return numbered(renamed)[1]
