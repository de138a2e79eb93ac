"""The whole way from dispatches to summaries, without a store."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

import apache_beam as beam

from ..core.model import Told
from ..core.settings import Settings
from .read import REJECTS
from .sentences import DEFAULT_SHARDS, ClusterSentences, OrderSentences, ScoreSentences, SelectSentences, SplitSentences
from .stories import GroupIntoStories


class SummarizeNews(beam.PTransform):
    """From dispatch-shaped rows to one `Summary` per story and window. Keywords are those of `Settings`."""

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        language: str | None = None,
        now: datetime | None = None,
        shards: int = DEFAULT_SHARDS,
        **named: Any,
    ) -> None:
        super().__init__()
        self._settings = Settings.of(settings, **named)
        self._group = GroupIntoStories(self._settings, language=language, now=now).with_rejects()
        self._shards = shards
        self._with_rejects = False

    def with_rejects(self) -> "SummarizeNews":
        """Gives two outputs, `summaries` and `rejects`."""
        self._with_rejects = True
        return self

    def expand(self, rows: beam.PCollection) -> Any:
        grouped = rows | self._group
        summaries = choose_sentences(grouped["stories"], self._settings, self._shards) | OrderSentences(self._settings)
        return {"summaries": summaries, REJECTS: grouped[REJECTS]} if self._with_rejects else summaries


def choose_sentences(
    stories: beam.PCollection, settings: Settings, shards: int, recall: Callable[[], Sequence[Told]] = tuple
) -> beam.PCollection:
    return (
        stories
        | SplitSentences(shards=shards)
        | ScoreSentences(settings)
        | ClusterSentences(settings)
        | SelectSentences(settings, recall=recall)
    )
