"""Reading inputs in a pipeline's worker."""

import threading
from collections.abc import Iterator, Sequence
from itertools import count

from ....core.intake.options import Document, ReadOptions, Subscription
from ....core.model import ReadResult
from .. import files
from .documents import read_document
from .http import FeedState, FetchOptions, fetch_feeds, read_fetched, read_spooled
from .kafka import is_kafka_url, read_spooled_messages

# Parsers hold Python's lock anyway, and not all of them are safe in threads.
_PARSING = threading.Lock()


def read_file(document: Document, options: ReadOptions) -> Iterator[ReadResult]:
    """A file, or a fetched body or messages in a store's spool."""
    status = files.local_status(document.path)
    results = _results(document, options)
    for part in count():
        with _PARSING:
            result = next(results, None)
        if result is None:
            return
        yield result._replace(modified=status.st_mtime if status else 0, part=part)


def _results(document: Document, options: ReadOptions) -> Iterator[ReadResult]:
    if document.fetched:
        yield read_spooled(document, options)
    elif is_kafka_url(document.subscription.location):
        yield from read_spooled_messages(document, options)
    else:
        yield from read_document(document, options)


def read_feeds(
    feeds: Sequence[Subscription], states: dict[str, FeedState], fetch: FetchOptions, options: ReadOptions
) -> Iterator[ReadResult]:
    """What changed since `states`, which it replaces with those of this poll."""
    before = dict(states)
    states.clear()
    for outcome in fetch_feeds(feeds, before, options.now, fetch):
        state = outcome.state
        if outcome.document or outcome.failure:
            result = read_fetched(outcome, options)
            if outcome.document and result.failure:
                state = state.unparsed(result.failure.cause, before.get(outcome.name, FeedState()), options.now)
            yield result
        states[outcome.name] = state
