"""The graph of lexical classes of Bossard and Guimier De Neef. Each chosen sentence is the node of its class."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ..groups import ratio, totals
from ..relations import across, pairs_where
from ..selection.selected import Selected


@dataclass(frozen=True)
class ClassGraph:
    """Relations between chosen sentences: -1 where the row's class always comes before the column's."""

    du: Floats
    dr: Floats


def gathered_classes(selected: Selected) -> Ints:
    """By candidate: the chosen sentence most like it, or -1 where it is like none."""
    pool, nodes = selected.clustered.scored.stories, selected.stories
    slots = nodes.grid(pool.slot[selected.chosen], -1)[pool.owner]
    likeness = np.take_along_axis(selected.clustered.similarity, slots, axis=1) * (slots >= 0)
    node = np.where(likeness.max(axis=1) > 0, nodes.offsets[pool.owner] + likeness.argmax(axis=1), -1)
    node[selected.chosen] = np.arange(len(selected.chosen))
    return node


def class_graph(selected: Selected, node: Ints) -> ClassGraph:
    scored, nodes = selected.clustered.scored, selected.stories
    dispatch = scored.reading.dispatch[scored.pool]
    position = scored.reading.sentences.position[scored.reading.index[scored.pool]]
    one, other = pairs_where(scored.stories, across(scored.stories, dispatch, -1) == dispatch[:, None])
    counted = (node[one] >= 0) & (node[other] >= 0) & (node[one] != node[other])
    one, other = one[counted], other[counted]
    edge, d = node[one] * nodes.width + nodes.slot[node[other]], position[one] - position[other]

    def by_edge(values: Ints) -> Floats:
        return totals(edge, values, len(nodes.owner) * nodes.width).reshape(-1, nodes.width)

    return ClassGraph(du=ratio(by_edge(np.sign(d)), by_edge(np.ones_like(d))), dr=ratio(by_edge(d), by_edge(np.abs(d))))


def outgoing(edges: Floats) -> Floats:
    """Each node's sum. A running sum, which the padding of the rows cannot change."""
    return edges.cumsum(axis=1)[:, -1].round(9)
