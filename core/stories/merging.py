"""From the chances of pairs to stories. Groups merge in rounds, and each earlier story is a group from the start."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..arrays import Bools, Floats, Ints, greatest, least
from ..networks import Inputs
from .fitted import FEW
from .grouping import Graph, Grouping
from .likeness import cohesion, gap_input, is_greater, likeness
from .members import NO_SOURCE
from .pairs import NEGLIGIBLE, NEIGHBOURS, Edges, crowd_input
from .vectors import Vectors, means, vectors_of

CORE = 0.85  # the mean chance of their pairs at which groups merge without asking
BARS = (0.7, 0.55, *[0.4] * 18)  # the least chance of a merge in each round
BARS_AMONG_FEW = (0.75, *[0.6] * 10)  # on a short page, a false join is the plainer fault
HOPELESS = 0.15  # a group with no likelier link is finished
RENAME = 0.85  # the least chance where a story would lose its id
TOO_BIG_TO_SETTLE = 4  # dispatches; to tell so many apart from their story is worse than to rename them
LARGEST = 150  # dispatches; larger groups look alike to the model


Judge = Callable[[Grouping, Inputs], Floats]  # gives the chance that each link's groups are one story


def merge(graph: Graph, start: Ints, judge: Judge) -> Grouping:
    """From each member's first group to its last."""
    grouping = _cores(Grouping(graph, start, graph.edges.where(graph.edges.chance > NEGLIGIBLE)))
    bars = iter(BARS if graph.crowd > FEW else BARS_AMONG_FEW)
    vectors, renamed = None, grouping.groups
    while len(grouping.links.one):
        is_linked = np.bincount(np.append(grouping.links.one, grouping.links.other), minlength=len(grouping.sizes)) > 0
        vectors = means((vectors or vectors_of(graph.members)).only(is_linked[renamed]), renamed)
        chances = judge(grouping, link_inputs(grouping, vectors))
        chances = np.where(_would_rename(grouping) & (chances <= RENAME), 0, chances)
        if (bar := next((bar for bar in bars if bar < chances.max()), None)) is None:
            break
        renamed = grouping.merged(chances, bar)
        grouping = Grouping(graph, renamed[grouping.groups], _hopeful_edges(grouping, chances))
    return grouping


def _hopeful_edges(grouping: Grouping, chances: Floats) -> Edges:
    links, edges, is_open = grouping.links, grouping.open_edges, np.zeros(len(grouping.sizes), bool)
    is_open[links.one[chances > HOPELESS]] = is_open[links.other[chances > HOPELESS]] = True
    return edges.where(is_open[grouping.groups[edges.left]] & is_open[grouping.groups[edges.right]])


def _would_rename(grouping: Grouping) -> Bools:
    """By link: it takes the id of a story that this window has published, and that is small enough to stay apart."""
    one, other, old_sizes = grouping.links.one, grouping.links.other, grouping.sizes - grouping.new_sizes
    lesser = np.where(old_sizes[one] < old_sizes[other], one, other)
    is_published = grouping.current_sizes > grouping.new_sizes
    return is_published[lesser] & (grouping.current_sizes[lesser] < TOO_BIG_TO_SETTLE)


def _cores(grouping: Grouping) -> Grouping:
    """Average linkage among the arrivals. A pair with no edge counts as 0."""
    while True:
        links, sizes, is_old = grouping.links, grouping.sizes, grouping.is_old
        linkage = links.sum(links.edges.chance) / (sizes[links.one] * sizes[links.other])
        linkage[is_old[links.one] | is_old[links.other]] = 0
        if not (linkage > CORE).any():
            return grouping
        renamed = grouping.merged(linkage.round(6), CORE, only_mutual=True)
        grouping = replace(grouping, groups=renamed[grouping.groups])


def link_inputs(grouping: Grouping, vectors: Vectors) -> Inputs:
    """`vectors` are the groups'."""
    graph, groups, sizes, links = grouping.graph, grouping.groups, grouping.sizes, grouping.links
    edges, count = graph.edges, len(sizes)
    lesser, greater = np.where(
        is_greater(vectors, links.one, links.other), (links.other, links.one), (links.one, links.other)
    )
    total, edge_count = links.sum(links.edges.chance), np.bincount(links.link)
    best = greatest(links.link, links.edges.chance, len(total))
    first, last = least(groups, graph.members.days, count), greatest(groups, graph.members.days, count, -np.inf)
    inputs = {
        **likeness(vectors, greater, lesser),
        "mean chance": total / edge_count,
        "best chance": best,
        "best odds": np.log((best + 0.02) / (1.02 - best)),
        "linkage": total / (sizes[lesser] * np.minimum(sizes[greater], NEIGHBOURS)),
        "total chance": np.log(np.minimum(total, LARGEST) + 0.05),
        "edges": np.log(np.minimum(edge_count, LARGEST)),
        "same source": links.sum(links.edges.same_source) / edge_count,
        "no source": links.sum(graph.members.rows["source"][links.edges.left] == NO_SOURCE) / edge_count,
        "silence": gap_input(np.maximum(first[lesser] - last[greater], first[greater] - last[lesser])),
        "crowd": np.full(len(total), crowd_input(graph.crowd)),
    }

    left, right = groups[edges.left], groups[edges.right]
    inner, inner_group = edges.where(left == right), left[left == right]
    inner_count, inner_total = (np.bincount(inner_group, weights, count) for weights in (None, inner.chance))
    outer_total = np.bincount(left, edges.chance, count) + np.bincount(right, edges.chance, count) - 2 * inner_total
    best_of_group = greatest(np.append(lesser, greater), np.append(best, best), count)
    one_source = (np.bincount(inner_group, inner.same_source, count) + 0.25) / (inner_count + 1)
    fields = graph.members.mean_fields(groups)
    for side, group in (("lesser", lesser), ("greater", greater)):
        inputs |= {f"{side}'s {field}": shares[group] for field, shares in fields.items()}
        inputs |= {f"{side}'s {name}": column for name, column in cohesion(vectors, group).items()}
        inputs |= {
            f"{side}'s size": np.log(np.minimum(sizes[group], LARGEST)),
            f"{side} is old": grouping.is_old[group],
            f"{side}'s new share": grouping.new_sizes[group] / sizes[group],
            f"{side}'s current share": grouping.current_sizes[group] / sizes[group],
            f"{side}'s share of outer chance": total / (outer_total[group] + 0.05),
            f"{side}'s share of all chance": total / (outer_total[group] + 2 * inner_total[group] + 0.05),
            f"{side}'s inner chance": (inner_total[group] + 0.5) / (inner_count[group] + 0.5),
            f"{side}'s best chance, over its best": best / best_of_group[group],
            f"{side} is of one source": one_source[group],
            f"{side}'s age": gap_input(last[group] - first[group]),
        }
    return inputs
