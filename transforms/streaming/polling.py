"""Feeds as an unbounded source."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import apache_beam as beam
from apache_beam.coders.coders import PickleCoder
from apache_beam.pvalue import PBegin
from apache_beam.transforms.userstate import ReadModifyWriteStateSpec

from ...core.intake.options import ReadOptions, Subscription
from ...core.model import UNDATED, ReadResult
from ..io.sources.documents import read_document
from ..io.sources.http import FeedState, FetchOptions, fetch_feeds, read_fetched
from ..io.sources.http.health import Heartbeat, write_heartbeat
from ..io.sources.http.states import load_states, save_states
from ..io.sources.inputs import resolve_inputs
from ..io.store.known_files import stamp_of
from ..io.store.layout import Store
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
    """`ReadResult`s without end; and on request, a `Round` after those of each poll.

    The watermark is the start of the last poll that has ended, so a dead feed delays it by one deadline at most.
    """

    def __init__(
        self,
        inputs: Sequence[Subscription],
        every: timedelta,
        fetch: FetchOptions,
        reading: ReadOptions,
        *,
        with_rounds: bool = False,
    ) -> None:
        super().__init__()
        self._tick = Tick(every)
        self._poll = _Poll(inputs, every, fetch, reading, with_rounds)

    def expand(self, begin: PBegin) -> Any:
        ticks = begin | beam.Impulse() | beam.ParDo(self._tick)
        # One key, as the limit per host holds within one process.
        keyed = ticks | "OneKey" >> beam.Map(lambda _: ("", 0)).with_output_types(tuple[str, int])
        return keyed | beam.ParDo(self._poll)


class _Poll(beam.DoFn):
    def __init__(
        self,
        inputs: Sequence[Subscription],
        every: timedelta,
        fetch: FetchOptions,
        reading: ReadOptions,
        with_rounds: bool,
    ) -> None:
        self._inputs, self._every, self._fetch, self._reading = inputs, every, fetch, reading
        self._with_rounds = with_rounds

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
                yield from read_document(document, reading)
        states = yield from self._fetch_feeds(feeds, states, reading)
        if self._with_rounds:
            yield Round(now, self._every, states)
        # The runner commits this with the output, so validators are never ahead of the entries.
        state.write((now, states, set(stamps.values())))

    def _fetch_feeds(
        self, feeds: Sequence[Subscription], before: Mapping[str, FeedState], reading: ReadOptions
    ) -> Generator[ReadResult, None, dict[str, FeedState]]:
        states = {}
        for outcome in fetch_feeds(feeds, before, reading.now, self._fetch):
            state = outcome.state
            if outcome.document or outcome.failure:
                result = read_fetched(outcome, reading)
                if outcome.document and result.failure:
                    state = state.unparsed(result.failure.cause, before.get(outcome.name, FeedState()), reading.now)
                yield result
            states[outcome.name] = state
        return states
