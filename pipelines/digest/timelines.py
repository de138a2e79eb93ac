"""The site's page and small chart for each continuing story."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ...core.model import Summary, Window
from ...core.timeline import key_days
from ...core.windows import Calendar
from ...transforms.io.store import Store, to_rows
from .formats import dated_lines
from .pages import Links, story_name
from .templating import render

# A topic's story never ends. This bound keeps a refresh from reading the whole store for its sake.
LOOK_BACK = timedelta(days=30)
KEY_DAYS = 12


class Bar(NamedTuple):
    day: date
    articles: int


def timeline_files(store: Store, windows: Sequence[Window], ends: Mapping[str, datetime]) -> Iterator[tuple[str, str]]:
    """The names and contents of the files of some stories, each given with a time by which it had ended."""
    for story_id, rows in _histories(store, windows, ends):
        chart = _chart(rows, store.settings.calendar)
        name = story_name(story_id)
        yield f"{name}.svg", render("chart.svg", chart=chart[-14:])
        yield (
            f"{name}.html",
            render(
                "timeline.html",
                headline=rows[-1].headline,
                days=dated_lines(key_days(rows, KEY_DAYS, store.settings)),
                chart=chart,
                cut_short=rows[0].is_update,
                story_id=story_id,
                site=Links("../"),
            ),
        )


def _histories(
    store: Store, windows: Sequence[Window], ends: Mapping[str, datetime]
) -> Iterator[tuple[str, list[Summary]]]:
    """One pass from the newest window back, which reads a window only while a story may reach into it."""
    waiting = sorted(ends, key=ends.__getitem__)
    followed: dict[str, list[Summary]] = {}
    for window in reversed(windows):
        while waiting and ends[waiting[-1]] > window.start:
            followed[waiting.pop()] = []
        for story_id, rows in list(followed.items()):
            if rows and (not rows[-1].is_update or rows[0].window_start - window.start >= LOOK_BACK):
                yield story_id, followed.pop(story_id)[::-1]
        if followed:
            table = store.summary_table(window)
            for row in to_rows(table.filter(pc.is_in(table["story_id"], pa.array(followed, pa.string()))), Summary):
                followed[row.story_id].append(row)
    yield from ((story_id, rows[::-1]) for story_id, rows in followed.items() if rows)


def _chart(rows: Sequence[Summary], calendar: Calendar) -> list[Bar]:
    counts = Counter(calendar.day_of(it.published) for row in rows for it in row.sources if it.is_sure)
    last = max(counts)
    length = min((last - min(counts)).days + 1, LOOK_BACK.days)
    return [Bar(day, counts[day]) for day in (last - timedelta(days=back) for back in reversed(range(length)))]
