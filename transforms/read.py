"""Reading feeds and files in a pipeline."""

import logging
import os
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

import apache_beam as beam

from ..core.intake.identity import entries_of, identify
from ..core.intake.options import Document, ReadOptions, Subscription
from ..core.model import Harvest, Reject
from ..core.topics import assign_topics
from .metrics import count
from .sources.documents import read_document
from .sources.http import FetchOptions, fetch_feeds, read_fetched, read_spooled
from .sources.inputs import resolve_inputs

REJECTS = "rejects"
_LOG = logging.getLogger(__name__)


class ReadDocuments(beam.PTransform):
    """From `Document`s to `Harvest`s."""

    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self._options = options

    def expand(self, documents: beam.PCollection) -> beam.PCollection:
        return documents | beam.FlatMap(_read, self._options)


def _read(document: Document, options: ReadOptions) -> Any:
    return [read_spooled(document, options)] if document.fetched else read_document(document, options)


class ReadFromFeeds(beam.PTransform):
    """`Dispatch`es from feeds' URLs, or from any other input of `newsbeam run`.

    Further keywords are those of `ReadOptions`: `timezone`, `language`, `since`, `until`, `columns`, `now`...
    """

    def __init__(
        self,
        inputs: str | Iterable[str | os.PathLike[str] | Subscription],
        fetch: FetchOptions | None = None,
        **reading: Any,
    ) -> None:
        super().__init__()
        given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
        self._inputs = [one if isinstance(one, Subscription) else Subscription(os.fspath(one)) for one in given]
        self._fetch = fetch or FetchOptions()
        self._options = ReadOptions(**{"now": datetime.now(UTC), **reading})
        self._with_rejects = False

    def with_rejects(self) -> "ReadFromFeeds":
        """Gives two outputs, `dispatches` and `rejects`. An input that can't be read is a reject too."""
        self._with_rejects = True
        return self

    def expand(self, begin: beam.pvalue.PBegin) -> Any:
        documents, feeds, failures = resolve_inputs(self._inputs)
        unread = [Harvest(failure.feed, "records", failure=failure) for failure in failures]
        harvests = (
            begin | "Files" >> beam.Create(documents) | ReadDocuments(self._options),
            begin | "Feeds" >> beam.Create([feeds]) | beam.FlatMap(fetch_harvests, self._fetch, self._options),
            begin | "Unread" >> beam.Create(unread),
        ) | beam.Flatten()
        outputs = harvests | beam.FlatMap(split_harvest).with_outputs(REJECTS, main="dispatches")
        return outputs if self._with_rejects else outputs.dispatches


def fetch_harvests(feeds: Any, fetch: FetchOptions, options: ReadOptions) -> Iterator[Any]:
    for outcome in fetch_feeds(feeds, {}, options.now, fetch):
        yield read_fetched(outcome, options)


def split_harvest(harvest: Any) -> Iterator[Any]:
    count("dispatches_read", len(harvest.dispatches))
    count("entries_rejected", len(harvest.rejects))
    yield from assign_topics([dispatch for dispatch, _ in identify(entries_of(harvest))], ())
    for reject in harvest.rejects:
        yield beam.TaggedOutput(REJECTS, reject)
    if harvest.failure:
        count("inputs_failed")
        _LOG.warning("%s: %s", *harvest.failure)
        yield beam.TaggedOutput(REJECTS, Reject(harvest.failure.feed, "unreadable", harvest.failure.cause, ""))
