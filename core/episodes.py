"""Stories as the summarizer takes them: whole, window by window, in batches of a size that suits it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from .model import Dispatch, Story, Window
from .settings import Settings
from .stories import Placement, Trace, link, profile

# Large enough to spread the cost of a call, small enough for its arrays to stay in the processor's cache.
_BATCH_CHARACTERS = 4_000_000


def find_stories(
    carry: Sequence[Trace], window: Window, dispatches: Sequence[Dispatch], settings: Settings
) -> tuple[list[Trace], list[Story]]:
    """Profile, link and gather one language's window in one place, where a pipeline would spread them out."""
    carry, placements = link(carry, window, profile(dispatches, settings), settings)
    return carry, gather_stories(window, dispatches, placements)


def gather_stories(window: Window, dispatches: Iterable[Dispatch], placements: Iterable[Placement]) -> list[Story]:
    """The stories of one window and language."""
    placement_of = {placement.dispatch_id: placement for placement in placements}
    members = defaultdict(list)
    for dispatch in sorted(dispatches, key=lambda dispatch: (dispatch.published, dispatch.dispatch_id)):
        members[placement_of[dispatch.dispatch_id].story_id].append(dispatch)
    stories = []
    for story_id, group in members.items():
        placed = [placement_of[dispatch.dispatch_id] for dispatch in group]
        copies = [placement.duplicate_of for placement in placed]
        stories.append(Story(window, story_id, group[0].language, placed[0].is_update, group, copies))
    return stories


def batch_stories(stories: Iterable[Story]) -> Iterator[list[Story]]:
    """A story's windows stay in one batch, since each needs what the earlier ones told."""
    batch: list[Story] = []
    size = 0
    in_order = sorted(stories, key=lambda story: (story.story_id, story.window))
    for _, windows in groupby(in_order, lambda story: story.story_id):
        for story in windows:
            batch.append(story)
            size += sum(len(dispatch.title) + len(dispatch.text) for dispatch in story.dispatches)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
