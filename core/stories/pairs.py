"""The latest arrivals with their neighbours, among themselves and before them, and what is known of each pair."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, owners_of
from ..networks import Inputs
from .arrivals import Arrival, latest_of, past_spans
from .fitted import Model
from .likeness import likeness
from .members import NO_SOURCE, Members
from .neighbours import keys_of, nearest, pairs_within
from .rows import numbered, run_starts
from .vectors import vectors_of

NEIGHBOURS, PAST_NEIGHBOURS = 12, 8
NEGLIGIBLE = 0.06
_CROWDS_AT_ONCE = 50_000  # dispatches; each arrival has an index of its own


class Edges(NamedTuple):
    """By pair."""

    left: Ints  # one of the latest arrivals, ascending
    right: Ints
    same_source: Bools
    chance: Floats  # that the two tell one story

    @classmethod
    def stack(cls, parts: Sequence["Edges"]) -> "Edges":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, kept: Bools | slice) -> "Edges":
        return Edges(self.left[kept], self.right[kept], self.same_source[kept], self.chance[kept])


class Candidates(NamedTuple):
    """By pair, arrival by arrival."""

    left: Ints  # as in `Edges`
    right: Ints
    inputs: Inputs
    crowd: Ints
    offsets: Ints  # of the arrivals' pairs

    def edges(self, model: Model) -> list[Edges]:
        """By arrival."""
        every = Edges(
            self.left, self.right, self.inputs["same source"] > 0, model.chance("pair", self.crowd, self.inputs)
        )
        return [every.where(slice(*span)) for span in pairwise(self.offsets.tolist())]


def find_edges(everyone: Members, arrived: Sequence[Arrival], model: Model) -> Iterator[Edges]:
    """By arrival."""
    batches = run_starts(np.cumsum([one.crowd for one in arrived]) // _CROWDS_AT_ONCE)
    for first, end in pairwise(batches.tolist()):
        yield from find_candidates(everyone, arrived[first:end]).edges(model)


def find_candidates(everyone: Members, arrived: Sequence[Arrival]) -> Candidates:
    """For consecutive arrivals."""
    spans = past_spans(arrived)
    known, keys = spans.end[0], keys_of(latest_of(spans, everyone))
    left, right = pairs_within(keys, NEIGHBOURS, spans.offsets)
    asking, answering = nearest(keys, keys_of(everyone[: spans.end[-1]]), PAST_NEIGHBOURS, spans)
    order = np.append(left, asking).argsort(kind="stable")
    left, right = known + np.append(left, asking)[order], np.append(known + right, answering)[order]

    offsets = left.searchsorted(known + spans.offsets)
    arrival, (compared, ends) = owners_of(offsets), numbered(np.append(left, right))
    inputs = {
        **likeness(vectors_of(everyone.take(compared)), *ends.reshape(2, -1)),
        "same source": everyone.rows["source"][left] == everyone.rows["source"][right],
        "no source": everyone.rows["source"][left] == NO_SOURCE,
        "same origin": everyone.rows["origin"][left] == everyone.rows["origin"][right],
        "crowd": np.array([crowd_input(one.crowd) for one in arrived])[arrival],
        **{field: np.sqrt(shares[left] * shares[right]) for field, shares in everyone.fields.items()},
    }
    crowds, forgotten = np.array([one.crowd for one in arrived])[arrival], spans.first[arrival]
    return Candidates(left - forgotten, right - forgotten, inputs, crowds, offsets)


def crowd_input(dispatches: int) -> float:
    return float(np.log(min(dispatches, 1000)) / 4)
