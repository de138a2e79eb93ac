"""The five steps from stories to summaries. Between them, each element is a batch of stories, as arrays.

On a stream each batch is the `value` of a `Firing`. Each step takes a `Settings`, or its fields as keywords: give
all five the same.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any
from zlib import crc32

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ..core.durations import parse_duration
from ..core.episodes import batch_stories
from ..core.errors import UsageError
from ..core.model import Story, Summary, Told
from ..core.settings import Settings
from ..core.streaming import Firing
from ..core.summary import (
    Selected,
    cluster_sentences,
    order_sentences,
    score_sentences,
    select_sentences,
    split_sentences,
)
from .parts.metrics import count
from .parts.outputs import WithSideOutputs, typed
from .parts.shuffle import GroupInParcels
from .parts.steps import BULK, Stateless, bulk_flat_map, bulk_map, spread
from .streaming.panes import IntoPanes
from .streaming.stories import SelectInStream
from .streaming.timing import LATENESS

DEFAULT_SHARDS = 8


class _Step(beam.PTransform[Any, Any]):
    def __init__(self, settings: Settings | None = None, **named: Any) -> None:
        super().__init__()
        self._settings = Settings.of(settings, **named)


class SplitSentences(_Step):
    """From `Story` to `Sentences`. Each language's stories are dealt into `shards`, which bounds the parallelism."""

    def __init__(self, settings: Settings | None = None, *, shards: int = DEFAULT_SHARDS, **named: Any) -> None:
        super().__init__(settings, **named)
        if shards < 1:
            raise UsageError(f"shards must be at least 1, not {shards}")
        self._shards = shards

    def expand(self, stories: PCollection[Any]) -> Any:
        if stories.is_bounded:
            shards = stories | bulk_map(_key_by_shard, self._shards) | GroupInParcels()
            stories = shards | "Batch" >> bulk_flat_map(lambda shard: batch_stories(shard[1]))
        return stories | "Split" >> bulk_map(_apply, split_sentences, self._settings)


class ScoreSentences(_Step):
    """From `Sentences` to `Scored`."""

    def expand(self, batches: PCollection[Any]) -> Any:
        return batches | "Score" >> bulk_map(_apply, score_sentences, self._settings)


class ClusterSentences(_Step):
    """From `Scored` to `Clustered`."""

    def expand(self, batches: PCollection[Any]) -> Any:
        return batches | "Cluster" >> bulk_map(_apply, cluster_sentences, self._settings)


class SelectSentences(_Step):
    """From `Clustered` to (what the stories told, `Selected`). `recall` gives what they told in earlier runs."""

    def __init__(
        self, settings: Settings | None = None, *, recall: Callable[[], Sequence[Told]] = tuple, **named: Any
    ) -> None:
        super().__init__(settings, **named)
        self._recall = recall

    def expand(self, batches: PCollection[Any]) -> Any:
        if batches.is_bounded:
            return batches | beam.ParDo(_Select(self._settings, self._recall)).with_output_types(BULK)
        keyed = batches | "ByLanguage" >> beam.Map(lambda one: (one.language, one)).with_output_types(tuple[str, Any])
        return keyed | beam.ParDo(SelectInStream(self._settings))


class OrderSentences(_Step, WithSideOutputs):
    """From selections to `summaries`, a `Summary` per story and window. On a stream, also to `revisions`."""

    def __init__(self, settings: Settings | None = None, *, allowed_lateness: str = LATENESS, **named: Any) -> None:
        super().__init__(settings, **named)
        self._lateness = parse_duration(allowed_lateness)

    def expand_all(self, batches: PCollection[Any]) -> dict[str, Any]:
        ordered = batches | "Order" >> bulk_map(_apply, spread(_order, self._settings))
        if batches.is_bounded:
            return {"summaries": typed(ordered | "Rows" >> bulk_flat_map(iter), Summary)}
        return dict(ordered | IntoPanes(self._settings, self._lateness))


def _apply(batch: Any, step: Any, *arguments: Any) -> Any:
    if not isinstance(batch, Firing):
        return step(batch, *arguments)
    return batch._replace(value=step(batch.value, *arguments)) if batch.value is not None else batch


def _key_by_shard(story: Story, shards: int) -> Any:
    return f"{story.language} {crc32(story.story_id.encode()) % shards}", [story]


class _Select(Stateless):
    def __init__(self, settings: Settings, recall: Callable[[], Sequence[Told]]) -> None:
        self._settings, self._recall = settings, recall

    def start_bundle(self) -> None:
        self._carry = self._recall()

    def process(self, clustered: Any) -> Iterator[Any]:
        yield select_sentences(self._carry, clustered, self._settings)


def _order(_: Sequence[Told], selected: Selected, settings: Settings) -> list[Summary]:
    summaries = order_sentences(selected, settings)
    count("summaries", len(summaries))
    return summaries
