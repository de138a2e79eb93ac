"""The five steps from stories to summaries. Between them, each element is a batch of stories, as arrays.

On a stream each batch is the `value` of a `Firing`. Each step takes a `Settings`, or its fields as keywords: give
all five the same.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection
from apache_beam.typehints.decorators import with_input_types, with_output_types

from ..core.durations import parse_duration
from ..core.errors import UsageError
from ..core.model import Story, Summary
from ..core.settings import Settings
from ..core.stages import Message, Stage, send
from ..core.streaming import Firing
from ..core.summary import (
    Clustered,
    Scored,
    Selected,
    Sentences,
    cluster_sentences,
    order_sentences,
    score_sentences,
    select_sentences,
    split_sentences,
)
from ..core.way import batch_stories, shard_of_story
from .parts.metrics import count
from .parts.outputs import WithSideOutputs, typed
from .parts.stages import RunStages
from .streaming.panes import IntoPanes
from .streaming.stories import SelectInStream
from .streaming.timing import LATENESS

DEFAULT_SHARDS = 8


class _Step(beam.PTransform[Any, Any]):
    def __init__(self, settings: Settings | None = None, **named: Any) -> None:
        super().__init__()
        self._settings = Settings.of(settings, **named)


@with_input_types(Story | Firing)
@with_output_types(Sentences | Firing)
class SplitSentences(_Step):
    """The stories are dealt into `shards`, which bounds the parallelism."""

    def __init__(self, settings: Settings | None = None, *, shards: int = DEFAULT_SHARDS, **named: Any) -> None:
        super().__init__(settings, **named)
        self._shards = checked_shards(shards)

    def expand(self, stories: PCollection[Any]) -> Any:
        if stories.is_bounded:
            stages = [
                Stage("deal", partial(_deal, self._shards)),
                Stage("split", partial(_split, self._settings)),
            ]
            return stories | RunStages(stages)
        return stories | beam.Map(_apply, split_sentences, self._settings)


@with_input_types(Sentences | Firing)
@with_output_types(Scored | Firing)
class ScoreSentences(_Step):
    def expand(self, batches: PCollection[Any]) -> Any:
        return batches | beam.Map(_apply, score_sentences, self._settings)


@with_input_types(Scored | Firing)
@with_output_types(Clustered | Firing)
class ClusterSentences(_Step):
    def expand(self, batches: PCollection[Any]) -> Any:
        return batches | beam.Map(_apply, cluster_sentences, self._settings)


@with_input_types(Clustered | Firing)
@with_output_types(Selected | Firing)
class SelectSentences(_Step):
    def expand(self, batches: PCollection[Any]) -> Any:
        if batches.is_bounded:
            # A batch holds all of a story's windows, so it needs no carry from outside.
            return batches | beam.Map(_select, self._settings)
        keyed = batches | "ByLanguage" >> beam.Map(lambda one: (one.language, one)).with_output_types(tuple[str, Any])
        return keyed | beam.ParDo(SelectInStream(self._settings))


@with_input_types(Selected | Firing)
class OrderSentences(_Step, WithSideOutputs):
    """From `Selected` to `summaries`, a `Summary` per story and window. On a stream, also to `revisions`."""

    def __init__(self, settings: Settings | None = None, *, allowed_lateness: str = LATENESS, **named: Any) -> None:
        super().__init__(settings, **named)
        self._lateness = parse_duration(allowed_lateness)

    def expand_all(self, batches: PCollection[Any]) -> dict[str, Any]:
        ordered = batches | "Order" >> beam.Map(_apply, _order, self._settings)
        if batches.is_bounded:
            return {"summaries": typed(ordered | "Rows" >> beam.FlatMap(), Summary)}
        return dict(ordered | IntoPanes(self._settings, self._lateness))


def _apply(batch: Any, step: Any, *arguments: Any) -> Any:
    if not isinstance(batch, Firing):
        return step(batch, *arguments)
    return batch._replace(value=step(batch.value, *arguments)) if batch.value is not None else batch


def checked_shards(shards: int) -> int:
    if shards < 1:
        raise UsageError(f"shards must be at least 1, not {shards}")
    return shards


def _deal(shards: int, _: str, stories: list[Story]) -> Iterator[Message]:
    count("stories", len(stories))
    return send("split", stories, partial(shard_of_story, shards))


def _split(settings: Settings, key: str, stories: list[Story]) -> Iterator[Message]:
    return (Message("score", key, [split_sentences(batch, settings)]) for batch in batch_stories(stories))


def _select(clustered: Any, settings: Settings) -> Any:
    return select_sentences((), clustered, settings)[1]


def _order(selected: Selected, settings: Settings) -> list[Summary]:
    summaries = order_sentences(selected, settings)
    count("summaries", len(summaries))
    return summaries
