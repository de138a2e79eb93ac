"""The five steps from stories to summaries. Between them, each element is a batch of stories, as arrays.

Each takes a `Settings`, or its fields as keywords. Give all five the same.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import apache_beam as beam

from ..core.episodes import batch_stories
from ..core.model import Told
from ..core.settings import Settings
from ..core.summary import (
    Selected,
    cluster_sentences,
    order_sentences,
    score_sentences,
    select_sentences,
    split_sentences,
)
from .metrics import count
from .shuffle import GroupInParcels

DEFAULT_SHARDS = 8


class Selection(NamedTuple):
    told: Sequence[Told]
    selected: Selected


class _Step(beam.PTransform):
    def __init__(self, settings: Settings | None = None, **named: Any) -> None:
        super().__init__()
        self._settings = Settings.of(settings, **named)


class SplitSentences(_Step):
    """From `Story` to `Sentences`. Each language's stories are dealt into `shards`, which bounds the parallelism."""

    def __init__(self, settings: Settings | None = None, *, shards: int = DEFAULT_SHARDS, **named: Any) -> None:
        super().__init__(settings, **named)
        self._shards = shards

    def expand(self, stories: beam.PCollection) -> beam.PCollection:
        shards = stories | beam.Map(_key_by_shard, self._shards) | GroupInParcels()
        return shards | beam.FlatMapTuple(_split)


class ScoreSentences(_Step):
    """From `Sentences` to `Scored`."""

    def expand(self, batches: beam.PCollection) -> beam.PCollection:
        return batches | beam.Map(score_sentences, self._settings)


class ClusterSentences(_Step):
    """From `Scored` to `Clustered`."""

    def expand(self, batches: beam.PCollection) -> beam.PCollection:
        return batches | beam.Map(cluster_sentences, self._settings)


class SelectSentences(_Step):
    """From `Clustered` to `Selection`. `recall` gives what stories told in earlier runs, in other windows."""

    def __init__(
        self, settings: Settings | None = None, *, recall: Callable[[], Sequence[Told]] = tuple, **named: Any
    ) -> None:
        super().__init__(settings, **named)
        self._recall = recall

    def expand(self, batches: beam.PCollection) -> beam.PCollection:
        return batches | beam.ParDo(_Select(self._settings, self._recall))


class OrderSentences(_Step):
    """From `Selection` to one `Summary` per story and window."""

    def expand(self, batches: beam.PCollection) -> beam.PCollection:
        return batches | beam.FlatMap(_order, self._settings)


def _key_by_shard(story: Any, shards: int) -> Any:
    return f"{story.language} {crc32(story.story_id.encode()) % shards}", [story]


def _split(_: str, stories: Any) -> Iterator[Any]:
    return map(split_sentences, batch_stories(stories))


class _Select(beam.DoFn):
    def __init__(self, settings: Settings, recall: Callable[[], Sequence[Told]]) -> None:
        self._settings, self._recall = settings, recall

    def start_bundle(self) -> None:
        self._told: dict[str, list[Told]] = defaultdict(list)
        for told in self._recall():
            self._told[told.story_id].append(told)

    def process(self, clustered: Any) -> Iterator[Any]:
        updated = {story.story_id for story in clustered.scored.sentences.stories if story.is_update}
        carry = [told for story_id in sorted(updated) for told in self._told[story_id]]
        yield Selection(*select_sentences(carry, clustered, self._settings))


def _order(selection: Any, settings: Settings) -> Any:
    summaries = order_sentences(selection.selected, settings)
    count("summaries", len(summaries))
    return summaries
