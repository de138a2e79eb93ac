"""The latest arrivals with their neighbours, among themselves and before them, and what is known of each pair."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..networks import Inputs, Network
from .likeness import likeness
from .members import NO_SOURCE, Members
from .neighbours import keys_of, nearest, pairs_within
from .rows import numbered
from .vectors import vectors_of

NEIGHBOURS, PAST_NEIGHBOURS = 12, 8
NEGLIGIBLE = 0.06


class Edges(NamedTuple):
    """By pair."""

    left: Ints  # one of the latest arrivals, ascending
    right: Ints
    same_source: Bools
    chance: Floats  # that the two tell one story

    @classmethod
    def stack(cls, parts: Sequence["Edges"]) -> "Edges":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, kept: Bools) -> "Edges":
        return Edges(self.left[kept], self.right[kept], self.same_source[kept], self.chance[kept])


class Candidates(NamedTuple):
    left: Ints  # as in `Edges`
    right: Ints
    inputs: Inputs

    def edges(self, network: Network) -> Edges:
        return Edges(self.left, self.right, self.inputs["same source"] > 0, network.chance(self.inputs))


def find_candidates(everyone: Members, known: int, crowd: int) -> Candidates:
    """For the arrivals, which are `everyone[known:crowd]`."""
    keys, past_keys = keys_of(everyone[known:crowd]), keys_of(everyone[:known])
    left, right = pairs_within(keys, NEIGHBOURS)
    asking, answering = nearest(keys, past_keys, PAST_NEIGHBOURS)
    order = np.append(left, asking).argsort(kind="stable")
    left, right = known + np.append(left, asking)[order], np.append(known + right, answering)[order]

    compared, ends = numbered(np.append(left, right))
    inputs = {
        **likeness(vectors_of(everyone.take(compared)), *ends.reshape(2, -1)),
        "same source": everyone.rows["source"][left] == everyone.rows["source"][right],
        "no source": everyone.rows["source"][left] == NO_SOURCE,
        "same origin": everyone.rows["origin"][left] == everyone.rows["origin"][right],
        "crowd": np.full(len(left), crowd_input(crowd)),
        **{field: np.sqrt(shares[left] * shares[right]) for field, shares in everyone.fields.items()},
    }
    return Candidates(left, right, inputs)


def crowd_input(dispatches: int) -> float:
    return float(np.log(min(dispatches, 1000)) / 4)
