"""Feeds as an unbounded source."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import apache_beam as beam
from apache_beam.coders.coders import PickleCoder
from apache_beam.pvalue import PBegin
from apache_beam.transforms.userstate import ReadModifyWriteStateSpec

from ...core.intake.options import ReadOptions, Subscription
from ...core.model import UNDATED, ReadResult
from ..io.sources.http import FeedState, FetchOptions
from ..io.sources.http.health import Heartbeat, write_heartbeat
from ..io.sources.http.states import load_states, save_states
from ..io.sources.inputs import resolve_inputs
from ..io.sources.reading import read_feeds, read_file
from ..io.store import Store, stamp_of
from ..parts.storage import UsesStorage
from .ticks import Tick
from .timing import instant_of

_STATE = ReadModifyWriteStateSpec("feeds", PickleCoder())


class Round(NamedTuple):
    """How one poll went."""

    started: datetime
    every: timedelta
    states: Mapping[str, FeedState]

    def save(self, store: Store) -> None:
        """For `newsbeam status`. The poll's entries may still be on their way, so its validators stay out."""
        states = {name: one._replace(validated=None, content=None, articles={}) for name, one in self.states.items()}
        save_states(store, load_states(store) | states)
        write_heartbeat(store, Heartbeat(self.started, self.started + self.every, None))


class PollFeeds(beam.PTransform[Any, Any]):
    """`ReadResult`s without end, and a `Round` after those of each poll.

    The watermark is the start of the last poll that has ended, so a dead feed delays it by one deadline at most.
    """

    def __init__(
        self, inputs: Sequence[Subscription], every: timedelta, fetch: FetchOptions, reading: ReadOptions
    ) -> None:
        super().__init__()
        self._tick = Tick(every)
        self._poll = _Poll(inputs, every, fetch, reading)

    def expand(self, begin: PBegin) -> Any:
        ticks = begin | beam.Impulse() | beam.ParDo(self._tick)
        # One key, as the limit per host holds within one process.
        keyed = ticks | "OneKey" >> beam.Map(lambda _: ("", 0)).with_output_types(tuple[str, int])
        return keyed | beam.ParDo(self._poll)


class _Poll(UsesStorage):
    def __init__(
        self, inputs: Sequence[Subscription], every: timedelta, fetch: FetchOptions, reading: ReadOptions
    ) -> None:
        super().__init__()
        self._inputs, self._every, self._fetch, self._reading = inputs, every, fetch, reading

    def process(
        self, _: tuple[str, int], tick: Any = beam.DoFn.TimestampParam, state: Any = beam.DoFn.StateParam(_STATE)
    ) -> Iterator[Any]:
        last, states, read = state.read() or (UNDATED, {}, set())
        if instant_of(tick) < last:  # ticks pile up behind a slow poll
            return
        now = datetime.now(UTC)
        reading = replace(self._reading, now=now)
        documents, feeds, failures = resolve_inputs(self._inputs)
        yield from (ReadResult(failure.feed, "records", failure=failure) for failure in failures)
        stamps = {document: stamp_of(document, reading) or document for document in documents}
        for document in documents:
            if stamps[document] not in read:
                yield from read_file(document, reading)
        states = dict(states)
        yield from read_feeds(feeds, states, self._fetch, reading)
        yield Round(now, self._every, states)
        # The runner commits this with the output, so validators are never ahead of the entries.
        state.write((now, states, set(stamps.values())))
