"""Grouping dispatches into stories, and linking those across windows."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ..core.identity import History
from ..core.intake.dates import parse_instant
from ..core.model import ReadResult, Reject
from ..core.settings import Settings
from ..core.stages import Message
from ..core.topics import assign_topics
from ..core.way import profile_dispatches, story_stages
from .parts.adopt import AdoptRows
from .parts.identify import identity_stages
from .parts.outputs import WithSideOutputs, typed
from .parts.stages import RunStages
from .streaming.stories import FindStoriesInStream
from .streaming.timing import EARLY, LATENESS, Timing, require_windows


class GroupIntoStories(WithSideOutputs):
    """From dispatch-shaped rows to `stories`, a `Story` per story and window, and `rejects`.

    On a stream, stories come in `Firing`s, and there is a third output, `too_late`.
    Further keywords are those of `Settings`.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        language: str | None = None,
        now: datetime | None = None,
        early: str = EARLY,
        allowed_lateness: str = LATENESS,
        **named: Any,
    ) -> None:
        super().__init__()
        self._settings = Settings.of(settings, **named)
        self._timing = Timing.of(early, allowed_lateness)
        self._language, self._now = language, parse_instant(now) if now else None

    def expand_all(self, rows: PCollection[Any]) -> dict[str, Any]:
        results = rows | AdoptRows(self._settings.timezone, self._language, self._now)
        rejects = typed(results | "Rejects" >> beam.FlatMap(_rejects), Reject)
        if not rows.is_bounded:
            require_windows(self._settings)
            return {**(results | FindStoriesInStream(self._settings, self._timing)), "rejects": rejects}
        stages = [*identity_stages(partial(_profile, self._settings), shortcut="gather"), *story_stages(self._settings)]
        return {"stories": results | RunStages(stages), "rejects": rejects}


def _rejects(result: Any) -> Sequence[Any]:
    return result.rejects if isinstance(result, ReadResult) else []


def _profile(settings: Settings, histories: list[History]) -> Iterator[Message]:
    return profile_dispatches(
        assign_topics([one.current for one in histories if one.current], settings.topics), settings
    )
