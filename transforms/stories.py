"""Grouping dispatches into stories, and linking those across windows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any

import apache_beam as beam
import numpy as np
import pyarrow as pa
from apache_beam.pvalue import PCollection

from ..core.episodes import gather_stories
from ..core.intake.dates import parse_instant
from ..core.model import Dispatch, Reject, Story, Window
from ..core.settings import Settings
from ..core.stories import Placement, Trace, link, profile
from .adopt import AdoptRows, IdentifyDispatches
from .metrics import count
from .outputs import WithSideOutputs, typed
from .shuffle import GroupInParcels
from .steps import BULK, bulk_flat_map, bulk_map, spread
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
        harvests = rows | AdoptRows(self._settings.timezone, self._language, self._now)
        rejects = typed(harvests | "Rejects" >> beam.FlatMap(lambda harvest: harvest.rejects), Reject)
        if not rows.is_bounded:
            require_windows(self._settings)
            return {**(harvests | FindStoriesInStream(self._settings, self._timing)), "rejects": rejects}
        found = harvests | IdentifyDispatches(self._settings) | FindStories(self._settings)
        return {"stories": found["stories"], "rejects": rejects}


class FindStories(beam.PTransform[Any, Any]):
    """From archive-ready dispatches to `stories`, and to the `traces` that they leave, as (language, trace).

    `recall` gives a language's traces from earlier runs, for windows that are not among these.
    """

    def __init__(self, settings: Settings, recall: Callable[[str], Sequence[Trace]] = lambda _: ()) -> None:
        super().__init__()
        self._settings, self._recall = settings, recall

    def expand(self, dispatches: PCollection[Any]) -> Any:
        batches = (
            dispatches
            | beam.BatchElements(_PROFILE_BATCH, _PROFILE_BATCH).with_output_types(BULK)
            | bulk_flat_map(_by_language, self._settings)
        )
        # Linking is a fold, one per language, so the texts stay out of it and rejoin by window.
        linked = (
            batches
            | bulk_map(spread(_profile, self._settings))
            | "ByLanguage" >> GroupInParcels()
            | bulk_flat_map(spread(_link, self._settings, self._recall))
        )
        placements = linked | bulk_map(spread(_key_placements))
        stories = (
            (batches | bulk_flat_map(spread(_key_dispatches)), placements)
            | "ByWindow" >> GroupInParcels()
            | bulk_flat_map(spread(_gather, self._settings))
        )
        return {"stories": stories, "traces": linked | "Traces" >> bulk_map(lambda one: one[:2])}


def _by_language(dispatches: list[Dispatch], settings: Settings) -> Iterator[Any]:
    languages = defaultdict(list)
    for dispatch in dispatches:
        languages[dispatch.language].append(dispatch)
    for language, members in languages.items():
        yield language, members, [settings.calendar.window_of(dispatch.published) for dispatch in members]


def _profile(language: str, dispatches: list[Dispatch], windows: list[Window], settings: Settings) -> Any:
    return language, [(windows, profile(dispatches, settings))]


def _link(
    language: str,
    parts: list[tuple[list[Window], pa.Table]],
    settings: Settings,
    recall: Callable[[str], Sequence[Trace]],
) -> Iterator[Any]:
    rows: dict[Window, list[int]] = defaultdict(list)
    for row, window in enumerate(window for windows, _ in parts for window in windows):
        rows[window].append(row)
    windows = sorted(rows)
    profiles = pa.concat_tables(table for _, table in parts).take(np.concatenate([rows[one] for one in windows]))
    saved = sorted(recall(language), key=lambda trace: trace.window, reverse=True)
    carry: list[Trace] = []
    at = 0
    for window in windows:
        while saved and saved[-1].window < window:
            carry.append(saved.pop())
        carry, placements = link(carry, window, profiles.slice(at, len(rows[window])), settings)
        at += len(rows[window])
        yield language, carry[-1], placements


def _key_placements(language: str, trace: Trace, placements: list[Placement]) -> Any:
    return _key(language, trace.window), placements


def _key_dispatches(language: str, dispatches: list[Dispatch], windows: list[Window]) -> Iterator[Any]:
    members = defaultdict(list)
    for dispatch, window in zip(dispatches, windows, strict=True):
        members[window].append(dispatch)
    return ((_key(language, window), group) for window, group in members.items())


def _key(language: str, window: Window) -> str:
    return f"{language} {window.start}"


def _gather(_: str, values: list[Dispatch | Placement], settings: Settings) -> list[Story]:
    dispatches = [value for value in values if isinstance(value, Dispatch)]
    placements = [value for value in values if not isinstance(value, Dispatch)]
    stories = gather_stories(settings.calendar.window_of(dispatches[0].published), dispatches, placements)
    count("stories", len(stories))
    return stories
