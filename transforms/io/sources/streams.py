"""An input file's bytes and lines, decompressed and within the limits."""

import gzip
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from w3lib.encoding import html_encoding, to_unicode

from ....core.errors import InputError
from ....core.intake.json_records import is_decoded
from ....core.intake.limits import MAX_FEED_BYTES, MAX_GZIP_RATIO, refuse_past_size
from ....core.intake.sniff import GZIP_ERRORS, GZIP_MAGIC, UTF_8
from .. import files

_SAMPLE_BYTES = 2**18


def read_start(path: str, size: int = MAX_FEED_BYTES + 1) -> bytes:
    """By default, just enough to tell that a document is past the limit."""
    with opened(path) as (stream, _):
        return stream.read(size)


def read_lines(path: str, all_or_nothing: bool = False) -> Iterator[str]:
    """In UTF-8, UTF-16 or the one other encoding of the whole file.

    Where it mixes UTF-8 with other bytes, the file is refused, or else those bytes come as lone surrogates.
    """
    other = _other_encoding(path) if all_or_nothing else ""
    if other is None:
        raise InputError("only some of its lines are UTF-8: save the whole file in one encoding")
    is_known = all_or_nothing
    for line in _unicode_lines(path):
        if not is_known and not is_decoded(line):
            other, is_known = _other_encoding(path), True
        yield to_unicode(line.encode(errors="surrogateescape"), other) if other else line


def _other_encoding(path: str) -> str | None:
    """Empty for a file in Unicode, and None for a mixed one. A few lines of another encoding pass for UTF-8."""
    counts, sample = Counter[bool](), bytearray()
    for line in _unicode_lines(path):
        if not line.isascii():
            counts[is_utf_8 := is_decoded(line)] += 1
            sample += line.encode(errors="surrogateescape") if not is_utf_8 and len(sample) < _SAMPLE_BYTES else b""
    if not sample or counts[True] > counts[False] / 10:
        return None if sample else ""
    return html_encoding(None, bytes(sample).replace(b"<", b" "))  # an article's HTML does not speak for the file


def _unicode_lines(path: str) -> Iterator[str]:
    """Bytes that are not UTF-8 come as lone surrogates."""
    encoding = html_encoding(UTF_8, read_start(path, 4))
    with opened(path) as (stream, file), io.TextIOWrapper(stream, encoding, "surrogateescape") as text:
        size, next_check = 0, MAX_FEED_BYTES
        while line := text.readline(MAX_FEED_BYTES + 1):
            size += len(line)
            if size > next_check:
                refuse_past_size(len(line), "one of its lines")
                if size > MAX_GZIP_RATIO * file.tell():
                    raise InputError(f"it unpacks to more than the limit of {MAX_GZIP_RATIO} times its size")
                next_check = size + 2**20
            yield line.removeprefix("\ufeff")


@contextmanager
def opened(path: str) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The decompressed bytes, and the file under them. Any fault in reading becomes an InputError."""
    try:
        with files.open_file(path) as file:
            is_gzip = file.read(2) == GZIP_MAGIC
            file.seek(0)
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb")) if is_gzip else file, file
    except GZIP_ERRORS as error:
        raise InputError(f"its gzip data is damaged: {error}") from None
    except (OSError, UnicodeError) as error:
        raise InputError(f"it cannot be read: {getattr(error, 'strerror', None) or error}") from None
