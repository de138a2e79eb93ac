"""Finding stories in a stream, and handing them on one by one."""

import time
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from datetime import datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection, TaggedOutput
from apache_beam.transforms.window import GlobalWindows

from ...core.errors import UsageError
from ...core.identity import versions_of
from ...core.model import ReadResult
from ...core.settings import Settings
from ...core.streaming import Firing, StreamCarry, advance
from ..parts.metrics import count
from ..parts.partitions import in_partition, partitions_of
from .timing import Accumulate, Timing, in_order

TOO_LATE = "too_late"


class FindStoriesInStream(beam.PTransform[Any, Any]):
    """From `ReadResult`s to `stories`, as `Firing`s, and to the dispatches that came `too_late`."""

    def __init__(self, settings: Settings, timing: Timing, column: str | None) -> None:
        super().__init__()
        self._settings, self._timing, self._column = settings, timing, column

    def expand(self, results: PCollection[Any]) -> Any:
        keyed = results | beam.FlatMap(_by_partition, self._settings, self._column).with_output_types(tuple[str, Any])
        found = keyed | beam.ParDo(_Advance(self._settings, self._timing)).with_outputs(TOO_LATE, main="stories")
        return {"stories": found.stories, TOO_LATE: found[TOO_LATE]}


def stories_of(firing: Firing) -> Iterator[Any]:
    note = firing._replace(value=None)
    return (story._replace(firing=note) for story in firing.value or ())


class Regroup(beam.DoFn):
    """Undoes `stories_of`, giving lists. A filter may have dropped any story, so only the bundle's end can tell."""

    def __init__(self) -> None:
        self._stories: dict[tuple[str, str, int], list[Any]] = defaultdict(list)
        self._timestamps: dict[tuple[str, str, int], Any] = {}

    def process(self, story: Any, timestamp: Any = beam.DoFn.TimestampParam) -> None:
        if not story.firing:
            raise UsageError("a stream's stories must come from GroupIntoStories")
        key = story.partition, story.language, story.firing.number
        self._stories[key].append(story)
        self._timestamps[key] = timestamp

    def finish_bundle(self) -> Iterator[Any]:
        for key in sorted(self._stories):
            yield GlobalWindows.windowed_value(self._stories.pop(key), self._timestamps.pop(key))


def _by_partition(result: ReadResult, settings: Settings, column: str | None) -> Iterator[Any]:
    """Events join stories across languages, so one step sees all those of a partition."""
    # A document stays whole, since what is unique in it decides how its entries are recognised.
    for partition, part in partitions_of(result, column).items():
        if part.dispatches:
            yield partition, (settings.calendar.window_of(min(one.published for one in part.dispatches)).end, part)


class _Advance(Accumulate):
    def __init__(self, settings: Settings, timing: Timing) -> None:
        super().__init__(timing)
        self._settings = settings

    def fire(
        self, key: str, carry: Any, arrivals: Sequence[Any], watermark: datetime
    ) -> Generator[Any, None, tuple[Any, datetime | None]]:
        entries = (version for result in in_order(arrivals) for version in versions_of(result))
        lateness = self._timing.lateness
        kept, revision = carry or (StreamCarry(), 0)
        kept, firings, too_late = advance(kept, entries, watermark, self._settings, lateness)
        count("dispatches_too_late", len(too_late))
        # A count would go back with the job to its checkpoint, and a sink would keep what it had from before.
        revision = max(revision + 1, time.time_ns() // 1_000_000)
        for firing in firings:
            stories = [in_partition(story, key) for story in firing.value or ()]
            yield firing._replace(value=stories or None, partition=key, revision=revision)
        yield from (TaggedOutput(TOO_LATE, dispatch) for dispatch in too_late)
        return (kept, revision), kept.next_deadline(self._settings, lateness)
