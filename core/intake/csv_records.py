"""CSV as spreadsheets save it: any usual separator, and perhaps a title above the header."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC
from itertools import chain, islice

from ..errors import InputError
from .dates import DateReader
from .entries import Entry
from .fields import NO_TEXT_ADVICE, check_columns, columns_by_field
from .json_records import NOT_UTF8, is_decoded
from .limits import MAX_FEED_BYTES
from .records import RecordReader

HEADER_LINES = 30

_SEPARATORS = ",;\t|"
_ROWS_CHECKED = 50
_WHOLE_DATE = re.compile(r"\d{5}|\d\D{1,3}\d\d?\D{1,3}\d")
_STRAY_QUOTE = ("malformed", "a quotation mark is not closed, or not doubled")
_RUNAWAY_QUOTE = ("malformed", "a quotation mark is not closed, so its cell swallows the lines after it")
_LONGEST_HEADER = 20_000
_NULLS = frozenset({"NULL", "null", "NaN", "nan", "N/A", "n/a", "#N/A", "NA", "None", "\\N"})


def find_header(lines: Sequence[str], chosen: Mapping[str, str]) -> tuple[int, str, list[str]] | None:
    """The index, separator and names of the line that names the most fields, a title or a text among them."""
    best, most = None, (0, 0)
    for index, line in enumerate(lines):
        for separator in _SEPARATORS:
            names = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True), [])
            columns = columns_by_field(names, chosen)
            score = sum(map(bool, columns.values())), len(names)
            if (columns["title"] or columns["text"]) and score > most:
                best, most = (index, separator, names), score
        if most[0] > 1:
            break
    return best


def csv_entries(lines: Iterable[str], chosen: Mapping[str, str]) -> Iterator[Entry]:
    entries = _entries(lines, chosen)
    opening = list(islice(entries, _ROWS_CHECKED))
    _check_dates(opening)
    problem = None
    for entry in chain(opening, entries):
        # These faults are the whole file's, and may have spoilt other rows unnoticed.
        if entry.fault in (NOT_UTF8, _RUNAWAY_QUOTE):
            problem = problem or f"{entry.place}: {entry.fault[1]}"
        yield entry
    if problem:
        raise InputError(problem)


def _check_dates(entries: Sequence[Entry]) -> None:
    """A whole column in an unknown form, such as a spreadsheet's day numbers, must not pass for undated rows."""
    dated = [(entry.place, str(date)) for entry in entries for date in entry.dates if _WHOLE_DATE.search(str(date))]
    reader = DateReader(UTC, order=lambda: "dmy")
    if len(dated) > 1 and not any(reader.read(date) for _, date in dated):
        raise InputError(f"{dated[0][0]}: {dated[0][1][:40]!r} is not a date: format the column as YYYY-MM-DD HH:MM")


def _entries(lines: Iterable[str], chosen: Mapping[str, str]) -> Iterator[Entry]:
    lines = iter(lines)
    opening = list(islice(lines, HEADER_LINES))
    header = find_header(opening, chosen)
    if header is None:
        first = next((line.strip() for line in opening if line.strip()), "")
        if not is_decoded(first) or "\0" in first:
            raise InputError(NOT_UTF8[1])
        raise InputError(f"no header names a title or a text (it begins {first[:80]!r}): {NO_TEXT_ADVICE}")
    index, separator, names = header
    check_columns(names, chosen)
    # Of two columns with one name, the first counts; the spaces make no difference to the name's meaning.
    keys = [name + " " * names[:position].count(name) for position, name in enumerate(names)]
    reader = RecordReader(chosen)
    for number, written, cells in _rows(chain(opening[index + 1 :], lines), separator, index + 2):
        place, fault = f"line {number}", None
        if cells is None:
            fault = _RUNAWAY_QUOTE if "\n" in written.strip() else _STRAY_QUOTE
        elif cells == names or not any(map(str.strip, cells)):
            continue
        elif not is_decoded(written):
            fault = NOT_UTF8
        elif any(map(str.strip, cells[len(names) :])) or len(cells) == 1 < len(names):
            fault = "malformed", f"the header has {len(names)} cells, and this row {len(cells)}"
        if fault or cells is None:
            yield Entry(raw=written.__str__, place=place, fault=fault)
        else:
            record = {key: cell for key, cell in zip(keys, cells, strict=False) if cell not in _NULLS}
            yield reader.entry(record, place, written)


def _rows(lines: Iterable[str], separator: str, number: int) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's first line number, its text, and its cells unless its quoting is broken."""
    taken: list[str] = []

    def noted() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    csv.field_size_limit(max(csv.field_size_limit(), MAX_FEED_BYTES))
    rows = csv.reader(noted(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            cells: list[str] | None = next(rows)
        except StopIteration:
            return
        except csv.Error:
            # Tab-separated files often quote nothing, and a headline may begin with a quotation.
            cells = taken[0].rstrip("\n").split("\t") if separator == "\t" and len(taken) == 1 else None
        yield number, "".join(taken), cells
        number += len(taken)
        taken.clear()
