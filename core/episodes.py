"""Stories as the summarizer takes them: whole, window by window, in batches of a size that suits it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import pyarrow as pa

from .model import Dispatch, PastSummary, Story, Summary, Window, remains_of
from .settings import Settings
from .stories import Placement, Trace, link, profile, remember

# Large enough to spread the cost of a call, small enough for its arrays to stay in the processor's cache.
_BATCH_CHARACTERS = 4_000_000


def link_windows(
    saved: Iterable[Trace], windows: Iterable[tuple[Window, pa.Table]], settings: Settings
) -> Iterator[tuple[Trace, list[Placement]]]:
    """The fold of linking, over windows in order, each with its profiles. `saved` are the traces of other windows."""
    waiting = sorted(saved, key=lambda trace: trace.window, reverse=True)
    carry: list[Trace] = []
    for window, profiles in windows:
        while waiting and waiting[-1].window < window:
            carry.append(waiting.pop())
        carry, placements = link(carry, window, profiles, settings)
        yield carry[-1], placements


def find_stories(
    saved: Iterable[Trace], windows: Iterable[tuple[Window, Sequence[Dispatch]]], settings: Settings
) -> Iterator[tuple[Trace, list[Story]]]:
    """Profile, link and gather in one place, where a pipeline would spread them out. It holds a window at a time."""
    held: dict[Window, Sequence[Dispatch]] = {}

    def profiled() -> Iterator[tuple[Window, pa.Table]]:
        for window, dispatches in windows:
            held[window] = dispatches
            yield window, profile(dispatches, settings)

    for trace, placements in link_windows(saved, profiled(), settings):
        yield trace, gather_stories(trace.window, held.pop(trace.window), placements)


def gather_stories(window: Window, dispatches: Iterable[Dispatch], placements: Iterable[Placement]) -> list[Story]:
    """The stories of one window, in every language."""
    placement_of = {placement.dispatch_id: placement for placement in placements}
    members = defaultdict(list)
    for dispatch in sorted(dispatches, key=lambda dispatch: (dispatch.published, dispatch.dispatch_id)):
        members[placement_of[dispatch.dispatch_id].story_id].append(dispatch)
    stories = []
    for story_id, group in members.items():
        placed = [placement_of[dispatch.dispatch_id] for dispatch in group]
        story = Story(
            window,
            story_id,
            group[0].language,
            placed[0].is_update,
            group,
            duplicate_of=[placement.duplicate_of for placement in placed],
            belonging=[placement.belonging for placement in placed],
            event_id=placed[0].event_id,
        )
        stories.append(story)
    return stories


def recall_window(
    carry: Sequence[Trace], window: Window, rows: Sequence[Summary], settings: Settings
) -> tuple[Trace | None, list[PastSummary]]:
    """A window's carries, as far as its summaries alone can give them."""
    members = [
        (dispatch, row.story_id)
        for row in rows
        for source in row.sources
        if source.is_sure and ((dispatch := remains_of(row, source)).title or dispatch.text)
    ]
    if not members:
        return None, []
    profiles = profile([dispatch for dispatch, _ in members], settings)
    story_ids = {dispatch.dispatch_id: story_id for dispatch, story_id in members}
    trace = remember(carry, window, profiles, story_ids, {row.story_id: row.event_id for row in rows}, settings)
    return trace, [PastSummary(window, row.story_id, [one.text for one in row.sentences], b"") for row in rows]


def by_language(stories: Iterable[Story]) -> dict[str, list[Story]]:
    languages = defaultdict(list)
    for story in stories:
        languages[story.language].append(story)
    return dict(sorted(languages.items()))


def batch_stories(stories: Iterable[Story]) -> Iterator[list[Story]]:
    """Of one language. A story's windows stay in one batch, since each needs what the earlier ones told."""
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
