"""Reading feeds and files in a pipeline."""

import logging
import os
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Self

import apache_beam as beam
from apache_beam.pvalue import PBegin, TaggedOutput

from ..core.durations import parse_duration
from ..core.errors import UsageError
from ..core.identity import History, identify, versions_of
from ..core.intake.options import Document, ReadOptions, Subscription
from ..core.model import Dispatch, Failure, ReadResult, Reject
from ..core.stages import Message
from ..core.topics import assign_topics
from .io.sources.http import FetchOptions
from .io.sources.inputs import resolve_inputs
from .io.sources.kafka import is_kafka_url
from .io.sources.reading import read_feeds, read_file, read_files
from .parts.arguments import checked_reading
from .parts.crew import Crew
from .parts.identify import identity_stages
from .parts.metrics import count
from .parts.outputs import WithSideOutputs, typed
from .parts.stages import RunStages
from .parts.storage import UsesStorage, follow_options
from .streaming.polling import PollFeeds
from .streaming.ticks import Every

_LOG = logging.getLogger(__name__)


class ReadFromFeeds(WithSideOutputs):
    """`dispatches` and `rejects` from feeds' URLs, or from any other input of `newsbeam run`.

    With `every`, it polls without end. Further keywords are those of `ReadOptions`, such as `timezone` and `language`.
    """

    def __init__(
        self,
        inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Subscription | Document],
        *,
        every: str | None = None,
        fetch: FetchOptions | None = None,
        **reading: Any,
    ) -> None:
        super().__init__()
        given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
        named = [Subscription(os.fspath(one)) if isinstance(one, str | os.PathLike) else one for one in given]
        if wrong := [type(one).__name__ for one in named if not isinstance(one, Subscription | Document)]:
            raise UsageError(f"an input is a URL or a path, not {wrong[0]}")
        self._inputs = [one for one in named if isinstance(one, Subscription)]
        if any(is_kafka_url(one.location) for one in self._inputs):
            raise UsageError("a pipeline of your own reads a topic with Beam's ReadFromKafka")
        self._documents = [one for one in named if isinstance(one, Document)]
        self._every = None if every is None else parse_duration(every)
        if every is not None and not self._every:
            raise UsageError("every must be more than 0s")
        if not isinstance(fetch, FetchOptions | None):
            raise UsageError("fetch must be a FetchOptions")
        self._fetch, self._is_by_document = fetch or FetchOptions(), False
        self._options = checked_reading(reading)
        self._crew: Crew | None = None

    def by_document(self, crew: Crew | None = None) -> Self:
        """Gives all that each document holds as one element, for `UpdateStore` or `SummarizeNews`."""
        self._is_by_document, self._crew = True, crew
        return self

    def expand_all(self, begin: PBegin) -> dict[str, Any]:
        follow_options(begin.pipeline)
        if self._every:
            results = begin | Every(self._every, PollFeeds(self._inputs, self._fetch, self._options))
        elif self._crew:
            listed = beam.Create([self._documents], reshuffle=False).with_output_types(Any)
            results = begin | listed | beam.FlatMap(partial(read_files, options=self._options, each=self._crew.map))
        else:
            documents, feeds, failures = resolve_inputs(self._inputs)
            # Feeds stay together, as the limit per host holds within one process.
            tasks = [*self._documents, *documents, *failures, *filter(None, [feeds])]
            listed = beam.Create(tasks, reshuffle=len(tasks) > 1).with_output_types(Any)
            results = begin | listed | beam.ParDo(_Read(self._fetch, self._options))
        if self._is_by_document:
            return {"documents": results}
        if self._every:
            rows = results | beam.FlatMap(_rows_of_poll)
        else:  # a correction may lie in another file, or far down the same one
            current = results | RunStages(identity_stages(lambda found: [Message("rows", "", _rows(found))]))
            rows = (current, results | beam.FlatMap(_rejects)) | beam.Flatten()
        split = rows | beam.Map(_tagged).with_outputs("rejects", main="dispatches")
        return {"dispatches": typed(split.dispatches, Dispatch), "rejects": typed(split.rejects, Reject)}


class _Read(UsesStorage):
    def __init__(self, fetch: FetchOptions, options: ReadOptions) -> None:
        super().__init__()
        self._fetch, self._options = fetch, options

    def process(self, task: Any) -> Iterator[Any]:
        if isinstance(task, Document):
            yield from read_file(task, self._options)
        elif isinstance(task, Failure):
            yield ReadResult(task.feed, "records", failure=task)
        else:
            yield from read_feeds(task, {}, self._fetch, self._options)


def _tagged(row: Any) -> Any:
    return TaggedOutput("rejects", row) if isinstance(row, Reject) else row


def _rows_of_poll(result: Any) -> list[Any]:
    return [*_rows(identify(versions_of(result))), *_rejects(result)]


def _rows(histories: list[History]) -> list[Any]:
    earlier = (one for history in histories for one in history.earlier)
    return [
        *assign_topics([one.current for one in histories if one.current], ()),
        *(
            Reject(one.feed, "replaced", f"an earlier version of {one.dispatch_id}", f"{one.title}\n\n{one.text}")
            for one in earlier
        ),
    ]


def _rejects(result: Any) -> Iterator[Any]:
    count("entries_read", len(result.dispatches) + len(result.rejects))
    count("entries_rejected", len(result.rejects))
    yield from result.rejects
    if result.failure:
        count("inputs_failed")
        _LOG.warning("%s: %s", *result.failure)
        yield Reject(result.failure.feed, "unreadable", result.failure.cause, "")
