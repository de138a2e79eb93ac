"""The whole way from dispatches to summaries, without a store."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ..core.durations import parse_duration
from ..core.settings import Settings
from .parts.outputs import WithSideOutputs
from .sentences import (
    DEFAULT_SHARDS,
    ClusterSentences,
    OrderSentences,
    ScoreSentences,
    SelectSentences,
    SplitSentences,
    checked_shards,
)
from .stories import FindStories
from .streaming.panes import IntoPanes
from .streaming.telling import SummarizeInStream, by_language
from .streaming.timing import EARLY, LATENESS


class SummarizeNews(WithSideOutputs):
    """From dispatch-shaped rows to `summaries`, a `SummaryRow` per story and window, and `rejects`.

    On a stream there are also `revisions` and `too_late`. Further keywords are those of `Settings`.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        language: str | None = None,
        now: datetime | None = None,
        keep: Sequence[str] = (),
        partition_by: str | None = None,
        shards: int = DEFAULT_SHARDS,
        early: str = EARLY,
        allowed_lateness: str = LATENESS,
        **named: Any,
    ) -> None:
        super().__init__()
        self._settings, self._shards = Settings.of(settings, **named), checked_shards(shards)
        self._lateness = parse_duration(allowed_lateness)
        self._find = FindStories(
            self._settings,
            language=language,
            now=now,
            keep=keep,
            partition_by=partition_by,
            early=early,
            allowed_lateness=allowed_lateness,
        )

    def expand_all(self, rows: PCollection[Any]) -> dict[str, Any]:
        found = dict(rows | self._find.with_outputs())
        if rows.is_bounded:
            summaries = (
                found.pop("stories")
                | SplitSentences(self._settings, shards=self._shards)
                | ScoreSentences(self._settings)
                | ClusterSentences(self._settings)
                | SelectSentences(self._settings)
                | OrderSentences(self._settings).with_outputs()
            )
        else:  # whole firings go through, the empty ones too, so that no revision is missed or out of turn
            summaries = (
                found.pop("stories")
                | by_language(lambda firing: firing)
                | beam.ParDo(SummarizeInStream(self._settings))
                | IntoPanes(self._settings, self._lateness)
            )
        return {**summaries, **found}
