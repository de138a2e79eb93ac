"""A beam search for the set of candidates that is worth most within the budget, for many stories at once."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ..groups import Groups
from .antecedents import Antecedents

BARRED = 2.0**32  # far above any worth


@dataclass(frozen=True)
class Offer:
    """The candidates' terms. Worth is in whole numbers, so that equal sets tie exactly."""

    stories: Groups
    length: Ints  # by candidate, like the next four
    dispatch: Ints
    gain: Floats
    loss: Floats  # a relation: what choosing the one takes from the gain of the other
    antecedents: Antecedents
    price: Floats  # by story, like the next: what a word left over can be expected to earn
    beam: Ints


def search(offer: Offer, candidates: Ints, gain: Floats, leads: Ints, lead_worth: Floats, words: int) -> Ints:
    """The best set of each story among `candidates`, story by story, each beginning with one of the `leads`."""
    stories, names = offer.stories, offer.antecedents
    present = np.unique(stories.owner[candidates])
    own = Groups(np.searchsorted(present, stories.owner[candidates]), len(present))
    members = own.grid(candidates, 0)
    lengths, needs = offer.length[members], names.needs[members]
    best, best_worth = np.full(members.shape, -1), np.full(own.count, -np.inf)

    # A move adds the candidate `pick` to the set `parent`. The first moves add a lead to a story's empty set.
    picks, given, gains = np.empty((own.count, 0), int), np.zeros(own.count, np.int64), own.grid(gain, -np.inf)
    parent = owner = np.searchsorted(present, stories.owner[leads])
    pick, worth, left = leads, lead_worth, words - offer.length[leads]
    while len(pick):
        moves = Groups(owner, own.count)
        top = moves.best(worth)
        top = top[worth[top] > best_worth[owner[top]]]
        best_worth[owner[top]] = worth[top]
        best[owner[top], : picks.shape[1] + 1] = np.column_stack([picks[parent[top]], pick[top]])

        kept = _most_promising(moves, worth + offer.price[present[owner]] * left, offer.beam[present])
        parent, pick, owner, worth, left = parent[kept], pick[kept], owner[kept], worth[kept], left[kept]
        picks, given = np.column_stack([picks[parent], pick]), given[parent] | names.gives[pick]
        gains = gains[parent] - offer.loss[pick, : own.width]
        if picks.shape[1] == 1:
            # What its writer put before the lead would read out of turn after it.
            gains[
                (members[owner] < pick[:, None]) & (offer.dispatch[members[owner]] == offer.dispatch[pick, None])
            ] = -np.inf

        parent, slot = np.nonzero(
            (gains > 0) & (lengths[owner] <= left[:, None]) & (needs[owner] & ~given[:, None] == 0)
        )
        owner = owner[parent]
        pick = members[owner, slot]
        worth, left = worth[parent] + gains[parent, slot], left[parent] - offer.length[pick]
    return best[best >= 0]


def _most_promising(moves: Groups, promise: Floats, beam: Ints) -> Ints:
    """Moves of equal promise are taken for one set, reached in different orders."""
    ranked = np.lexsort((-promise, moves.owner))
    fresh = (np.diff(promise[ranked], prepend=np.inf) != 0) | (moves.slot == 0)
    kept: Ints = ranked[fresh & (moves.before(fresh) < beam[moves.owner])]
    return kept
