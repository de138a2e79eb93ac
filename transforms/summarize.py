"""The whole way from dispatches to summaries, without a store."""

from datetime import datetime
from typing import Any

from apache_beam.pvalue import PCollection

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
from .stories import GroupIntoStories
from .streaming.timing import EARLY, LATENESS


class SummarizeNews(WithSideOutputs):
    """From dispatch-shaped rows to `summaries`, a `Summary` per story and window, and `rejects`.

    On a stream there are also `revisions` and `too_late`. Further keywords are those of `Settings`.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        language: str | None = None,
        now: datetime | None = None,
        shards: int = DEFAULT_SHARDS,
        early: str = EARLY,
        allowed_lateness: str = LATENESS,
        **named: Any,
    ) -> None:
        super().__init__()
        self._settings, self._shards = Settings.of(settings, **named), checked_shards(shards)
        self._group = GroupIntoStories(
            self._settings, language=language, now=now, early=early, allowed_lateness=allowed_lateness
        )
        self._order = OrderSentences(self._settings, allowed_lateness=allowed_lateness)

    def expand_all(self, rows: PCollection[Any]) -> dict[str, Any]:
        grouped = dict(rows | self._group.with_outputs())
        summaries = (
            grouped.pop("stories")
            | SplitSentences(self._settings, shards=self._shards)
            | ScoreSentences(self._settings)
            | ClusterSentences(self._settings)
            | SelectSentences(self._settings)
            | self._order.with_outputs()
        )
        return {**summaries, **grouped}
