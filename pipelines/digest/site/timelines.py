"""The page and the small chart of a story that runs through several windows."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ....core.model import Summary
from ....core.timeline import key_days
from ....core.windows import Calendar
from ....transforms.io.store import Store
from ..editions import labels_for
from ..forms.formats import dated_lines
from ..forms.templating import render
from ..histories import LOOK_BACK, headline_of
from ..selection import Selection
from ..stories import narrowed
from .pages import Links, Period, story_name

KEY_DAYS = 12


class Bar(NamedTuple):
    day: date
    articles: int
    first: datetime | None  # of those articles


def timeline_files(
    store: Store, history: Sequence[Summary], days: Sequence[Period], selection: Selection
) -> dict[str, str]:
    labels, story_id = labels_for(store, selection), history[0].story_id
    allowed = {it.dispatch_id: it for row in history for it in row.sources if selection.allows_source(it.source)}
    rows = [narrow for row in history if (narrow := narrowed(row, allowed)).sources]
    chart = _chart(rows, store.settings.calendar)
    page = render(
        "timeline.html",
        labels,
        headline=headline_of(rows),
        days=dated_lines(key_days(rows, KEY_DAYS, store.settings, with_latest=True)),
        chart=chart,
        cut_short=history[0].is_update,
        story_id=story_id,
        site=Links("../", days=days),
    )
    name = story_name(story_id)
    return {f"{name}.svg": render("chart.svg", labels, chart=chart[-14:]), f"{name}.html": page}


def _chart(rows: Sequence[Summary], calendar: Calendar) -> list[Bar]:
    sources = [source for row in rows for source in row.sources]
    times = sorted(source.published for source in [it for it in sources if it.is_sure] or sources)
    counts, first = Counter(map(calendar.day_of, times)), {calendar.day_of(time): time for time in reversed(times)}
    last = max(counts)
    length = min((last - min(counts)).days + 1, LOOK_BACK.days)
    days = (last - timedelta(days=back) for back in reversed(range(length)))
    return [Bar(day, counts[day], first.get(day)) for day in days]
