"""Reading a span's dispatches, each with the summary that lists it."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ...core.attention import last_read
from ...core.model import Dispatch, Source, Summary, Window, remains_of
from ...core.windows import ALL_TIME
from ...transforms.io.store import Store

TICK = timedelta(microseconds=1)


class Member(NamedTuple):
    row: Summary
    source: Source
    dispatch: Dispatch  # of a pruned one, what its summary still holds
    topics: Sequence[str] = ()  # its own, then the other named ones that it mentions

    @property
    def time(self) -> datetime:
        """Its date, unless that was still to come when it was read."""
        return min(self.source.published, last_read(self.dispatch))


class MemberReader:
    """Each window and each day of the archive is read once, when it is first needed."""

    def __init__(self, store: Store, windows: Sequence[Window] | None = None) -> None:
        self.store = store
        self.windows = store.windows() if windows is None else windows
        self._rows: dict[Window, list[Summary]] = {}
        self._days: dict[date, dict[str, Dispatch]] = {}

    def rows(self, span: Window) -> Iterator[Summary]:
        """Those of the windows that overlap the span, in order."""
        for window in filter(span.overlaps, self.windows):
            if window not in self._rows:
                self._rows[window] = self.store.summaries(window)
            yield from self._rows[window]

    def published_in(self, span: Window) -> list[Member]:
        listed = ((row, source) for row in self.rows(span) for source in row.sources)
        return [self._member(row, source) for row, source in listed if span.start <= source.published < span.end]

    def latest(self, length: timedelta, now: datetime | None) -> tuple[Window, list[Member]]:
        """The span of that length up to the newest dispatch, and its members. Those dated ahead count as of now."""
        limit = now or ALL_TIME.end
        if (newest := self._newest(length, limit)) is None:
            return ALL_TIME, []
        span = Window(newest + TICK - length, newest + TICK)
        return span, [it for it in self.published_in(span._replace(end=ALL_TIME.end)) if span.start <= it.time <= limit]

    def _newest(self, length: timedelta, limit: datetime) -> datetime | None:
        """A date ahead of its reading moves nothing. Only where no other news is left does the reading's time count."""
        read: datetime | None = None
        for window in reversed(self.windows):
            listed = [(row, source) for row in self.rows(window) for source in row.sources]
            for row, source in sorted(listed, key=lambda it: it[1].published, reverse=True):
                if read and read - source.published > length:
                    return read
                if (time := self._member(row, source).time) > limit:
                    continue
                if time == source.published:
                    return time
                read = max(time, read or time)
        return read

    def _member(self, row: Summary, source: Source) -> Member:
        if (day := source.published.date()) not in self._days:
            self._days[day] = {dispatch.dispatch_id: dispatch for dispatch in self.store.dispatches(day)}
        return Member(row, source, self._days[day].get(source.dispatch_id) or remains_of(row, source))
