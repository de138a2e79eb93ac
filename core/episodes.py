"""From linking's placements to whole stories, and from stories to batches of a size that suits the summarizer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from .model import Dispatch, Story, Window
from .stories import Placement

# Large enough to spread the cost of a call, small enough for its arrays to stay in the processor's cache.
_BATCH_CHARACTERS = 3_000_000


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
