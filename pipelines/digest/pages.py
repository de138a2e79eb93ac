"""The site's pages and what they are called."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from ...core.model import Window
from ...core.windows import ALL_TIME, Calendar
from .dates import long_day, short_day


class Period(NamedTuple):
    """The time that has one page: a day, or a whole window where windows are longer."""

    name: str
    title: str
    label: str
    month: str
    span: Window
    windows: Sequence[Window]


class Links(NamedTuple):
    """Where a page leads."""

    root: str
    earlier: Period | None = None
    later: Period | None = None

    def story(self, story_id: str) -> str:
        return self.root + story_name(story_id)


def story_name(story_id: str) -> str:
    # An imported id may hold anything, such as "../".
    return f"stories/{sha256(story_id.encode()).hexdigest()[:16]}"


def periods(windows: Sequence[Window], calendar: Calendar) -> list[Period]:
    if ALL_TIME in windows:
        return [Period("days/all.html", "All stories", "All stories", "All time", ALL_TIME, windows)]
    found = []
    for day, members in groupby(windows, lambda window: calendar.day_of(window.start)):
        own = list(members)
        # A window kept from before a change of settings may be longer than the store's others.
        span = Window(own[0].start, max(window.end for window in own))
        days = round((span.end - span.start).total_seconds() / 86400)
        title = f"{days} days from {long_day(day)}" if days > 1 else long_day(day)
        found.append(Period(f"days/{day}.html", title, short_day(day), f"{day:%B} {day.year}", span, own))
    return found
