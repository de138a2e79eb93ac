"""JSON Lines, and whole JSON documents that hold records."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from .entries import Entry
from .fields import columns_by_field
from .limits import MAX_JSON_BRACKETS, refuse_past_size
from .nested import records_in
from .record_files import Record

NOT_UTF8 = ("encoding", "it is not UTF-8: save the file as UTF-8")

# Not strict: raw tabs inside strings do no harm.
_decode = json.JSONDecoder(strict=False).decode


def json_records(lines: Iterable[str], chosen: Mapping[str, str]) -> Iterator[Record | Entry]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())
    opening = list(islice(numbered, 3))
    if _is_one_document([line for _, line in opening]):
        records = records_in(document := parse_json(joined(line for _, line in chain(opening, numbered))), chosen)
        if records == [document] and _is_an_error(document):
            raise InputError(
                f"it is an error message in place of news: {json.dumps(document, ensure_ascii=False)[:200]}"
            )
        yield from (Record(record, f"record {number}") for number, record in enumerate(records, 1))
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
            continue
        # A line may be a whole reply, saved page by page.
        if (
            not isinstance(record, dict)
            or _is_a_record(tuple(record))
            or (inner := records_in(record, chosen)) == [record]
        ):
            yield Record(record, place, line)
        else:
            yield from (Record(one, place) for one in inner)


def _is_an_error(reply: Any) -> bool:
    """What an API answers to a wrong key or to too many requests. It may well have a title."""
    if not isinstance(reply, dict) or columns_by_field(reply, {})["text"]:
        return False
    return bool(reply.get("error") or reply.get("errors") or re.fullmatch(r"error|[45]\d\d", str(reply.get("status"))))


@lru_cache(maxsize=256)
def _is_a_record(names: tuple[str, ...]) -> bool:
    columns = columns_by_field(names, {})
    return bool(columns["title"] or columns["text"]) and "items" not in names


def parse_json(text: str) -> Any:
    if len(text) > MAX_JSON_BRACKETS and text.count("{") + text.count("[") > MAX_JSON_BRACKETS:
        raise InputError(f"its JSON has more objects and lists than the limit of {MAX_JSON_BRACKETS:,}")
    try:
        return _decode(text)
    except RecursionError:
        raise InputError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"it is not valid JSON: {str(error).replace('line 1 column', 'column')}") from None


def is_decoded(text: str) -> bool:
    """False where the text, read with "surrogateescape", had bytes that are not UTF-8."""
    try:
        return text.isascii() or bool(text.encode())
    except UnicodeError:
        return False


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
