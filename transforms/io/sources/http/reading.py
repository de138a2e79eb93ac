"""From a fetched body to its dispatches, with any full articles in place of their teasers."""

from collections.abc import Mapping

from .....core.errors import InputError
from .....core.intake.options import Document, ReadOptions
from .....core.model import Failure, ReadResult
from .outcomes import Outcome
from .spool import body_of, texts_beside


def read_fetched(outcome: Outcome, options: ReadOptions) -> ReadResult:
    if outcome.document is None:
        return ReadResult(outcome.name, "feed", failure=outcome.failure)
    return _read(outcome.document, outcome.body, outcome.texts, options)


def read_spooled(document: Document, options: ReadOptions) -> ReadResult:
    return _read(document, body_of(document.path), texts_beside(document.path), options)


def _read(document: Document, body: bytes, texts: Mapping[str, str], options: ReadOptions) -> ReadResult:
    from .....core.intake.feeds import read_feed

    name = document.subscription.location
    try:
        result = read_feed(body, document, options)
    except InputError as error:
        return ReadResult(name, "feed", failure=Failure(name, str(error)))
    dispatches = [
        dispatch._replace(text=text, text_origin="page") if (text := texts.get(dispatch.url or "")) else dispatch
        for dispatch in result.dispatches
    ]
    return result._replace(dispatches=dispatches)
