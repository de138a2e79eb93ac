"""One event across languages: stories are compared by the spellings of their words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..networks import Inputs, Network
from .likeness import likeness
from .members import Members
from .neighbours import Keys, nearest
from .rows import distinct, greatest, least, numbered, ranking
from .trace import Placed
from .vectors import WORDS, Vectors, means, vectors_of

RECENT_DAYS = 2  # stories are compared by their dispatches of so many days before the window
JOIN = 0.3
CANDIDATES = 3
LARGE = 30  # dispatches


class Stories(NamedTuple):
    """One language's stories, by their recent dispatches. All fields are by story."""

    ids: Sequence[str]
    event_ids: Sequence[str]  # so far
    vectors: Vectors  # of spellings
    new_sizes: Ints  # its dispatches of this window
    seen: Floats  # when the first of them all was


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
    )


def _spelt(members: Members) -> Vectors:
    words = members.having(members.entries["spelling"] != 0)
    return replace(vectors_of(words), terms=words.entries["spelling"])


def find_matches(ours: Stories, theirs: Stories) -> Matches:
    """Each story with its nearest in the other language, where one of the two is in this window."""
    our_keys, their_keys = (_keys(stories.vectors) for stories in (ours, theirs))
    (one, other), (other_again, one_again) = (
        nearest(our_keys, their_keys, CANDIDATES),
        nearest(their_keys, our_keys, CANDIDATES),
    )
    one, other = np.divmod(distinct(np.append(one, one_again) << 32 | np.append(other, other_again)), 1 << 32)
    inputs = likeness(Vectors.stack([ours.vectors, theirs.vectors]), one, len(ours.ids) + other)

    closeness = inputs["words cosine"] + inputs["spread cosine"]
    rivals = np.sort([_best_rival(side, closeness / 2) for side in (one, other)], axis=0)
    sizes = np.sort([ours.vectors.sizes[one], theirs.vectors.sizes[other]], axis=0).clip(max=LARGE)
    inputs |= dict(zip(("weaker rival", "stronger rival"), rivals, strict=True))
    inputs |= dict(zip(("lesser's size", "greater's size"), np.log(sizes) / 4, strict=True))
    is_current = ours.new_sizes[one] + theirs.new_sizes[other] > 0
    return Matches(one[is_current], other[is_current], {name: column[is_current] for name, column in inputs.items()})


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
        one, other, inputs = find_matches(ours, theirs)
        chances = network.chance(inputs)
        matches += [(chances[at], ours.ids[one[at]], theirs.ids[other[at]]) for at in (chances > JOIN).nonzero()[0]]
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
