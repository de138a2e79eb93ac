"""The site's pages and what they are called."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from ....core.model import Window
from ....core.windows import ALL_TIME, Calendar
from ..forms.templating import slug
from ..labels import Labels


class Period(NamedTuple):
    """The time that has one page: a day, or a whole window where windows are longer."""

    key: str
    title: str
    label: str
    month: str
    span: Window
    windows: Sequence[Window]

    @property
    def name(self) -> str:
        return f"days/{self.key}.html"

    @property
    def search_file(self) -> str:
        return f"search/{self.key}.js"


class Navigation(NamedTuple):
    """Where a page leads."""

    root: str
    earlier: Period | None = None
    later: Period | None = None
    stories: Collection[str] = ()  # those that have a page
    days: Sequence[Period] = ()

    def story(self, story_id: str) -> str | None:
        return self.root + story_name(story_id) if story_id in self.stories else None

    def day(self, instant: datetime, story_id: str) -> str:
        """The story's place on the page that holds the instant."""
        return f"{self.root}{self.days[period_at(self.days, instant)].name}#{slug(story_id)}"


def story_name(story_id: str) -> str:
    return f"stories/{slug(story_id)}"


def period_at(days: Sequence[Period], instant: datetime) -> int:
    return bisect_right(days, instant, key=lambda day: day.span.start) - 1


def periods(windows: Sequence[Window], calendar: Calendar, t: Labels) -> list[Period]:
    if ALL_TIME in windows:
        return [Period("all", t("all_stories"), t("all_stories"), t("all_stories"), ALL_TIME, windows)]
    found = []
    for day, members in groupby(windows, lambda window: calendar.day_of(window.start)):
        own = list(members)
        # A window kept from before a change of settings may be longer than the store's others.
        span = Window(own[0].start, max(window.end for window in own))
        days = round((span.end - span.start).total_seconds() / 86400)
        title = t("span_from", span=t("count_d", days), day=t.long_day(day)) if days > 1 else t.long_day(day)
        found.append(Period(str(day), title, t.short_day(day), t.month(day), span, own))
    return found
