"""Feeds as an unbounded source."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

import apache_beam as beam
from apache_beam.coders.coders import PickleCoder
from apache_beam.pvalue import PBegin
from apache_beam.transforms.periodicsequence import PeriodicImpulse
from apache_beam.transforms.userstate import ReadModifyWriteStateSpec

from ...core.intake.options import ReadOptions, Subscription
from ...core.model import Harvest
from ..sources.documents import read_document
from ..sources.http import FetchOptions, fetch_feeds, read_fetched
from ..sources.inputs import resolve_inputs

# The watermark runs ahead to the next tick, so ticks are frequent even where polls are not.
_LONGEST_TICK = timedelta(seconds=10)
_STATE = ReadModifyWriteStateSpec("feeds", PickleCoder())


class PollFeeds(beam.PTransform[Any, Any]):
    """`Harvest`s without end. The watermark is the clock's, so a dead feed delays it by one deadline at most."""

    def __init__(
        self, inputs: Sequence[Subscription], every: timedelta, fetch: FetchOptions, reading: ReadOptions
    ) -> None:
        super().__init__()
        self._tick = min(every, _LONGEST_TICK).total_seconds()
        self._poll = _Poll(inputs, every, fetch, reading)

    def expand(self, begin: PBegin) -> Any:
        ticks = begin | PeriodicImpulse(time.time(), fire_interval=self._tick)
        # One key, as the limit per host holds within one process.
        return (
            ticks | "OneKey" >> beam.Map(lambda _: ("", 0)).with_output_types(tuple[str, int]) | beam.ParDo(self._poll)
        )


class _Poll(beam.DoFn):
    def __init__(
        self, inputs: Sequence[Subscription], every: timedelta, fetch: FetchOptions, reading: ReadOptions
    ) -> None:
        self._inputs, self._every, self._fetch, self._reading = inputs, every, fetch, reading

    def process(self, _: tuple[str, int], state: Any = beam.DoFn.StateParam(_STATE)) -> Iterator[Any]:
        now = datetime.now(UTC)
        last, states = state.read() or (None, {})
        if last and now < last + self._every:
            return
        reading = replace(self._reading, now=now)
        documents, feeds, failures = resolve_inputs(self._inputs)
        yield from (Harvest(failure.feed, "records", failure=failure) for failure in failures)
        for document in () if last else documents:
            yield from read_document(document, reading)
        polled = {}
        for outcome in fetch_feeds(feeds, states, now, self._fetch):
            polled[outcome.name] = outcome.state
            if outcome.document or outcome.failure:
                yield read_fetched(outcome, reading)
        # The runner commits this with the output, so validators are never ahead of the entries.
        state.write((now, polled))
