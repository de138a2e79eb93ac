"""A clock as an unbounded source."""

from abc import abstractmethod
from collections.abc import Generator, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import apache_beam as beam
from apache_beam.coders.coders import PickleCoder
from apache_beam.io.restriction_trackers import OffsetRange, OffsetRestrictionTracker
from apache_beam.io.watermark_estimators import ManualWatermarkEstimator
from apache_beam.pvalue import PBegin
from apache_beam.transforms.core import RestrictionProvider
from apache_beam.transforms.userstate import ReadModifyWriteStateSpec
from apache_beam.transforms.window import TimestampedValue
from apache_beam.utils.timestamp import Timestamp

from ...core.model import UNDATED
from ...core.windows import ALL_TIME
from ..parts.storage import UsesStorage
from .timing import instant_of


class _SecondsToCome(RestrictionProvider):
    def initial_restriction(self, element: Any) -> OffsetRange:
        return OffsetRange(0, int(ALL_TIME.end.timestamp()))

    def create_tracker(self, restriction: OffsetRange) -> OffsetRestrictionTracker:
        return OffsetRestrictionTracker(restriction)

    def restriction_size(self, element: Any, restriction: OffsetRange) -> int:
        """A runner that scales by backlog must not take the future for one."""
        return 0

    def truncate(self, element: Any, restriction: OffsetRange) -> None:
        """Draining ends the ticks at once."""


_LAST = ReadModifyWriteStateSpec("last", PickleCoder())
_SECONDS = beam.DoFn.RestrictionParam(_SecondsToCome())
_WATERMARK = beam.DoFn.WatermarkEstimatorParam(ManualWatermarkEstimator.default_provider())


class _Tick(beam.DoFn):
    """From an impulse to an element now, and then one at each multiple of `every`. Missed ones are skipped.

    The watermark stays at the last tick. Beam's `PeriodicImpulse` moves it ahead to the next, which would close
    a window before the poll that brings its last entries.
    """

    def __init__(self, every: timedelta) -> None:
        self._every = int(every.total_seconds())

    @beam.DoFn.unbounded_per_element()  # type: ignore[untyped-decorator]
    def process(self, _: bytes, seconds: Any = _SECONDS, watermark: Any = _WATERMARK) -> Iterator[Any]:
        now, due = Timestamp.now().seconds(), seconds.current_restriction().start
        if now >= due:
            due = now - now % self._every + self._every
            if not seconds.try_claim(due - 1):
                return
            yield TimestampedValue(None, now)
            watermark.set_watermark(Timestamp(now))
        elif watermark.current_watermark() is None:  # a runner has split off a part of the future
            watermark.set_watermark(Timestamp(due))
        seconds.defer_remainder(Timestamp(due))


class Every(beam.PTransform[Any, Any]):
    """What some work gives at each tick. It has one key, so it is never done twice at once."""

    def __init__(self, every: timedelta, work: "Periodic") -> None:
        super().__init__()
        self._every, self._work = every, work

    def expand(self, begin: PBegin) -> Any:
        ticks = begin | beam.Impulse() | beam.ParDo(_Tick(self._every))
        keyed = ticks | "OneKey" >> beam.Map(lambda _: ("", 0)).with_output_types(tuple[str, int])
        return keyed | beam.ParDo(self._work)


class Periodic(UsesStorage):
    @abstractmethod
    def work(self, now: datetime, carry: Any) -> Generator[Any, None, Any]:
        """Yields the outputs, and returns the next call's carry. The runner commits both together."""

    def process(
        self, _: tuple[str, int], tick: Any = beam.DoFn.TimestampParam, state: Any = beam.DoFn.StateParam(_LAST)
    ) -> Iterator[Any]:
        last, carry = state.read() or (UNDATED, None)
        if instant_of(tick) >= last:  # ticks pile up behind slow work
            now = datetime.now(UTC)
            state.write((now, (yield from self.work(now, carry))))
