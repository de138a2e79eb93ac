"""How surely each of a window's dispatches tells its story, and not another or several."""

import numpy as np

from ..arrays import Floats, Ints, greatest
from ..model import SURE
from ..networks import Inputs, Network
from .likeness import likeness
from .members import Members
from .merging import LARGEST
from .pairs import Edges
from .rows import numbered
from .vectors import Vectors, means, vectors_of

_COMPARED = ("story cosine", "words cosine", "title cosine", "greater's spread shared", "mean inner chance")


def belonging(everyone: Members, stories: Ints, edges: Edges, originals: Ints, network: Network) -> Floats:
    """For the window's dispatches, which are the last of `everyone`, and have `originals` among themselves.

    A copy belongs as its original does, and each story's best member surely does.
    """
    start = len(everyone) - len(originals)
    chances, judged = np.ones(len(everyone)), accompanied(stories, start)
    if len(judged):
        chances[judged] = network.chance(member_inputs(everyone, stories, edges, judged))
    chances, own = chances[start + originals].round(3), stories[start:]
    return np.where(chances == greatest(own, chances, len(stories))[own], np.maximum(chances, SURE), chances)


def accompanied(stories: Ints, start: int) -> Ints:
    """The window's dispatches, from `start` on, that are not alone in their story there."""
    return start + (np.bincount(stories[start:])[stories[start:]] > 1).nonzero()[0]


def member_inputs(everyone: Members, stories: Ints, edges: Edges, judged: Ints) -> Inputs:
    count, group = len(everyone), numbered(stories[judged])[1]
    own = vectors_of(everyone.take(judged))
    inputs = likeness(Vectors.stack([own, means(own, group)]), len(judged) + group, np.arange(len(judged)))

    # Each edge, from both of its ends.
    end, chance = np.append(edges.left, edges.right), np.tile(edges.chance, 2)
    is_inner = np.tile(stories[edges.left] == stories[edges.right], 2)

    def total(by_end: np.ndarray) -> Floats:
        return np.bincount(end, by_end, count)[judged].astype(float)

    inner, sizes = total(chance * is_inner), np.bincount(group)[group]
    inputs |= {
        "inner chance": np.log1p(inner),
        "outer chance": np.log1p(total(chance * ~is_inner)),
        "mean inner chance": inner / (total(is_inner) + 0.01),
        "best inner chance": greatest(end, chance * is_inner, count)[judged],
        "best outer chance": greatest(end, chance * ~is_inner, count)[judged],
        "inner source": total(chance * is_inner * np.tile(edges.same_source, 2)) / (inner + 0.01),
        "size": np.log(np.minimum(np.bincount(stories)[stories[judged]], LARGEST)),
        "size in window": np.log(np.minimum(sizes, LARGEST)),
    }
    for name in _COMPARED:
        usual = np.bincount(group, inputs[name])[group] / sizes
        inputs |= {f"usual {name}": usual, f"{name} over usual": inputs[name] - usual}
    return inputs
