"""An input file's bytes and lines, decompressed and within the limits."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from w3lib.encoding import html_encoding

from ....core.errors import InputError
from ....core.intake.limits import MAX_FEED_BYTES, MAX_GZIP_RATIO, refuse_past_size
from ....core.intake.sniff import GZIP_ERRORS, GZIP_MAGIC, UTF_8
from .. import files


def read_start(path: str, size: int = MAX_FEED_BYTES + 1) -> bytes:
    """By default, just enough to tell that a document is past the limit."""
    with opened(path) as (stream, _):
        return stream.read(size)


def read_lines(path: str) -> Iterator[str]:
    """Bytes that are not UTF-8 come as lone surrogates, so that only their own line is refused."""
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
