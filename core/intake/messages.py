"""Messages from a queue, each one JSON record. No message can spoil another."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import InputError
from ..model import Dispatch, Reject
from .credit import credited
from .entries import Normaliser
from .json_records import parse_json
from .limits import MAX_RAW_CHARACTERS, refuse_past_size
from .markup import clean
from .options import Document, ReadOptions
from .records import RecordReader
from .secrets import without_credentials


def record_in(message: bytes | None) -> Any:
    """Or else a `Reject`."""
    if not message:
        return Reject("", "empty", "the message has no value", "")
    reason = "too_large"
    try:
        refuse_past_size(len(message))
        reason = "malformed"
        return parse_json(message.decode("utf-8-sig"))
    except UnicodeError:
        reason, detail = "encoding", "it is not UTF-8"
    except InputError as error:
        detail = str(error)
    raw = without_credentials(message[: 2 * MAX_RAW_CHARACTERS].decode(errors="replace"))
    return Reject("", reason, detail, clean(raw[:MAX_RAW_CHARACTERS]))


def read_messages(
    messages: Iterable[tuple[str, bytes]], document: Document, options: ReadOptions
) -> Iterator[Dispatch | Reject]:
    """Each message comes with its place in the queue."""
    reader, normaliser = RecordReader(options), Normaliser(document, options, tuple)
    for place, message in messages:
        record = record_in(message)
        if isinstance(record, Reject):
            yield record._replace(feed=document.subscription.location, detail=f"{place}: {record.detail}")
            continue
        entry = credited(reader.entry(record, place))
        try:
            row = normaliser.normalise(entry)
        except InputError as error:
            row = normaliser.reject(entry._replace(place=""), "ambiguous_date", str(error))
        yield row
