"""Each of a window's dispatches with its neighbours, in the window and before it, and what is known of each pair."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..networks import Inputs
from .members import Members
from .neighbours import keys_of, nearest, pairs_within
from .rows import numbered
from .vectors import likeness, vectors_of

NEIGHBOURS, PAST_NEIGHBOURS = 12, 8
NEGLIGIBLE = 0.03


class Edges(NamedTuple):
    """By pair. The window's dispatches are numbered first, and then those of its past."""

    left: Ints  # of the window, ascending
    right: Ints
    same_source: Bools
    chance: Floats  # that the two tell one story

    def where(self, kept: Bools) -> "Edges":
        return Edges(*(column[kept] for column in self))


class Pairs(NamedTuple):
    left: Ints  # as in `Edges`
    right: Ints
    inputs: Inputs

    def edges(self, chance: Floats) -> Edges:
        return Edges(self.left, self.right, self.inputs["same source"] > 0, chance)


def find_pairs(members: Members, past: Members) -> Pairs:
    keys = keys_of(members)
    left, right = pairs_within(keys, NEIGHBOURS)
    asking, answering = nearest(keys, keys_of(past), PAST_NEIGHBOURS)
    recalled, numbers = numbered(answering)
    compared = Members.stack([members, past.take(recalled)])

    order = np.append(left, asking).argsort(kind="stable")
    left, other = np.append(left, asking)[order], np.append(right, len(members) + numbers)[order]
    inputs = {
        **likeness(vectors_of(compared), left, other),
        "same source": compared.rows["source"][left] == compared.rows["source"][other],
        "crowd": np.full(len(left), crowd_input(len(members) + len(past))),
    }
    return Pairs(left, np.append(right, len(members) + answering)[order], inputs)


def crowd_input(dispatches: int) -> float:
    return float(np.log(min(dispatches, 1000)) / 4)
