"""When a stream's arrivals are worked on."""

from abc import abstractmethod
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import apache_beam as beam
from apache_beam.coders.coders import PickleCoder
from apache_beam.transforms.timeutil import TimeDomain
from apache_beam.transforms.userstate import BagStateSpec, ReadModifyWriteStateSpec, TimerSpec, on_timer
from apache_beam.utils.timestamp import Timestamp

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ...core.model import UNDATED, ReadResult
from ...core.settings import Settings
from ..parts.storage import UsesStorage

EARLY = "1m"
LATENESS = "1d"
# Runners keep timers in milliseconds, and fire one when the watermark has passed it.
TICK = timedelta(milliseconds=1)


@dataclass(frozen=True)
class Timing:
    early: timedelta  # the least time between two results of an open window
    lateness: timedelta  # how long after its end a window is still corrected

    @classmethod
    def of(cls, early: str, allowed_lateness: str) -> "Timing":
        return cls(parse_duration(early), parse_duration(allowed_lateness))


def require_windows(settings: Settings) -> None:
    if settings.window == "all":
        raise UsageError("window: 'all' never ends, so it cannot take unbounded input")


def in_order(arrivals: Sequence[ReadResult]) -> list[ReadResult]:
    """Loose rows are numbered as they came, so that of two versions with one date the later is current."""
    return [one if one.feed else one._replace(modified=number) for number, one in enumerate(arrivals)]


def instant_of(timestamp: Timestamp) -> datetime:
    """Beam's own range reaches far beyond a datetime's."""
    last = datetime(9000, 1, 1, tzinfo=UTC) - UNDATED
    return UNDATED + min(timedelta(microseconds=max(timestamp.micros, 0)), last)


class _Clock(NamedTuple):
    watermark: datetime = UNDATED  # Beam doesn't tell it, but it is at least the last timer's time
    wakes: datetime | None = None
    is_waiting: bool = False


_ARRIVALS = BagStateSpec("arrivals", PickleCoder())
_CLOCK = ReadModifyWriteStateSpec("clock", PickleCoder())
_CARRY = ReadModifyWriteStateSpec("carry", PickleCoder())
_WATERMARK_TIMER = TimerSpec("watermark", TimeDomain.WATERMARK)
_STALL_TIMER = TimerSpec("stall", TimeDomain.REAL_TIME)


class Accumulate(UsesStorage):
    """Holds (key, (end of its window, value)) until the watermark passes it, or stalls for `early`; then calls `fire`.

    It works in the global window: state is per window, and a story must see yesterday.
    """

    def __init__(self, timing: Timing) -> None:
        super().__init__()
        self._timing = timing

    @abstractmethod
    def fire(
        self, key: str, carry: Any, arrivals: Sequence[Any], watermark: datetime
    ) -> Generator[Any, None, tuple[Any, datetime | None]]:
        """Yields the outputs. Returns the new carry, and the watermark at which to fire even without arrivals."""

    def process(
        self,
        element: tuple[str, Any],
        timestamp: Any = beam.DoFn.TimestampParam,
        arrivals: Any = beam.DoFn.StateParam(_ARRIVALS),
        clock: Any = beam.DoFn.StateParam(_CLOCK),
        wake: Any = beam.DoFn.TimerParam(_WATERMARK_TIMER),
        stall: Any = beam.DoFn.TimerParam(_STALL_TIMER),
    ) -> None:
        window_end, value = element[1]
        arrivals.add(value)
        now = clock.read() or _Clock()
        due = max(instant_of(timestamp), min(now.watermark + self._timing.early, window_end))
        if not now.is_waiting:
            stall.set(Timestamp.now() + self._timing.early.total_seconds())
        _set_clock(clock, wake, now._replace(wakes=min(due, now.wakes or due), is_waiting=True))

    @on_timer(_WATERMARK_TIMER)
    def _woken(
        self,
        key: Any = beam.DoFn.KeyParam,
        timestamp: Any = beam.DoFn.TimestampParam,
        arrivals: Any = beam.DoFn.StateParam(_ARRIVALS),
        clock: Any = beam.DoFn.StateParam(_CLOCK),
        carry: Any = beam.DoFn.StateParam(_CARRY),
        wake: Any = beam.DoFn.TimerParam(_WATERMARK_TIMER),
    ) -> Iterator[Any]:
        watermark = max((clock.read() or _Clock()).watermark, instant_of(timestamp) + TICK)
        yield from self._fire(key, watermark, arrivals, clock, carry, wake)

    @on_timer(_STALL_TIMER)
    def _stalled(
        self,
        key: Any = beam.DoFn.KeyParam,
        arrivals: Any = beam.DoFn.StateParam(_ARRIVALS),
        clock: Any = beam.DoFn.StateParam(_CLOCK),
        carry: Any = beam.DoFn.StateParam(_CARRY),
        wake: Any = beam.DoFn.TimerParam(_WATERMARK_TIMER),
    ) -> Iterator[Any]:
        if (now := clock.read()) and now.is_waiting:
            yield from self._fire(key, now.watermark, arrivals, clock, carry, wake)

    def _fire(self, key: str, watermark: datetime, arrivals: Any, clock: Any, carry: Any, wake: Any) -> Iterator[Any]:
        kept, deadline = yield from self.fire(key, carry.read(), list(arrivals.read()), watermark)
        arrivals.clear()
        carry.write(kept)
        _set_clock(clock, wake, _Clock(watermark, deadline))


def _set_clock(state: Any, timer: Any, clock: _Clock) -> None:
    state.write(clock)
    if clock.wakes:
        timer.set(Timestamp(micros=(clock.wakes - UNDATED) // TICK * 1000 - 1000))
