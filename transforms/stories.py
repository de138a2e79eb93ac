"""Grouping dispatches into stories, and linking those across windows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Any

import apache_beam as beam
import numpy as np
import pyarrow as pa
from apache_beam.pvalue import PCollection

from ..core.episodes import gather_stories, link_windows
from ..core.intake.dates import parse_instant
from ..core.model import Dispatch, Reject, Story, Window
from ..core.settings import Settings
from ..core.stories import Placement, Trace, profile
from .parts.adopt import AdoptRows, IdentifyDispatches
from .parts.metrics import count
from .parts.outputs import WithSideOutputs, typed
from .parts.shuffle import GroupInParcels
from .parts.steps import BULK, bulk_flat_map, bulk_map, spread
from .streaming.stories import FindStoriesInStream
from .streaming.timing import EARLY, LATENESS, Timing, require_windows

_PROFILE_BATCH = 5000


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
        rejects = typed(results | "Rejects" >> beam.FlatMap(lambda result: result.rejects), Reject)
        if not rows.is_bounded:
            require_windows(self._settings)
            return {**(results | FindStoriesInStream(self._settings, self._timing)), "rejects": rejects}
        found = results | IdentifyDispatches(self._settings) | FindStories(self._settings)
        return {"stories": found["stories"], "rejects": rejects}


class FindStories(beam.PTransform[Any, Any]):
    """From archive-ready dispatches to `stories`, and to the `traces` that their windows leave.

    `recall` gives the traces from earlier runs, for windows that are not among these.
    """

    def __init__(self, settings: Settings, recall: Callable[[], Sequence[Trace]] = tuple) -> None:
        super().__init__()
        self._settings, self._recall = settings, recall

    def expand(self, dispatches: PCollection[Any]) -> Any:
        batches = (
            dispatches
            | beam.BatchElements(_PROFILE_BATCH, _PROFILE_BATCH).with_output_types(BULK)
            | bulk_map(_with_windows, self._settings)
        )
        # Linking is one fold, over every language, so the texts stay out of it and rejoin by window.
        linked = (
            batches
            | bulk_map(spread(_profile, self._settings))
            | "Together" >> GroupInParcels()
            | bulk_flat_map(spread(_link, self._settings, self._recall))
        )
        placements = linked | bulk_map(spread(_key_placements))
        stories = (
            (batches | bulk_flat_map(spread(_key_dispatches)), placements)
            | "ByWindow" >> GroupInParcels()
            | bulk_flat_map(spread(_gather, self._settings))
        )
        return {"stories": stories, "traces": linked | "Traces" >> bulk_map(lambda one: one[0])}


def _with_windows(dispatches: list[Dispatch], settings: Settings) -> Any:
    return dispatches, [settings.calendar.window_of(dispatch.published) for dispatch in dispatches]


def _profile(dispatches: list[Dispatch], windows: list[Window], settings: Settings) -> Any:
    return "", [(windows, profile(dispatches, settings))]


def _link(
    _: str, parts: list[tuple[list[Window], pa.Table]], settings: Settings, recall: Callable[[], Sequence[Trace]]
) -> Iterator[Any]:
    rows: dict[Window, list[int]] = defaultdict(list)
    for row, window in enumerate(window for windows, _ in parts for window in windows):
        rows[window].append(row)
    windows = sorted(rows)
    profiles = pa.concat_tables(table for _, table in parts).take(np.concatenate([rows[one] for one in windows]))
    spans = pairwise(accumulate((len(rows[window]) for window in windows), initial=0))
    return link_windows(recall(), zip(windows, (profiles[start:end] for start, end in spans), strict=True), settings)


def _key_placements(trace: Trace, placements: list[Placement]) -> Any:
    return str(trace.window.start), placements


def _key_dispatches(dispatches: list[Dispatch], windows: list[Window]) -> Iterator[Any]:
    members = defaultdict(list)
    for dispatch, window in zip(dispatches, windows, strict=True):
        members[window].append(dispatch)
    return ((str(window.start), group) for window, group in members.items())


def _gather(_: str, values: list[Dispatch | Placement], settings: Settings) -> list[Story]:
    dispatches = [value for value in values if isinstance(value, Dispatch)]
    placements = [value for value in values if not isinstance(value, Dispatch)]
    stories = gather_stories(settings.calendar.window_of(dispatches[0].published), dispatches, placements)
    count("stories", len(stories))
    return stories
