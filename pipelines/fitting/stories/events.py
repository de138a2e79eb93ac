"""Examples for the network of events. Few corpora have two languages, so one language also plays two."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from ....core.stories.events import crowd_of, find_matches
from ....core.stories.fitted import FEW
from ....core.stories.linking import comparable_stories
from ....core.stories.members import NAME, Members
from ....core.stories.trace import Placed, Trace
from .examples import event_examples
from .networks import Examples

NAMES_ALIKE, WORDS_ALIKE = 80, 45  # of a hundred, between two languages


def in_two_languages(trace: Trace) -> Trace:
    """Half of the sources write another language, which spells many words in its own way."""
    ((_, placed),) = trace.languages.items()
    entries = placed.members.entries.copy()
    is_alike = entries["spelling"] % 100 < np.where(entries["marks"] & NAME, NAMES_ALIKE, WORDS_ALIKE)
    entries["spelling"] = np.where(is_alike, entries["spelling"], ~entries["spelling"])
    # A few dispatches are often of one source.
    sides = (placed.members.rows["source"] if len(placed.ids) > FEW else np.arange(len(placed.ids))) % 2

    def half(members: Members, side: int) -> Placed:
        rows = (sides == side).nonzero()[0]
        story_ids = [f"{side} {placed.story_ids[row]}" for row in rows]
        return Placed(members.take(rows), [placed.ids[row] for row in rows], story_ids, story_ids, [])

    return Trace(
        trace.window, {"own": half(placed.members, 0), "other": half(Members(placed.members.rows, entries), 1)}
    )


def examples_of(traces: Sequence[Trace], labels: dict[str, int]) -> Iterator[tuple[int, Examples]]:
    """Each with its crowd. `labels` are by dispatch."""
    by_story = defaultdict(list)
    for at, trace in enumerate(traces):
        for placed in trace.languages.values():
            for dispatch_id, story_id in zip(placed.ids, placed.story_ids, strict=True):
                by_story[story_id].append(labels[dispatch_id])
        for ours, theirs in combinations(comparable_stories(traces[:at], trace).values(), 2):
            if ours.ids and theirs.ids:
                yield crowd_of(ours, theirs), event_examples(find_matches(ours, theirs), ours, theirs, by_story)
