"""The page and the small chart of each story that runs through several windows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ....core.model import Summary
from ....core.timeline import key_days
from ....core.windows import ALL_TIME, Calendar
from ....transforms.io.store import Store
from ..editions import labels_for
from ..forms.formats import dated_lines
from ..forms.templating import render
from ..histories import LOOK_BACK, headline_of, histories
from ..selection import Selection
from ..stories import narrowed
from .days import Record
from .folder import FRONT, SiteFolder
from .pages import Navigation, Period, story_name

KEY_DAYS = 12


class Bar(NamedTuple):
    day: date
    articles: int
    first: datetime | None  # of those articles


class Pages(NamedTuple):
    """How a refresh found the site, and what it has made of the days."""

    before: Record
    after: Record
    present: set[str]  # the files that belong to no current day
    moved: Mapping[str, str]  # the pages that lead on to a story under its new name


def refresh_stories(
    store: Store, site: SiteFolder, days: Sequence[Period], selection: Selection, pages: Pages
) -> dict[str, str]:
    """Also removes the files that nothing links to. Returns the pages that now lead on."""
    # A story's timeline runs to the end of the last page that links to it.
    page_ends = {day.name: day.span.end for day in days} | {FRONT: ALL_TIME.end}
    ends = {story: page_ends[name] for name, page in pages.after.items() for story in page.linked}
    wanted = {story_name(story) + suffix: story for story in ends for suffix in (".html", ".svg")}
    stale = _stale_stories(days, pages.before, pages.after) | {wanted[name] for name in wanted.keys() - pages.present}
    spare = pages.present - wanted.keys()
    moved = {name: story for name, story in pages.moved.items() if name in spare and story in ends}
    for history in histories(store, store.windows(), {story: ends[story] for story in stale & ends.keys()}):
        for name, text in _timeline_files(store, history, days, selection).items():
            site.write(name, text)
        # A story is named after one of its dispatches, so an old name leads to the story that holds that one.
        names = (f"{story_name(source.dispatch_id)}.html" for row in history for source in row.sources)
        moved |= dict.fromkeys(spare.intersection(names), history[0].story_id)
    for name in spare:
        if name not in moved:
            site.remove(name)
        elif moved[name] != pages.moved.get(name):
            target = f"../{story_name(moved[name])}.html"
            site.write(name, render("moved.html", labels_for(store, selection), target=target))
    return moved


def _stale_stories(days: Sequence[Period], before: Record, record: Record) -> set[str]:
    """The stories whose timelines may take in a day that changed. A day that goes changes its neighbours."""
    changed = {name for name in before.keys() | record.keys() if before.get(name) != record.get(name)}
    reached, last_change = set(changed), None
    for day in days:
        last_change = day if day.name in changed else last_change
        if last_change and day.span.start - last_change.span.end <= LOOK_BACK:
            reached.add(day.name)
    return {story for pages in (before, record) for name in reached & pages.keys() for story in pages[name].linked}


def _timeline_files(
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
        site=Navigation("../", days=days),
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
