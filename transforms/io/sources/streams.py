"""An input file's bytes and lines, decompressed and within the limits."""

import gzip
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import filterfalse, islice
from typing import IO, cast

from w3lib.encoding import html_encoding, to_unicode

from ....core.errors import InputError
from ....core.intake.json_records import is_decoded
from ....core.intake.limits import MAX_FEED_BYTES, MAX_GZIP_RATIO, refuse_past_size
from ....core.intake.sniff import GZIP_ERRORS, GZIP_MAGIC, UTF_8
from .. import files

_SAMPLE_BYTES = 2**18
_LETTERS = re.compile(rb"[\xa4-\xff]")  # past the punctuation and the pound sign


def read_start(path: str, size: int = MAX_FEED_BYTES + 1) -> bytes:
    """By default, just enough to tell that a document is past the limit."""
    with opened(path) as (stream, _):
        return stream.read(size)


def read_lines(path: str, all_or_nothing: bool = False) -> Iterator[str]:
    """In UTF-8, UTF-16 or the one other encoding of the whole file.

    A file that mixes UTF-8 with other bytes is refused, or else those bytes come as lone surrogates.
    """
    taken = 0
    with suppress(UnicodeDecodeError):
        if all_or_nothing:
            deque(_pieces(path, "strict", by_line=False), maxlen=0)
        for line in _pieces(path, "strict"):
            yield line
            taken += 1
        return
    other = _other_encoding(path)
    if all_or_nothing and not other:
        raise InputError("only some of its lines are UTF-8: save the whole file in one encoding")
    for line in islice(_pieces(path, "surrogateescape"), taken, None):
        yield to_unicode(line.encode(errors="surrogateescape"), other) if other else line


def _other_encoding(path: str) -> str | None:
    """None for a mixed file. A few lines of any encoding pass for UTF-8."""
    counts, sample = Counter[bool](), bytearray()
    for line in filterfalse(str.isascii, _pieces(path, "surrogateescape")):
        counts[is_utf_8 := is_decoded(line)] += 1
        if not is_utf_8 and len(sample) < _SAMPLE_BYTES:
            sample += line.encode(errors="surrogateescape")
    if counts[True] > counts[False] / 10:
        return None
    # A few names and prices in English would pass for Polish, unless the detector is told to expect Western text.
    is_sparse = len(_LETTERS.findall(sample)) < len(sample) / 100
    text = bytes(sample).replace(b"<", b" ")  # an article's HTML does not speak for the file
    return html_encoding(None, text, url="https://example.uk/" if is_sparse else None)


def _pieces(path: str, errors: str, by_line: bool = True) -> Iterator[str]:
    encoding = html_encoding(UTF_8, read_start(path, 4))
    errors = errors if encoding == "utf-8" else "replace"  # a byte order mark leaves no doubt
    with opened(path) as (stream, file), io.TextIOWrapper(stream, encoding, errors) as text:
        size, next_check = 0, MAX_FEED_BYTES
        while piece := text.readline(MAX_FEED_BYTES + 1) if by_line else text.read(_SAMPLE_BYTES):
            size += len(piece)
            if size > next_check:
                refuse_past_size(len(piece), "one of its lines")
                if size > MAX_GZIP_RATIO * file.tell():
                    raise InputError(f"it unpacks to more than the limit of {MAX_GZIP_RATIO} times its size")
                next_check = size + 2**20
            yield piece.removeprefix("\ufeff")  # files that were joined keep their marks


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
    except (OSError, UnicodeEncodeError) as error:
        raise InputError(f"it cannot be read: {getattr(error, 'strerror', None) or error}") from None
