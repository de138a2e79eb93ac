"""The five steps from stories to summaries. Between them, each element is a batch of stories, as arrays.

Each step takes a `Settings`, or its fields as keywords: give all five the same.
"""

from collections.abc import Iterator, Sequence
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
from .parts.outputs import WithSideOutputs, typed, unwindowed
from .parts.stages import RunStages
from .rows import SummaryRow
from .streaming.panes import IntoPanes
from .streaming.stories import Regroup
from .streaming.telling import SelectInStream, by_language, firing_of
from .streaming.timing import LATENESS

DEFAULT_SHARDS = 8


class _Step(beam.PTransform[Any, Any]):
    def __init__(self, settings: Settings | None = None, **named: Any) -> None:
        super().__init__()
        self._settings = Settings.of(settings, **named)


@with_input_types(Story)
@with_output_types(Sentences)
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
            return unwindowed(stories) | RunStages(stages)
        regrouped = unwindowed(stories) | beam.ParDo(Regroup())
        return regrouped | beam.Map(_each_once) | beam.Map(split_sentences, self._settings)


@with_input_types(Sentences)
@with_output_types(Scored)
class ScoreSentences(_Step):
    def expand(self, batches: PCollection[Any]) -> Any:
        return batches | beam.Map(score_sentences, self._settings)


@with_input_types(Scored)
@with_output_types(Clustered)
class ClusterSentences(_Step):
    def expand(self, batches: PCollection[Any]) -> Any:
        return batches | beam.Map(cluster_sentences, self._settings)


@with_input_types(Clustered)
@with_output_types(Selected)
class SelectSentences(_Step):
    def expand(self, batches: PCollection[Any]) -> Any:
        if batches.is_bounded:
            # A batch holds all of a story's windows, so it needs no carry from outside.
            return batches | beam.Map(_select, self._settings)
        return unwindowed(batches) | by_language(firing_of) | beam.ParDo(SelectInStream(self._settings))


@with_input_types(Selected)
class OrderSentences(_Step, WithSideOutputs):
    """From `Selected` to `summaries`, a `SummaryRow` per story and window. On a stream, also to `revisions`."""

    def __init__(self, settings: Settings | None = None, *, allowed_lateness: str = LATENESS, **named: Any) -> None:
        super().__init__(settings, **named)
        self._lateness = parse_duration(allowed_lateness)

    def expand_all(self, batches: PCollection[Any]) -> dict[str, Any]:
        if batches.is_bounded:
            return {"summaries": typed(batches | beam.FlatMap(_rows, self._settings), SummaryRow)}
        return dict(batches | beam.Map(_firing, self._settings) | IntoPanes(self._settings, self._lateness))


def checked_shards(shards: int) -> int:
    if type(shards) is not int or shards < 1:
        raise UsageError(f"shards must be a whole number from 1 up, not {shards!r}")
    return shards


def _deal(shards: int, _: str, stories: list[Story]) -> Iterator[Message]:
    count("stories", len(stories))
    return send("split", stories, lambda story: f"{shard_of_story(shards, story)} {story.partition}")


def _split(settings: Settings, key: str, stories: list[Story]) -> Iterator[Message]:
    return (Message("score", key, [split_sentences(batch, settings)]) for batch in batch_stories(_each_once(stories)))


def _each_once(stories: Sequence[Any]) -> Any:
    """Sliding windows before `SplitSentences` make copies."""
    return list({(story.story_id, story.window): story for story in stories}.values())


def _select(clustered: Any, settings: Settings) -> Any:
    return select_sentences((), clustered, settings)[1]


def _order(selected: Selected, settings: Settings) -> list[Summary]:
    summaries = order_sentences(selected, settings)
    count("summaries", len(summaries))
    return summaries


def _rows(selected: Selected, settings: Settings) -> list[Any]:
    partition = selected.clustered.scored.reading.sentences.stories[0].partition
    return [SummaryRow.of(summary, partition) for summary in _order(selected, settings)]


def _firing(selected: Selected, settings: Settings) -> Any:
    return firing_of(selected.clustered)._replace(value=_order(selected, settings))
