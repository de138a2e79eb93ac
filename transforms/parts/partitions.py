"""Keeping rows apart by a column: each partition's stories are found as if the others did not exist."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ...core.identity.versions import digest
from ...core.intake.nested import kept_values
from ...core.model import Dispatch, ReadResult, Reject, Story
from ...core.stages import Message, Stage

_END_OF_PARTITION = "\x1f"


def partitions_of(result: ReadResult, column: str | None) -> dict[str, ReadResult]:
    """Without a column, there is just "". Dispatches that have no value in it are left out."""
    if column is None:
        return {"": result}
    groups = defaultdict(list)
    for dispatch in result.dispatches:
        groups[_value(dispatch, column)].append(dispatch)
    return {name: result._replace(dispatches=group, rejects=()) for name, group in groups.items() if name}


def rejects_without(result: ReadResult, column: str | None) -> list[Reject]:
    """Together in a partition of their own, two tenants' rows could meet."""
    lacking = (one for one in result.dispatches if column and not _value(one, column))
    detail = f"it has no value in {column!r}, or that column was not kept when it was read"
    return [Reject(one.feed, "no_partition", detail, one.url or one.guid or one.title) for one in lacking]


def in_partition(story: Story, partition: str) -> Story:
    """Two partitions may hold the same dispatch, and must still not share a story's id."""
    if not partition:
        return story
    story_id, event_id = (digest(f"{partition}\0{name}") for name in (story.story_id, story.event_id or story.story_id))
    return story._replace(story_id=story_id, event_id=event_id, partition=partition)


def partitioned(stages: Sequence[Stage], column: str | None) -> list[Stage]:
    """A chain from `ReadResult`s to `Story`s, with the partition in each key."""
    first, *later = stages
    return [
        first._replace(step=partial(_start, first, column)),
        *(stage._replace(step=partial(_within, stage)) for stage in later),
    ]


def _start(stage: Stage, column: str | None, key: str, results: list[ReadResult]) -> Iterator[Message]:
    for result in results:
        for partition, part in partitions_of(result, column).items():
            yield from _within(stage, f"{partition}{_END_OF_PARTITION}{key}", [part])


def _within(stage: Stage, key: str, values: list[Any]) -> Iterator[Message]:
    partition, _, own_key = key.rpartition(_END_OF_PARTITION)
    for message in stage.step(own_key, values):
        sent = [in_partition(one, partition) if isinstance(one, Story) else one for one in message.values]
        yield Message(message.stage, f"{partition}{_END_OF_PARTITION}{message.key}", sent)


def _value(dispatch: Dispatch, column: str) -> str:
    return dispatch.extra.get(column) or kept_values(dispatch._asdict(), [column]).get(column, "")
