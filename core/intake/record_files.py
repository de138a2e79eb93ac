"""A file's records as entries. A file that would be misread as a whole is refused before any of it is taken."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, date
from itertools import chain, islice
from typing import Any, NamedTuple

from ..errors import InputError
from .credit import credited
from .dates import DateReader
from .entries import Entry
from .fields import check_columns, simplified
from .limits import MAX_RECORD_FIELDS
from .markup import is_placeholder
from .nested import flattened, text_of
from .options import ReadOptions
from .records import RecordLayout, RecordReader

_RECORDS_CHECKED = 1000
_DATES_CHECKED = 50
_SHORTEST_PROSE = 80
_SENTENCE = re.compile(r"[^\W\d]{2} \w+ \w+[.!?…]|[。！？]")
_WHOLE_DATE = re.compile(r"\d{4}\D\d\d?\D\d\d?|\d\d?\W+\w+\W+\d{4}")
_NUMBERED_DATE = re.compile(r"20\d{6}T\d{4,6}Z?|1\d{9}(?:\d{3})?(?:\.\d+)?")  # compact, or Unix time since 2001
_COUNTER = re.compile("id$|number|count|size|bytes", re.IGNORECASE)
_NO_DATE = re.compile(r"[0\W TZ]*|NaT")
_DATES = DateReader(UTC, order=lambda: "dmy")


class Record(NamedTuple):
    fields: Any  # a dict, unless the file is at fault
    place: str
    written: str | None = None


def record_entries(records: Iterable[Record | Entry], options: ReadOptions) -> Iterator[Entry]:
    """An `Entry` among the records is one that the file's reader has rejected already."""
    reader, records = RecordReader(options), iter(records)
    opening: list[Record | Entry] = []
    try:
        opening.extend(islice(records, _RECORDS_CHECKED))
    except InputError as error:
        records = _raising(error)  # what came before the damage is still read
    named = (one for one in opening if isinstance(one, Record) and isinstance(one.fields, dict))
    _check([one for one in named if len(one.fields) <= MAX_RECORD_FIELDS], reader, options)
    for record in chain(opening, records):
        yield record if isinstance(record, Entry) else credited(reader.entry(*record))


def _raising(error: InputError) -> Iterator[Entry]:
    yield from ()
    raise error


def _check(records: Sequence[Record], reader: RecordReader, options: ReadOptions) -> None:
    def laid_out() -> Iterator[tuple[dict[Any, Any], RecordLayout]]:
        return (reader.laid_out(record.fields) for record in records)

    if options.columns and records:
        check_columns(list({str(name): None for flat, _ in laid_out() for name in flat}), options.columns)
    used = {
        name for _, layout in islice(laid_out(), _DATES_CHECKED) for names in layout.columns.values() for name in names
    }
    known = {*map(simplified, (*used, *options.keep))}

    def other_column(holds: Callable[[str, Any], object]) -> str | None:
        """One that is not read, and in which most records hold such a value."""
        rows = [flattened(record.fields) for record in records[:_DATES_CHECKED]]
        found = Counter(
            name for row in rows for name in row if simplified(name) not in known and holds(str(name), row[name])
        )
        return next((str(name) for name, count in found.most_common(1) if count > len(rows) / 2), None)

    has_text = any(flat[name] for flat, layout in laid_out() for name in layout.columns["text"])
    if not has_text and (name := other_column(_is_prose)):
        raise InputError(f"its text seems to be in {name!r}: {_advice('text', name)}")
    entries = [reader.entry(*record) for record in records[:_DATES_CHECKED]]
    dated = [entry for entry in entries if any(map(_is_given, entry.dates))]
    unread = [entry for entry in dated if not any(_DATES.read(one, entry.language) for one in entry.dates)]
    if len(unread) > len(dated) / 2:
        value = str(next(filter(None, unread[0].dates)))[:40]
        raise InputError(f"{unread[0].place}: {value!r} is not a date: format the column as YYYY-MM-DD HH:MM")
    has_dates = any(_is_given(flat[name]) for flat, layout in laid_out() for name in layout.dates)
    if not has_dates and (name := other_column(_is_date)):
        raise InputError(f"its dates seem to be in {name!r}: {_advice('published', name)}")
    if not has_dates and records and {"year", "month", "day"} <= {*map(simplified, records[0].fields)} - known:
        raise InputError("its dates are in three columns: join them as YYYY-MM-DD, or else --keep year")


def _advice(field: str, column: str) -> str:
    name = f'"{column}"' if " " in column else column
    return f"give --column {field}={name}, or else --keep {name}"


def _is_prose(_: str, value: Any) -> object:
    text = text_of(value)
    return len(text.encode(errors="replace")) >= _SHORTEST_PROSE and _SENTENCE.search(text[:2000])


def _is_given(value: Any) -> bool:
    """Of a date. Software writes zeros or "null" where it has none."""
    return not _NO_DATE.fullmatch(text := text_of(value)) and not is_placeholder(text)


def _is_date(name: str, value: Any) -> object:
    text = str(value)[:40] if isinstance(value, str | int | float) else ""
    is_numbered = _NUMBERED_DATE.fullmatch(text) and not _COUNTER.search(name)
    return isinstance(value, date) or is_numbered or (_WHOLE_DATE.search(text) and _DATES.read(value))
