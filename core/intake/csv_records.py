"""CSV as spreadsheets save it: any usual separator, and perhaps a title above the header."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from .entries import Entry
from .fields import NO_TEXT_ADVICE, check_columns, columns_by_field
from .limits import MAX_FEED_BYTES
from .record_files import Record

HEADER_LINES = 30

_SEPARATORS = ",;\t|"
_STRAY_QUOTE = ("malformed", "a quotation mark is not closed, or not doubled")
_RUNAWAY_QUOTE = ("malformed", "a quotation mark is not closed, so its cell swallows the lines after it")
_LONGEST_HEADER = 20_000
_NULLS = frozenset({"NULL", "null", "NaN", "nan", "N/A", "n/a", "#N/A", "NA", "None", "\\N"})
_NULLS |= {"#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NULL!", "#NUM!"}  # formulas that failed


def find_header(lines: Sequence[str], chosen: Mapping[str, str]) -> tuple[int, str, list[str]] | None:
    """The header's index, separator and names."""
    readings = (
        [next(csv.reader([line[:_LONGEST_HEADER]], delimiter=one, skipinitialspace=True), []) for one in _SEPARATORS]
        for line in lines
    )
    found = best_header(readings, chosen)
    return (found[0], _SEPARATORS[found[1]], found[2]) if found else None


def best_header(rows: Iterable[Sequence[list[str]]], chosen: Mapping[str, str]) -> tuple[int, int, list[str]] | None:
    """Of rows that can each be read in several ways, the row and the way that name the most fields, and the names."""
    best, most = None, (0, 0)
    for index, readings in enumerate(rows):
        for way, names in enumerate(readings):
            columns = columns_by_field(names, chosen)
            score = sum(map(bool, columns.values())), len(names)
            if (columns["title"] or columns["text"]) and score > most:
                best, most = (index, way, names), score
        if most[0] > 1:
            break
    return best


def record_of(names: Sequence[str], cells: Sequence[Any]) -> dict[str, Any]:
    """Of two columns with one name, the first counts."""
    pairs = zip(_distinct(tuple(names)), cells, strict=False)
    return {name: None if cell in _NULLS else cell for name, cell in pairs}


@lru_cache(maxsize=16)
def _distinct(names: tuple[str, ...]) -> list[str]:
    """The spaces make no difference to a name's meaning."""
    return [name + " " * names[:position].count(name) for position, name in enumerate(names)]


def csv_records(lines: Iterable[str], chosen: Mapping[str, str]) -> Iterator[Record | Entry]:
    lines = iter(lines)
    opening = list(islice(lines, HEADER_LINES))
    header = find_header(opening, chosen)
    if header is None:
        first = next((line.strip() for line in opening if line.strip()), "")
        raise InputError(f"no header names a title or a text (it begins {first[:80]!r}): {NO_TEXT_ADVICE}")
    index, separator, names = header
    check_columns(names, chosen)
    problem = None
    for number, written, cells in _rows(chain(opening[index + 1 :], lines), separator, index + 2):
        place, fault = f"line {number}", None
        if cells is None:
            fault = _RUNAWAY_QUOTE if "\n" in written.strip() else _STRAY_QUOTE
        elif cells == names or not any(map(str.strip, cells)):
            continue
        elif any(map(str.strip, cells[len(names) :])) or len(cells) == 1 < len(names):
            fault = "malformed", f"the header has {len(names)} cells, and this row {len(cells)}"
        if fault or cells is None:
            yield Entry(raw=written.__str__, place=place, fault=fault)
        else:
            yield Record(record_of(names, cells), place, written)
        if fault == _RUNAWAY_QUOTE:  # it may have spoilt other rows unnoticed
            problem = problem or f"{place}: {_RUNAWAY_QUOTE[1]}"
    if problem:
        raise InputError(problem)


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
