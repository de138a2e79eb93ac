"""The turns in which a window's dispatches are placed. They are numbered from the oldest remembered one on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Ints, least, offsets_of
from .members import Members
from .profiles import Profiles
from .rows import run_starts
from .spans import Spans

SEPARATE_ARRIVALS = 24  # of a window; later ones go ever more together, so that frequent polls cost little more


@dataclass(frozen=True, eq=False)
class Arrival:
    """Dispatches of one language that are placed together."""

    known: int  # how many came before them, in the window and its past
    crowd: int  # those, and they
    entries: np.ndarray  # theirs, of TERM
    kin: Ints  # for each, the first dispatch that it must be placed with
    forgotten: int  # how many more come first in a stretch's past, and are too old for this window


def past_spans(arrived: Sequence[Arrival]) -> Spans:
    """Of consecutive arrivals: their dispatches from 0 on, and each one's past among all those of the stretch."""
    forgotten, known, crowd = np.array([(one.forgotten, one.known, one.crowd) for one in arrived]).T
    return Spans(offsets_of(crowd - known), forgotten, forgotten + known)


def latest_of(spans: Spans, everyone: Members) -> Members:
    """The arrivals' own dispatches, given their `past_spans`."""
    return everyone[spans.end[0] : spans.end[0] + spans.offsets[-1]]


def arrivals(profiles: Profiles, start: int, originals: Ints, forgotten: int = 0) -> Iterator[Arrival]:
    """Those of a window, whose dispatches are numbered from `start`. Later ones move no bound between them."""
    polls = run_starts(profiles.numbers["seen"])
    poll = np.arange(len(polls) - 1)
    turn = np.where(poll < SEPARATE_ARRIVALS, poll, SEPARATE_ARRIVALS * (1 + np.log(poll.clip(1) / SEPARATE_ARRIVALS)))
    kin = start + least(originals, np.arange(len(originals)), len(originals))[originals].astype(int)
    for first, end in pairwise(polls[run_starts(turn.astype(int))].tolist()):
        entries = profiles.entries[profiles.offsets[first] : profiles.offsets[end]]
        yield Arrival(start + first, start + end, entries, kin[first:end], forgotten)
