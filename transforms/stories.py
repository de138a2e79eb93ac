"""Grouping dispatches into stories, and linking those across windows."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ..core.identity import History
from ..core.model import ReadResult, Reject
from ..core.settings import Settings
from ..core.stages import Message
from ..core.topics import assign_topics
from ..core.way import profile_dispatches, story_stages
from .parts.adopt import AdoptRows
from .parts.identify import identity_stages
from .parts.outputs import WithSideOutputs, typed
from .parts.partitions import partitioned, rejects_without
from .parts.stages import RunStages
from .streaming.stories import FindStoriesInStream, stories_of
from .streaming.timing import EARLY, LATENESS, Timing, require_windows


class FindStories(WithSideOutputs):
    """`GroupIntoStories`, but a stream's stories stay together in their `Firing`s."""

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        language: str | None = None,
        now: datetime | None = None,
        keep: Sequence[str] = (),
        partition_by: str | None = None,
        early: str = EARLY,
        allowed_lateness: str = LATENESS,
        **named: Any,
    ) -> None:
        super().__init__()
        self._settings, self._column = Settings.of(settings, **named), partition_by
        self._timing = Timing.of(early, allowed_lateness)
        self._adopt = AdoptRows(language, now, keep, partition_by)

    def expand_all(self, rows: PCollection[Any]) -> dict[str, Any]:
        results = rows | self._adopt.in_zone(self._settings.timezone)
        rejects = typed(results | "Rejects" >> beam.FlatMap(_rejects, self._column), Reject)
        if not rows.is_bounded:
            require_windows(self._settings)
            return {**(results | FindStoriesInStream(self._settings, self._timing, self._column)), "rejects": rejects}
        stages = [*identity_stages(partial(_profile, self._settings), shortcut="gather"), *story_stages(self._settings)]
        return {"stories": results | RunStages(partitioned(stages, self._column)), "rejects": rejects}


class GroupIntoStories(FindStories):
    """From dispatch-shaped rows to `stories`, a `Story` per story and window, and `rejects`.

    On a stream, a story comes again with each pane of its window, and there is a third output, `too_late`.
    Further keywords are those of `Settings`.
    """

    def expand_all(self, rows: PCollection[Any]) -> dict[str, Any]:
        outputs = super().expand_all(rows)
        return outputs if rows.is_bounded else outputs | {"stories": outputs["stories"] | beam.FlatMap(stories_of)}


def _rejects(result: ReadResult, column: str | None) -> list[Any]:
    return [*result.rejects, *rejects_without(result, column)]


def _profile(settings: Settings, histories: list[History]) -> Iterator[Message]:
    return profile_dispatches(
        assign_topics([one.current for one in histories if one.current], settings.topics), settings
    )
