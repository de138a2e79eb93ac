"""Reading feeds and files in a pipeline."""

import logging
import os
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, Self

import apache_beam as beam
from apache_beam.pvalue import PBegin, TaggedOutput

from ..core.durations import parse_duration
from ..core.errors import UsageError
from ..core.intake.dates import parse_instant
from ..core.intake.identity import entries_of, identify
from ..core.intake.options import Document, ReadOptions, Subscription
from ..core.model import Dispatch, Failure, ReadResult, Reject
from ..core.settings import check_timezone
from ..core.topics import assign_topics
from .io.sources.http import FetchOptions
from .io.sources.inputs import resolve_inputs
from .io.sources.reading import read_feeds, read_file
from .parts.metrics import count
from .parts.outputs import WithSideOutputs, typed
from .parts.storage import UsesStorage, follow_options
from .streaming.polling import PollFeeds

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
        self._inputs = [one for one in named if isinstance(one, Subscription)]
        self._documents = [one for one in named if isinstance(one, Document)]
        self._every = None if every is None else parse_duration(every)
        if every is not None and not self._every:
            raise UsageError("every must be more than 0s")
        self._fetch, self._is_by_document = fetch or FetchOptions(), False
        zone = check_timezone(reading.get("timezone", "UTC"))
        times = {name: parse_instant(reading[name], zone) for name in ("now", "since", "until") if reading.get(name)}
        self._options = ReadOptions(**{**reading, "now": datetime.now(UTC), **times})

    def by_document(self) -> Self:
        """Gives all that each document holds as one element, for `UpdateStore` or `SummarizeNews`."""
        self._is_by_document = True
        return self

    def expand_all(self, begin: PBegin) -> dict[str, Any]:
        follow_options(begin.pipeline)
        if self._every:
            results = begin | PollFeeds(self._inputs, self._every, self._fetch, self._options)
        else:
            documents, feeds, failures = resolve_inputs(self._inputs)
            # Feeds stay together, as the limit per host holds within one process.
            tasks = beam.Create([*self._documents, *documents, *failures, feeds]).with_output_types(Any)
            results = begin | tasks | beam.ParDo(_Read(self._fetch, self._options))
        if self._is_by_document:
            return {"documents": results}
        outputs = results | beam.FlatMap(_split).with_outputs("rejects", main="dispatches")
        return {"dispatches": typed(outputs.dispatches, Dispatch), "rejects": typed(outputs.rejects, Reject)}


class _Read(UsesStorage):
    def __init__(self, fetch: FetchOptions, options: ReadOptions) -> None:
        super().__init__()
        self._fetch, self._options = fetch, options

    def process(self, task: Any) -> Iterator[Any]:
        if isinstance(task, Document):
            yield from read_file(task, self._options)
        elif isinstance(task, Failure):
            yield ReadResult(task.feed, "records", failure=task)
        elif task:
            yield from read_feeds(task, {}, self._fetch, self._options)


def _split(result: Any) -> Iterator[Any]:
    if not isinstance(result, ReadResult):
        return
    count("entries_read", len(result.dispatches) + len(result.rejects))
    count("entries_rejected", len(result.rejects))
    yield from assign_topics([dispatch for dispatch, _ in identify(entries_of(result))], ())
    yield from (TaggedOutput("rejects", reject) for reject in result.rejects)
    if result.failure:
        count("inputs_failed")
        _LOG.warning("%s: %s", *result.failure)
        yield TaggedOutput("rejects", Reject(result.failure.feed, "unreadable", result.failure.cause, ""))
