"""Fetched messages in a file, so that any worker can read them without reaching Kafka."""

from collections.abc import Iterable, Iterator
from itertools import islice

from .....core.intake.messages import read_messages
from .....core.intake.options import Document, ReadOptions
from .....core.intake.records import result_of
from .....core.model import ReadResult
from ... import files
from ..documents import PART_ROWS


def spool_messages(path: str, messages: Iterable[tuple[str, bytes]]) -> None:
    files.write(path, b"".join(b"%d %b\n%b" % (len(value), place.encode(), value) for place, value in messages))


def read_spooled_messages(document: Document, options: ReadOptions) -> Iterator[ReadResult]:
    rows = read_messages(_messages(document.path), document, options)
    while part := list(islice(rows, PART_ROWS)):
        yield result_of(document.subscription.location, "records", part)


def _messages(path: str) -> Iterator[tuple[str, bytes]]:
    with files.open_file(path) as file:
        while header := file.readline().decode():
            size, _, place = header.rstrip().partition(" ")
            yield place, file.read(int(size))
