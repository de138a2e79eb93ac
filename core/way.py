"""The way from dispatches to summaries, written once: profile, link, gather, summarize.

A batch, an incremental run, a stream, `summarize` and `evaluate` all go through these stages.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby, pairwise
from typing import Any
from zlib import crc32

import numpy as np
import pyarrow as pa

from .model import Correction, Dispatch, PastSummary, Story, Window
from .settings import Settings
from .stages import Message, Stage, run_stages, send
from .stories import Placement, Trace, link, profile
from .summary import summarize_stories

_PROFILE_BATCH = 5000
# Large enough to spread the cost of a call, small enough for its arrays to stay in the processor's cache.
_BATCH_CHARACTERS = 4_000_000


def story_stages(settings: Settings, shards: int = 1) -> list[Stage]:
    """They follow a stage that calls `profile_dispatches`. `Story`s go on to "summarize", and `Trace`s to "write".

    "link" also takes a user's `Correction`s, and the `Trace`s of windows that are not computed now.
    """
    return [
        Stage("link", partial(_link, settings), shortcut="write", carry_of=_carry_of_linking),
        Stage("gather", partial(_gather, settings, shards)),
    ]


def summary_stage(settings: Settings) -> Stage:
    """`Summary`s go on to "write", with what they told. It also takes what other windows told."""
    return Stage("summarize", partial(_summarize, settings))


def find_stories(
    dispatches: Iterable[Dispatch], settings: Settings, traces: Sequence[Trace] = ()
) -> tuple[list[Trace], list[Story]]:
    """In this process. Gives a trace for each window of the dispatches."""

    def start(_: str, given: list[Dispatch]) -> list[Message]:
        return [*profile_dispatches(given, settings), Message("link", "", traces)]

    sent = run_stages([Stage("profile", start), *story_stages(settings)], dispatches)
    return sent["write"], sent["summarize"]


def profile_dispatches(dispatches: Sequence[Dispatch], settings: Settings) -> Iterator[Message]:
    """Linking is one fold over every window and language, so the texts stay out of it, and rejoin by window."""
    window_of = settings.calendar.window_of
    for start in range(0, len(dispatches), _PROFILE_BATCH):
        batch = dispatches[start : start + _PROFILE_BATCH]
        yield Message("link", "", [([window_of(one.published) for one in batch], profile(batch, settings))])
    yield from send("gather", dispatches, lambda one: window_of(one.published).start)


def shard_of_story(shards: int, story: Story | PastSummary) -> int:
    """A story's windows stay together, since each needs what the earlier ones told."""
    return crc32(story.story_id.encode()) % shards


def batch_stories(stories: Iterable[Story]) -> Iterator[list[Story]]:
    """Each batch is of one language, and holds whole stories."""
    batch: list[Story] = []
    size = 0
    in_order = sorted(stories, key=lambda story: (story.language, story.story_id, story.window))
    for (language, _), windows in groupby(in_order, lambda story: (story.language, story.story_id)):
        if batch and (size >= _BATCH_CHARACTERS or language != batch[0].language):
            yield batch
            batch, size = [], 0
        for story in windows:
            batch.append(story)
            size += sum(len(dispatch.title) + len(dispatch.text) for dispatch in story.dispatches)
    if batch:
        yield batch


def _link(settings: Settings, _: str, values: list[Any]) -> Iterator[Message]:
    """The fold over the windows, in order."""
    corrections = [one for one in values if isinstance(one, Correction)]
    traces = [one for one in values if isinstance(one, Trace)]
    windows = _by_window([one for one in values if isinstance(one, tuple)])
    for trace, placements in link(traces, windows, settings, corrections=corrections):
        yield Message("gather", str(trace.window.start), placements)
        yield Message("write", str(trace.window.start), [trace])


def _carry_of_linking(value: Any, is_sent: bool) -> Any:
    return value if isinstance(value, Trace | Correction) else None


def _by_window(parts: Sequence[tuple[list[Window], pa.Table]]) -> Iterator[tuple[Window, pa.Table]]:
    if not parts:
        return iter(())
    rows: dict[Window, list[int]] = defaultdict(list)
    for row, window in enumerate(window for windows, _ in parts for window in windows):
        rows[window].append(row)
    windows = sorted(rows)
    profiles = pa.concat_tables(table for _, table in parts).take(np.concatenate([rows[one] for one in windows]))
    spans = pairwise(accumulate((len(rows[window]) for window in windows), initial=0))
    return zip(windows, (profiles[start:end] for start, end in spans), strict=True)


def _gather(settings: Settings, shards: int, _: str, values: list[Dispatch | Placement]) -> Iterator[Message]:
    """The stories of one window, in every language."""
    placement_of = {one.dispatch_id: one for one in values if isinstance(one, Placement)}
    dispatches = (one for one in values if isinstance(one, Dispatch))
    members = defaultdict(list)
    for dispatch in sorted(dispatches, key=lambda dispatch: (dispatch.published, dispatch.dispatch_id)):
        members[placement_of[dispatch.dispatch_id].story_id].append(dispatch)
    stories = []
    for story_id, group in members.items():
        placed = [placement_of[dispatch.dispatch_id] for dispatch in group]
        story = Story(
            settings.calendar.window_of(group[0].published),
            story_id,
            group[0].language,
            placed[0].is_update,
            group,
            duplicate_of=[placement.duplicate_of for placement in placed],
            belonging=[placement.belonging for placement in placed],
            event_id=placed[0].event_id,
        )
        stories.append(story)
    return send("summarize", stories, partial(shard_of_story, shards))


def _summarize(settings: Settings, _: str, values: list[Any]) -> Iterator[Message]:
    earlier = sorted(one for one in values if isinstance(one, PastSummary))
    for batch in batch_stories(one for one in values if isinstance(one, Story)):
        told, summaries = summarize_stories(batch, settings, earlier)
        yield from send("write", told, lambda one: one.window.start)
        yield from send("write", summaries, lambda row: settings.calendar.window_of(row.window_start).start)
