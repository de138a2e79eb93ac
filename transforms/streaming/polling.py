"""Feeds as an unbounded source."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from ...core.intake.options import ReadOptions, Subscription
from ...core.model import ReadResult
from ..io.sources.http import FetchOptions
from ..io.sources.inputs import resolve_inputs
from ..io.sources.reading import read_feeds, read_file
from ..io.store import stamp_of
from .ticks import Periodic


class PollFeeds(Periodic):
    """Gives `ReadResult`s.

    The watermark is the start of the last poll that has ended, so a dead feed delays it by one deadline at most.
    """

    def __init__(self, inputs: Sequence[Subscription], fetch: FetchOptions, reading: ReadOptions) -> None:
        super().__init__()
        self._inputs, self._fetch, self._reading = inputs, fetch, reading

    def work(self, now: datetime, carry: Any) -> Generator[Any, None, Any]:
        states, read = carry or ({}, set())
        reading = replace(self._reading, now=now)
        documents, feeds, failures = resolve_inputs(self._inputs)
        yield from (ReadResult(failure.feed, "records", failure=failure) for failure in failures)
        stamps = {document: stamp_of(document, reading) or document for document in documents}
        for document in documents:
            if stamps[document] not in read:
                yield from read_file(document, reading)
        states = dict(states)
        yield from read_feeds(feeds, states, self._fetch, reading)
        return states, set(stamps.values())
