"""One event across languages: stories are compared by the spellings of their words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, greatest, least
from ..networks import Inputs, Network
from .likeness import cohesion, is_greater, likeness
from .members import Members
from .neighbours import Keys, nearest
from .rows import distinct_pairs, numbered, ranking
from .trace import Placed
from .vectors import WORDS, Vectors, means, vectors_of

RECENT_DAYS = 2  # stories are compared by their dispatches of so many days before the window
JOIN = 0.4  # the least chance
SHORT_PAGE, JOIN_ON_SHORT_PAGE = 100, 0.55  # among so few dispatches, a false join is the plainer fault
CANDIDATES = 3
LARGE = 30  # dispatches
UNSEEN_STORIES = 100  # counted beside the recent ones, so that a word can be rare among a few


class Stories(NamedTuple):
    """One language's stories, by their recent dispatches. Each array is by story."""

    ids: Sequence[str]
    event_ids: Sequence[str]  # so far
    vectors: Vectors  # of spellings
    new_sizes: Ints  # its dispatches of this window
    seen: Floats  # when the first of them all was
    fields: Mapping[str, Floats]  # as in `Members`


class Matches(NamedTuple):
    """Pairs of stories in two languages, numbered within each."""

    one: Ints
    other: Ints
    inputs: Inputs


def recent_stories(placed: Placed, new: int) -> Stories:
    """From a language's recent past and then the window's `new` dispatches."""
    members, rows = placed.members, np.arange(len(placed.members))
    first, story = numbered(placed.stories)
    count = len(first)
    last = greatest(story, rows, count).astype(int).tolist()
    return Stories(
        ids=[placed.story_ids[row] for row in last],
        event_ids=[placed.event_ids[row] for row in last],
        vectors=means(_spelt(members), story),
        new_sizes=np.bincount(story[rows >= len(placed.members) - new], minlength=count),
        seen=least(story, members.rows["seen"], count),
        fields=members.mean_fields(story),
    )


def crowd_of(*languages: Stories) -> int:
    return sum(int(stories.vectors.sizes.sum()) for stories in languages)


def _spelt(members: Members) -> Vectors:
    words = members.having(members.entries["spelling"] != 0)
    return replace(vectors_of(words), terms=words.entries["spelling"])


def find_matches(ours: Stories, theirs: Stories) -> Matches:
    """Each story with its nearest in the other language, where one of the two is in this window."""
    both, count = Vectors.stack([ours.vectors, theirs.vectors]), len(ours.ids)
    telling = both.scaled(_rarity(both, count))
    our_keys, their_keys = (_keys(telling.take(rows)) for rows in np.split(np.arange(len(both)), [count]))
    (one, other), (other_again, one_again) = (
        nearest(our_keys, their_keys, CANDIDATES),
        nearest(their_keys, our_keys, CANDIDATES),
    )
    one, other = distinct_pairs(np.append(one, one_again), np.append(other, other_again))
    inputs = likeness(telling, one, count + other)

    closeness = (inputs["words cosine"] + inputs["spread cosine"]) / 2
    is_ours_greater = is_greater(both, one, count + other)
    lesser, greater = np.where(is_ours_greater, (count + other, one), (one, count + other))
    inputs |= {
        "rival": np.maximum(_best_rival(one, closeness), _best_rival(other, closeness)),
        "lesser's size": np.log(both.sizes[lesser].clip(max=LARGE)) / 4,
        "greater's size": np.log(both.sizes[greater].clip(max=LARGE)) / 4,
        **cohesion(both, greater),
        **{field: np.sqrt(ours.fields[field][one] * theirs.fields[field][other]) for field in ours.fields},
    }
    is_current = ours.new_sizes[one] + theirs.new_sizes[other] > 0
    return Matches(one[is_current], other[is_current], {name: column[is_current] for name, column in inputs.items()})


def _rarity(both: Vectors, count: int) -> Floats:
    """By entry, from 0 to 1: how few stories have its spelling. The first `count` rows are of one language."""
    spelling = numbered(both.terms)[1]
    holders, our_holders = (np.bincount(spelling, weights)[spelling] for weights in (None, both.row < count))
    # A word that the other language never spells so may just have no counterpart there.
    is_in_both = (our_holders > 0) & (our_holders < holders)
    rarity: Floats = (1 - np.log(holders) / np.log(len(both) + UNSEEN_STORIES)) * np.where(is_in_both, 1, 0.5)
    return rarity


def _keys(vectors: Vectors) -> Keys:
    return Keys.of(len(vectors), vectors.row, vectors.terms, vectors.weights[:, WORDS])


def _best_rival(stories: Ints, closeness: Floats) -> Floats:
    """By match: the greatest closeness among the same story's other matches."""
    order, ranks = ranking(stories, closeness)
    count = stories.max(initial=0) + 1
    best, second = (greatest(stories[order[ranks == rank]], closeness[order[ranks == rank]], count) for rank in (0, 1))
    return np.where(closeness == best[stories], second[stories], best[stories])


def join_events(
    languages: Mapping[str, Stories], network: Network, parted: Sequence[tuple[str, str]]
) -> dict[str, str]:
    """The event id of each story: that of its likeliest elder match, or else the one that it had.

    Only the story moves, and not all of its event, so one wrong match cannot chain two events. None moves to the event
    of a story that it is `parted` from.
    """
    events: dict[str, str] = {}
    seniority: dict[str, tuple[int, float, int, str]] = {}
    matches = []
    for stories in languages.values():
        events |= dict(zip(stories.ids, stories.event_ids, strict=True))
        # The story with most earlier dispatches gives its event, so that the fewest are left with another.
        sizes = stories.vectors.sizes
        ranks = (stories.new_sizes - sizes).tolist(), stories.seen.tolist(), (-sizes).tolist(), stories.ids
        seniority |= dict(zip(stories.ids, zip(*ranks, strict=True), strict=True))
    for ours, theirs in combinations(languages.values(), 2):
        if not ours.new_sizes.any() and not theirs.new_sizes.any():
            continue
        one, other, inputs = find_matches(ours, theirs)
        chances = network.chance(inputs)
        likely = (chances > (JOIN if crowd_of(ours, theirs) > SHORT_PAGE else JOIN_ON_SHORT_PAGE)).nonzero()[0]
        matches += [(chances[at], ours.ids[one[at]], theirs.ids[other[at]]) for at in likely]
    elder_of = {
        max(pair, key=seniority.__getitem__): min(pair, key=seniority.__getitem__) for _, *pair in sorted(matches)
    }
    for junior in sorted(elder_of, key=seniority.__getitem__):
        event = events[elder_of[junior]]
        if not any(
            events.get(one if other == junior else other) == event for one, other in parted if junior in (one, other)
        ):
            events[junior] = event
    return events
