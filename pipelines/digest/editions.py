"""Which stories a digest holds, and in what order."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ...core.model import Window
from ...core.query import loosened, parse_match
from ...core.windows import ALL_TIME
from ...transforms.io.store import Store
from .events import events_of, matching_dispatches, most_relevant
from .freshness import FeedHealth, feed_health
from .items import Item
from .labels import Labels
from .members import TICK, Member, MemberReader
from .selection import Selection, plain_name
from .stories import span_stories, with_topics
from .telling import tell, with_rises


class Edition(NamedTuple):
    title: str
    items: Sequence[Item]  # an event each, the first in rank first
    store: Store
    selection: Selection
    left_out: int = 0  # by `top`
    near_misses: int = 0  # articles with all the words of a phrase that none has
    unknown_names: Sequence[str] = ()  # topics and sources that were asked for, and that no dispatch has
    until: datetime | None = None  # where the span ends at the newest dispatch
    feeds: FeedHealth | None = None
    is_old: bool = False  # so old that nothing in it is the latest

    @property
    def labels(self) -> Labels:
        return labels_for(self.store, self.selection)

    @property
    def expires(self) -> datetime | None:
        return self.until and self.until + max(self.selection.length, timedelta(days=1))

    @property
    def title_when_old(self) -> str:
        labels, day = self.labels, self.store.settings.calendar.day_of(self.until or ALL_TIME.start)
        return labels("span_to", span=labels.duration(self.selection.length), day=labels.long_day(day))


def labels_for(store: Store, selection: Selection) -> Labels:
    return Labels.of(selection.reader_language, store.settings.calendar.zone)


def read_edition(
    store: Store, selection: Selection, now: datetime | None = None, clock: datetime | None = None
) -> Edition:
    """`now` leaves out what came later. Without it, the feeds' age is judged by the `clock`, or by the last poll."""
    members, labels = MemberReader(store), labels_for(store, selection)
    if fixed := selection.fixed_span(store.settings):
        span = fixed._replace(end=min(fixed.end, now + TICK)) if now else fixed
        found, title, until = members.published_in(span), _title(selection, fixed, labels), None
    else:
        span, found = members.latest(selection.length, now)
        title, until = labels.last(selection.length), span.end - TICK if found else None
    edition = edition_of(store, found, span, title, selection)._replace(until=until)
    if edition.items:
        end = min(span.end, max(member.time for member in found) + TICK)
        edition = edition._replace(items=with_rises(edition.items, members, end, selection))
    if selection.day or selection.until:
        return edition
    feeds = feed_health(store)
    today = now or (feeds and (clock or feeds.last_poll))
    if today and edition.expires and today > edition.expires:
        edition = edition._replace(title=edition.title_when_old, is_old=True)
    return edition._replace(feeds=feeds)


def edition_of(store: Store, members: Sequence[Member], span: Window, title: str, selection: Selection) -> Edition:
    members = with_topics(members, store.settings)
    events = events_of(span_stories(members, span, selection), selection.reader_language)
    matched, near_misses = dict[str, int](), 0
    if selection.match is not None:
        query = parse_match(selection.match)
        matched = matching_dispatches(events, query)
        near_misses = 0 if matched else len(matching_dispatches(events, loosened(query)))
        events = most_relevant(events, matched)
    items = tell(events[: selection.top], store.settings, matched)
    return Edition(
        title, items, store, selection, len(events) - len(items), near_misses, _unknown_names(members, store, selection)
    )


def _unknown_names(members: Sequence[Member], store: Store, selection: Selection) -> list[str]:
    asked = [*selection.topics, *selection.sources, *selection.muted]
    if not asked or not members:
        return []
    names = {name for it in members for name in (it.source.source, it.dispatch.folder or "", *it.topics)}
    known = {*map(plain_name, names), *(plain_name(rule.partition("=")[0]) for rule in store.settings.topics)}
    return [name for name in asked if plain_name(name) not in known]


def _title(selection: Selection, span: Window, labels: Labels) -> str:
    if selection.day:
        return labels.long_day(date.fromisoformat(selection.day))
    if not selection.until:
        return labels("since", time=labels.long_time(span.start))
    # A span that ends at midnight is named after the last day in it.
    end = labels.long_time(span.end, midnight_ends_a_day=True)
    start = labels.long_time(span.start)
    return start if start == end else labels("from_to", start=start, end=end)
