"""Reading feeds and files in a pipeline."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PBegin, PCollection, TaggedOutput

from ..core.durations import parse_duration
from ..core.errors import UsageError
from ..core.intake.dates import parse_instant
from ..core.intake.identity import entries_of, identify
from ..core.intake.options import Document, ReadOptions, Subscription
from ..core.model import Dispatch, ReadResult, Reject
from ..core.settings import check_timezone
from ..core.topics import assign_topics
from .io import files
from .io.sources.documents import read_document
from .io.sources.http import FetchOptions, fetch_feeds, read_fetched, read_spooled
from .io.sources.inputs import resolve_inputs
from .parts.metrics import count
from .parts.outputs import WithSideOutputs, typed
from .parts.steps import bulk_flat_map
from .streaming.polling import PollFeeds

_LOG = logging.getLogger(__name__)


class ReadDocuments(beam.PTransform[Any, Any]):
    """From `Document`s to `ReadResult`s."""

    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self._options = options

    def expand(self, documents: PCollection[Any]) -> Any:
        return documents | bulk_flat_map(_read, self._options)


def _read(document: Document, options: ReadOptions) -> Any:
    if document.fetched:
        return [read_spooled(document, options)]
    status = files.local_status(document.path)
    modified = status.st_mtime if status else 0
    return (result._replace(modified=modified) for result in read_document(document, options))


class ReadFromFeeds(WithSideOutputs):
    """`dispatches` and `rejects` from feeds' URLs, or from any other input of `newsbeam run`.

    With `every`, it polls without end. Further keywords are those of `ReadOptions`, such as `timezone` and `language`.
    """

    def __init__(
        self,
        inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Subscription],
        *,
        every: str | None = None,
        fetch: FetchOptions | None = None,
        **reading: Any,
    ) -> None:
        super().__init__()
        given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
        self._inputs = [one if isinstance(one, Subscription) else Subscription(os.fspath(one)) for one in given]
        self._every = None if every is None else parse_duration(every)
        if every is not None and not self._every:
            raise UsageError("every must be more than 0s")
        self._fetch = fetch or FetchOptions()
        zone = check_timezone(reading.get("timezone", "UTC"))
        times = {name: parse_instant(reading[name], zone) for name in ("now", "since", "until") if reading.get(name)}
        self._options = ReadOptions(**{**reading, "now": datetime.now(UTC), **times})

    def expand_all(self, begin: PBegin) -> dict[str, Any]:
        if self._every:
            results = begin | PollFeeds(self._inputs, self._every, self._fetch, self._options)
        else:
            documents, feeds, failures = resolve_inputs(self._inputs)
            unread = [ReadResult(failure.feed, "records", failure=failure) for failure in failures]
            results = (
                begin | "Files" >> beam.Create(documents) | ReadDocuments(self._options),
                begin | "Feeds" >> beam.Create([feeds]) | bulk_flat_map(_fetch, self._fetch, self._options),
                begin | "Unread" >> beam.Create(unread),
            ) | beam.Flatten()
        outputs = results | beam.FlatMap(_split).with_outputs("rejects", main="dispatches")
        return {"dispatches": typed(outputs.dispatches, Dispatch), "rejects": typed(outputs.rejects, Reject)}


def _fetch(feeds: Sequence[Any], fetch: FetchOptions, options: ReadOptions) -> Iterator[Any]:
    return (read_fetched(outcome, options) for outcome in fetch_feeds(feeds, {}, options.now, fetch))


def _split(result: ReadResult) -> Iterator[Any]:
    count("entries_read", len(result.dispatches) + len(result.rejects))
    count("entries_rejected", len(result.rejects))
    yield from assign_topics([dispatch for dispatch, _ in identify(entries_of(result))], ())
    yield from (TaggedOutput("rejects", reject) for reject in result.rejects)
    if result.failure:
        count("inputs_failed")
        _LOG.warning("%s: %s", *result.failure)
        yield TaggedOutput("rejects", Reject(result.failure.feed, "unreadable", result.failure.cause, ""))
