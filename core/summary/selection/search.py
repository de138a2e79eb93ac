"""A beam search for the set of candidates that is worth most within the budget, for many stories at once."""

from dataclasses import dataclass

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


def search(
    objective: Objective, candidates: Ints, gain: Floats, weight: Floats, leads: Ints, lead_worth: Floats, words: int
) -> Ints:
    """The best set of each story among `candidates`, story by story, each beginning with one of the `leads`.

    A candidate earns what is left of its `gain`, times its `weight`. One of no weight serves only to fill a thin set.
    """
    stories, names = objective.stories, objective.antecedents
    present = np.unique(stories.owner[candidates])
    own = Groups(np.searchsorted(present, stories.owner[candidates]), len(present))
    members, weights = own.grid(candidates, 0), own.grid(weight, 0)
    lengths, needs = objective.length[members], names.needs[members]
    best, best_worth = np.full(members.shape, -1), np.full(own.count, -np.inf)

    # A move adds the candidate `pick` to the set `parent`. The first moves add a lead to a story's empty set.
    picks, given, gains = np.empty((own.count, 0), int), np.zeros(own.count, np.int64), own.grid(gain, -np.inf)
    parent = owner = np.searchsorted(present, stories.owner[leads])
    pick, left = leads, words - objective.length[leads]
    lack = np.maximum(objective.wanted[present[owner]] - objective.news[leads], 0)
    worth = lead_worth - THIN * lack
    while len(pick):
        moves = Groups(owner, own.count)
        top = moves.best(worth)
        top = top[worth[top] > best_worth[owner[top]]]
        best_worth[owner[top]] = worth[top]
        best[owner[top], : picks.shape[1] + 1] = np.column_stack([picks[parent[top]], pick[top]])

        kept = _most_promising(moves, worth + objective.price[present[owner]] * left, objective.beam[present])
        parent, pick, owner = parent[kept], pick[kept], owner[kept]
        worth, left, lack = worth[kept], left[kept], lack[kept]
        picks, given = np.column_stack([picks[parent], pick]), given[parent] | names.gives[pick]
        gains = gains[parent] - objective.loss[pick, : own.width]
        if picks.shape[1] == 1:
            # What its writer put before the lead would read out of turn after it.
            gains[
                (members[owner] < pick[:, None])
                & (objective.dispatch[members[owner]] == objective.dispatch[pick, None])
            ] = -np.inf

        parent, slot = np.nonzero(
            (gains > 0) & (lengths[owner] <= left[:, None]) & (needs[owner] & ~given[:, None] == 0)
        )
        owner = owner[parent]
        pick, earned, counts = members[owner, slot], gains[parent, slot], weights[owner, slot]
        left, filled = left[parent] - objective.length[pick], np.minimum(lack[parent], objective.news[pick])
        worth, lack = worth[parent] + np.rint(earned * counts) + THIN * filled, lack[parent] - filled

        made = (counts > 0) & _is_worthy(objective, pick, earned, words - left) | (filled > 0)
        parent, pick, owner = parent[made], pick[made], owner[made]
        worth, left, lack = worth[made], left[made], lack[made]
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
