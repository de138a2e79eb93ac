"""How surely each of a window's dispatches tells its story, and not another or several."""

import numpy as np

from ..arrays import Floats, Ints
from ..model import SURE
from ..networks import Inputs
from .merging import LARGEST, Grouping
from .rows import greatest
from .vectors import Vectors, likeness


def accompanied(grouping: Grouping) -> Ints:
    """The window's dispatches that are not alone in their story there."""
    return (grouping.new_sizes[grouping.groups[: grouping.graph.new]] > 1).nonzero()[0]


def member_inputs(grouping: Grouping, vectors: Vectors, members: Ints) -> Inputs:
    """For those of the window's dispatches. `vectors` are the groups'."""
    graph, groups, edges = grouping.graph, grouping.groups, grouping.graph.edges
    group, count = groups[members], len(groups)
    both = Vectors.stack([graph.vectors.take(members), vectors])
    inputs = likeness(both, len(members) + group, np.arange(len(members)))

    # Each edge, from both of its ends.
    end, chance = np.append(edges.left, edges.right), np.tile(edges.chance, 2)
    is_inner = np.tile(groups[edges.left] == groups[edges.right], 2)
    inner, outer = (np.bincount(end, chance * among, count)[members] for among in (is_inner, ~is_inner))
    inputs |= {
        "inner chance": np.log1p(inner),
        "outer chance": np.log1p(outer),
        "mean inner chance": inner / (np.bincount(end, is_inner, count)[members] + 0.01),
        "best inner chance": greatest(end, chance * is_inner, count)[members],
        "best outer chance": greatest(end, chance * ~is_inner, count)[members],
        "inner source": np.bincount(end, chance * is_inner * np.tile(edges.same_source, 2), count)[members]
        / (inner + 0.01),
        "size": np.log(np.minimum(grouping.sizes[group], LARGEST)),
        "new size": np.log(np.minimum(grouping.new_sizes[group], LARGEST)),
    }
    for name in ("story cosine", "words cosine", "title cosine", "greater's spread shared", "mean inner chance"):
        usual = np.bincount(group, inputs[name])[group] / grouping.new_sizes[group]
        inputs |= {f"usual {name}": usual, f"{name} over usual": inputs[name] - usual}
    return inputs


def degrees(chances: Floats, groups: Ints, originals: Ints) -> Floats:
    """By dispatch, like all three. A copy belongs as its original does, and each story's best member surely does."""
    chances = chances[originals].round(3)
    is_best = chances == greatest(groups, chances, groups.max() + 1)[groups]
    return np.where(is_best, np.maximum(chances, SURE), chances)
