"""A beam search for the set of candidates that is worth most within the budget, for many stories at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..groups import Groups
from .antecedents import Antecedents

UNIT = 4096  # the worth of a pair that every summary would hold
BARRED = 2.0**32  # far above any worth
THIN = UNIT / 4  # what a set loses for each word of news that it lacks
OVERHEAD = 6  # words that the floor charges a teaser for beyond its own, so that no scrap slips in
STRICT = 1.5  # from `enough` words to so many times that, the floor doubles
NEW_SHARE = 0.7  # and the share of its gain that a sentence must have left rises from nothing to this


@dataclass(frozen=True)
class Objective:
    """The candidates' terms. Worth is in whole numbers, so that equal sets tie exactly."""

    stories: Groups
    length: Ints  # by candidate, like the next five
    dispatch: Ints
    gain: Floats
    loss: Floats  # a relation: what choosing the one takes from the gain of the other
    antecedents: Antecedents
    news: Floats  # the words that it adds to the headline
    wanted: Ints  # by story, like the rest: a set with less news is thin, and takes whatever it can get
    floor: Floats  # what each word of a further sentence must earn otherwise
    enough: Floats  # the length in words past which the floor rises; infinite unless it is told by teasers
    price: Floats  # what a word left over can be expected to earn
    beam: Ints


class _Moves(NamedTuple):
    """By move, story by story. A move adds one candidate to a set of the step before, and so makes a new set."""

    story: Ints  # among those searched
    parent: Ints  # the set that it adds to
    pick: Ints  # the candidate that it adds
    worth: Floats  # of the new set, like the rest
    room: Ints  # the words left of the budget
    lack: Floats  # the words of news still wanted

    def only(self, kept: Ints | Bools) -> "_Moves":
        columns: list[np.ndarray] = [column[kept] for column in self]
        return _Moves(*columns)


def search(objective: Objective, candidates: Ints, as_lead: Floats, gain: Floats, weight: Floats, words: int) -> Ints:
    """The best set of each story among `candidates`, story by story, each beginning with its lead.

    `as_lead`, `gain` and `weight` are by candidate. One that can lead earns `as_lead` there. Elsewhere it earns what
    is left of its `gain`, times its `weight`; one of no weight serves only to fill a thin set.
    """
    names = objective.antecedents
    searched, story = np.unique(objective.stories.owner[candidates], return_inverse=True)
    stories = Groups(story, len(searched))
    # These grids have a row per story, and a column per slot.
    members, weights = stories.grid(candidates, 0), stories.grid(weight, 0)
    lengths, needs, dispatches = objective.length[members], names.needs[members], objective.dispatch[members]
    best, best_worth = np.full(members.shape, -1), np.full(stories.count, -np.inf)
    # These have a row per set: its candidates, the names that it gives, and what each slot would add to it.
    picks, given, gains = (
        np.empty((stories.count, 0), int),
        np.zeros(stories.count, np.int64),
        stories.grid(gain, -np.inf),
    )

    def further(sets: _Moves) -> _Moves:
        """Every move that fits one of the sets, and earns its place there."""
        fits = (lengths[sets.story] <= sets.room[:, None]) & (needs[sets.story] & ~given[:, None] == 0)
        parent, slot = np.nonzero(fits & (gains > 0))
        old = sets.only(parent)
        pick, earned, counts = members[old.story, slot], gains[parent, slot], weights[old.story, slot]
        room, filled = old.room - objective.length[pick], np.minimum(old.lack, objective.news[pick])
        worth = old.worth + np.rint(earned * counts) + THIN * filled
        is_made = (counts > 0) & _is_worthy(objective, pick, earned, words - room) | (filled > 0)
        return _Moves(old.story, parent, pick, worth, room, old.lack - filled).only(is_made)

    # At first each story has one set, which is empty.
    lack = np.maximum(objective.wanted[searched[story]] - objective.news[candidates], 0)
    moves = _Moves(story, story, candidates, as_lead - THIN * lack, words - objective.length[candidates], lack)
    moves = moves.only(np.isfinite(as_lead))
    while len(moves.pick):
        by_story, size = Groups(moves.story, stories.count), picks.shape[1] + 1
        top = moves.only(by_story.best(moves.worth))
        top = top.only(top.worth > best_worth[top.story])
        best_worth[top.story], best[top.story, :size] = top.worth, np.column_stack([picks[top.parent], top.pick])

        promise = moves.worth + objective.price[searched[moves.story]] * moves.room
        sets = moves.only(_most_promising(by_story, promise, objective.beam[searched]))
        picks, given = np.column_stack([picks[sets.parent], sets.pick]), given[sets.parent] | names.gives[sets.pick]
        gains = gains[sets.parent] - objective.loss[sets.pick, : stories.width]
        if size == 1:
            # What its writer put before the lead would read out of turn after it.
            lead = sets.pick[:, None]
            gains[(members[sets.story] < lead) & (dispatches[sets.story] == objective.dispatch[lead])] = -np.inf
        moves = further(sets)
    return best[best >= 0]


def _is_worthy(objective: Objective, pick: Ints, earned: Floats, length: Ints) -> Bools:
    """Does each move earn its place, in a set that it brings to that length?"""
    story = objective.stories.owner[pick]
    strictness = np.interp(length / objective.enough[story], [1, STRICT], [0, 1])
    charged = objective.length[pick] + OVERHEAD * np.isfinite(objective.enough[story])
    floor = objective.floor[story] * charged * (1 + strictness)
    worthy: Bools = earned > np.maximum(floor, strictness * NEW_SHARE * objective.gain[pick])
    return worthy


def _most_promising(moves: Groups, promise: Floats, beam: Ints) -> Ints:
    """Moves of equal promise are taken for one set, reached in different orders."""
    ranked = np.lexsort((-promise, moves.owner))
    fresh = (np.diff(promise[ranked], prepend=np.inf) != 0) | (moves.slot == 0)
    kept: Ints = ranked[fresh & (moves.before(fresh) < beam[moves.owner])]
    return kept
