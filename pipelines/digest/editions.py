"""Which stories a digest holds, and in what order."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pyarrow.compute as pc

from ...core.durations import format_duration
from ...core.model import Summary, Window
from ...core.windows import ALL_TIME
from ...transforms.io.store import Store
from .dates import long_day
from .events import commonest_language, events_of
from .items import Item, fold, sources_in
from .keywords import matching

_TICK = timedelta(microseconds=1)


class Selection(NamedTuple):
    """What the reader asked for. A `day` takes the place of `last`."""

    last: timedelta = timedelta(days=1)
    day: date | None = None
    match: str | None = None
    top: int | None = None
    language: str | None = None  # the reader's; by default the span's commonest


class Edition(NamedTuple):
    title: str
    items: Sequence[Item]  # an event each, the most widely covered first
    store: Store
    language: str  # the reader's
    until: datetime | None = None  # where the span ends at the newest dispatch
    match: str | None = None
    left_out: int = 0  # by `top`

    @property
    def zone(self) -> ZoneInfo:
        return self.store.settings.calendar.zone

    @property
    def outlets(self) -> int:
        return len({outlet for item in self.items for outlet in item.outlets})

    @property
    def articles(self) -> int:
        return sum(len(story.sources) for item in self.items for story in item.stories)


def read_edition(store: Store, selection: Selection, windows: Sequence[Window] | None = None) -> Edition:
    windows = store.windows() if windows is None else windows
    if selection.day:
        span = store.settings.calendar.span_of(selection.day)
        return read_span(store, windows, span, long_day(selection.day), selection)
    newest = _newest_dispatch(store, windows)
    span = Window(newest + _TICK - selection.last, newest + _TICK) if newest else ALL_TIME
    return read_span(store, windows, span, _last(selection.last), selection)._replace(until=newest)


def read_span(store: Store, windows: Sequence[Window], span: Window, title: str, selection: Selection) -> Edition:
    """The events with a dispatch in the span. Only the windows that overlap it are read."""
    stories: dict[str, list[Summary]] = defaultdict(list)
    for window in windows:
        if window.start < span.end and span.start < window.end:
            for row in store.summaries(window):
                if sources_in(span, row):
                    stories[row.story_id].append(row)
    folded = [fold(rows, span) for rows in stories.values()]
    language = selection.language or commonest_language(folded)
    items = events_of(folded, language)
    if selection.match is not None:
        items = matching(store, items, span, selection.match)
    kept = items[: selection.top]
    return Edition(title, kept, store, language, match=selection.match, left_out=len(items) - len(kept))


def _newest_dispatch(store: Store, windows: Sequence[Window]) -> datetime | None:
    if not windows:
        return None
    last = max(windows, key=lambda window: window.end)
    sources = pc.list_flatten(store.summary_table(last, ["sources"])["sources"])
    newest: datetime | None = pc.max(pc.struct_field(sources, "published")).as_py()
    return newest


def _last(span: timedelta) -> str:
    spelt = "24h" if span == timedelta(days=1) else format_duration(span)
    count, unit = spelt[:-1], {"d": "day", "h": "hour", "m": "minute", "s": "second"}[spelt[-1]]
    return f"The last {unit}" if count == "1" else f"The last {count} {unit}s"
