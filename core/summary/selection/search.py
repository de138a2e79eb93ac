"""A beam search for the set of candidates that is worth most within the budget, for many stories at once."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..groups import Groups
from .antecedents import Antecedents

BARRED = 2.0**32  # far above any worth
RISE = 1.0
RAMP = 0.6
THIN = 2.0**10  # what a set loses for each word of news that it lacks


@dataclass(frozen=True)
class Offer:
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
    enough: Floats  # the length in words past which the floor rises
    price: Floats  # what a word left over can be expected to earn
    beam: Ints


def search(offer: Offer, candidates: Ints, gain: Floats, freshness: Floats, told: Bools, leads: Ints, lead_worth: Floats, words: int) -> Ints:
    """The best set of each story among `candidates`, story by story, each beginning with one of the `leads`.

    The `told` ones serve only to fill a thin set.
    """
    stories, names = offer.stories, offer.antecedents
    present = np.unique(stories.owner[candidates])
    own = Groups(np.searchsorted(present, stories.owner[candidates]), len(present))
    members = own.grid(candidates, 0)
    lengths, needs = offer.length[members], names.needs[members]
    least = own.grid(np.where(told, np.inf, offer.floor[present][own.owner] * offer.length[candidates]), 0)
    fresh = own.grid(freshness, 1)
    best, best_worth = np.full(members.shape, -1), np.full(own.count, -np.inf)

    # A move adds the candidate `pick` to the set `parent`. The first moves add a lead to a story's empty set.
    picks, given, gains = np.empty((own.count, 0), int), np.zeros(own.count, np.int64), own.grid(gain, -np.inf)
    parent = owner = np.searchsorted(present, stories.owner[leads])
    pick, left, lack = leads, words - offer.length[leads], np.maximum(offer.wanted[present[owner]] - offer.news[leads], 0)
    worth = lead_worth - THIN * lack
    while len(pick):
        moves = Groups(owner, own.count)
        top = moves.best(worth)
        top = top[worth[top] > best_worth[owner[top]]]
        best_worth[owner[top]] = worth[top]
        best[owner[top], : picks.shape[1] + 1] = np.column_stack([picks[parent[top]], pick[top]])

        kept = _most_promising(moves, worth + offer.price[present[owner]] * left, offer.beam[present])
        parent, pick, owner, worth, left, lack = (one[kept] for one in (parent, pick, owner, worth, left, lack))
        picks, given = np.column_stack([picks[parent], pick]), given[parent] | names.gives[pick]
        gains = gains[parent] - offer.loss[pick, : own.width]
        if picks.shape[1] == 1:
            # What its writer put before the lead would read out of turn after it.
            gains[
                (members[owner] < pick[:, None]) & (offer.dispatch[members[owner]] == offer.dispatch[pick, None])
            ] = -np.inf

        length_after = (words - left)[:, None] + lengths[owner]
        steepness = 1 + RISE * np.clip(length_after / offer.enough[present[owner], None] - 1, 0, RAMP) / RAMP
        earned = np.rint(gains * fresh[owner])
        is_worthy = gains > np.where(lack[:, None] > 0, 0, least[owner] * steepness)
        parent, slot = np.nonzero(is_worthy & (lengths[owner] <= left[:, None]) & (needs[owner] & ~given[:, None] == 0))
        owner = owner[parent]
        pick = members[owner, slot]
        filled = np.minimum(lack[parent], offer.news[pick])
        worth = worth[parent] + np.where(least[owner, slot] == np.inf, 0, earned[parent, slot]) + THIN * filled
        left, lack = left[parent] - offer.length[pick], lack[parent] - filled
    return best[best >= 0]


def _most_promising(moves: Groups, promise: Floats, beam: Ints) -> Ints:
    """Moves of equal promise are taken for one set, reached in different orders."""
    ranked = np.lexsort((-promise, moves.owner))
    fresh = (np.diff(promise[ranked], prepend=np.inf) != 0) | (moves.slot == 0)
    kept: Ints = ranked[fresh & (moves.before(fresh) < beam[moves.owner])]
    return kept
