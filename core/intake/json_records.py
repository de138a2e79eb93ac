"""JSON Lines, and whole JSON documents that hold records."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from .entries import Entry
from .fields import check_columns
from .limits import refuse_past_size
from .records import RecordReader

NOT_UTF8 = ("encoding", "it is not UTF-8: save the file as UTF-8")

# Not strict: raw tabs inside strings do no harm.
_decode = json.JSONDecoder(strict=False).decode
_RECORDS_CHECKED = 1000
_WRAPPERS = ("articles", "items", "records", "results", "data", "entries", "dispatches")


def json_entries(lines: Iterable[str], chosen: Mapping[str, str]) -> Iterator[Entry]:
    reader = RecordReader(chosen)
    entries = _entries(lines, reader)
    if chosen:
        # There is no header, so the first records stand for one: a misspelt --column must not pass unnoticed.
        opening = list(islice(entries, _RECORDS_CHECKED))
        if names := reader.names_met():
            check_columns(names, chosen)
        yield from opening
    yield from entries


def _entries(lines: Iterable[str], reader: RecordReader) -> Iterator[Entry]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())
    opening = list(islice(numbered, 3))
    if _is_one_document([line for _, line in opening]):
        yield from _document_entries(joined(line for _, line in chain(opening, numbered)), reader)
        return
    for number, line in chain(opening, numbered):
        place = f"line {number}"
        line = line.strip("\n\x1e ,")
        if not is_decoded(line):
            yield Entry(raw=line.__str__, place=place, fault=NOT_UTF8)
            continue
        try:
            record = parse_json(line)
        except InputError as error:
            yield Entry(raw=line.__str__, place=place, fault=("malformed", str(error)))
        else:
            yield reader.entry(record, place, line)


def parse_json(text: str) -> Any:
    try:
        return _decode(text)
    except RecursionError:
        raise InputError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"it is not valid JSON: {str(error).replace('line 1 column', 'column')}") from None


def is_decoded(text: str) -> bool:
    """False where the text, read with "surrogateescape", had bytes that are not UTF-8."""
    return text.isascii() or len(text.encode(errors="ignore")) == len(text.encode(errors="surrogatepass"))


def joined(lines: Iterable[str]) -> str:
    kept, size = [], 0
    for line in lines:
        refuse_past_size(size := size + len(line))
        kept.append(line)
    if not is_decoded(text := "".join(kept)):
        raise InputError(NOT_UTF8[1])
    return text


def _is_one_document(opening: list[str]) -> bool:
    if len(opening) < 2:
        return bool(opening)
    first = opening[0].strip()
    has_record_a_line = any(line.startswith("{") and line.rstrip().endswith("}") for line in opening)
    return first in ("[", "{") or first.endswith("[") or (first.startswith(("[", "{")) and not has_record_a_line)


def _document_entries(text: str, reader: RecordReader) -> Iterator[Entry]:
    records = parse_json(text)
    if isinstance(records, dict):
        lists = (records.get(name) for name in _WRAPPERS if not reader.entry(records, "").text)
        records = next((found for found in lists if isinstance(found, list)), [records])
    for number, record in enumerate(records if isinstance(records, list) else [records], 1):
        yield reader.entry(record, f"record {number}")
