"""Windows of publication time, laid on the local clock."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from .model import Window

# Wide enough for any date that is taken in, with room to add and subtract spans.
ALL_TIME = Window(datetime(1000, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC))
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Calendar:
    """Cuts time into windows of one length, or leaves it whole where the length is None."""

    length: timedelta | None
    zone: ZoneInfo
    day_starts: time
    # Dispatches come in order of time, so most fall in the window of the one before.
    _latest: list[Window] = field(default_factory=lambda: [Window(ALL_TIME.end, ALL_TIME.end)], compare=False)

    def window_of(self, instant: datetime) -> Window:
        window = self._latest[0]
        if not window.start <= instant < window.end:
            window = self._latest[0] = self._lay_out(instant)
        return window

    def _lay_out(self, instant: datetime) -> Window:
        if self.length is None:
            return ALL_TIME
        day = self.day_of(instant)
        if self.length >= _DAY:
            # Day 1 of the calendar is a Monday, so weeks start on Mondays.
            first = day - timedelta(days=(day.toordinal() - 1) % self.length.days)
            return self.span_of(first, self.length.days)
        # Short windows count real time from the day's start, so a clock change neither doubles nor skips one.
        whole = self.span_of(day)
        start = whole.start + (instant - whole.start) // self.length * self.length
        return Window(start, min(start + self.length, whole.end))

    def day_of(self, instant: datetime) -> date:
        """The local day that holds the instant."""
        day = instant.astimezone(self.zone).date()
        start, end = self.span_of(day)
        return day - _DAY if instant < start else day + _DAY if instant >= end else day

    def span_of(self, first: date, days: int = 1) -> Window:
        return _span(self.zone, self.day_starts, first, days)


@lru_cache(maxsize=4096)
def _span(zone: ZoneInfo, day_starts: time, first: date, days: int) -> Window:
    start, end = (datetime.combine(day, day_starts, zone).astimezone(UTC) for day in (first, first + days * _DAY))
    return Window(start, end)
