"""Reading inputs in a pipeline's worker."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count
from typing import Any

from ....core.intake.options import Document, ReadOptions, Subscription
from ....core.model import ReadResult
from .. import files
from .documents import read_document
from .http import FeedState, FetchOptions, fetch_feeds, read_fetched, read_spooled
from .kafka import is_kafka_url, read_spooled_messages

# Parsers hold Python's lock anyway, and not all of them are safe in threads.
_PARSING = threading.Lock()
_LARGEST_READ_WHOLE = 2 << 20  # bytes; a larger file is passed on in parts
_USUAL_FEED = 50_000
_PACKING = 3


def read_files(
    documents: Sequence[Document], options: ReadOptions, each: Callable[..., Iterable[Any]]
) -> Iterator[ReadResult]:
    """`each` is a `map` that may use other processes."""
    small = {one: None for one in documents if size_of(one) <= _LARGEST_READ_WHOLE}
    yield from chain.from_iterable(each(partial(_read_whole, options), small))
    yield from chain.from_iterable(read_file(one, options) for one in documents if one not in small)


def size_of(document: Document) -> int:
    """About how many bytes of text it holds. A remote file may be of any size."""
    if status := files.local_status(document.path):
        return status.st_size * (_PACKING if document.path.lower().endswith((".gz", ".parquet", ".xlsx")) else 1)
    return _USUAL_FEED if document.fetched else _LARGEST_READ_WHOLE + 1


def _read_whole(options: ReadOptions, document: Document) -> list[ReadResult]:
    return list(read_file(document, options))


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
