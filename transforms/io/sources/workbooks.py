"""Excel's .xlsx workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import chain, islice
from typing import Any
from xml.parsers import expat

from ....core.errors import InputError
from ....core.intake.csv_records import HEADER_LINES, best_header, record_of
from ....core.intake.fields import NO_TEXT_ADVICE, columns_by_field
from ....core.intake.limits import (
    MAX_WORKBOOK_BYTES,
    MAX_WORKBOOK_CELLS,
    MAX_WORKBOOK_ELEMENTS,
    MAX_WORKBOOK_ROWS,
    MAX_WORKBOOK_SHEETS,
    MAX_XML_DEPTH,
    refuse_past_size,
)
from ....core.intake.record_files import Record
from .streams import read_start

ZIP_MAGIC = b"PK\x03\x04"

_MOST_COLUMNS = 256
_LONGEST_NAME = 200


def workbook_records(path: str, chosen: Mapping[str, str]) -> Iterator[Record]:
    """The rows of every visible sheet that has a header."""
    import openpyxl

    data = read_start(path)
    refuse_past_size(len(data))
    try:
        _refuse_past_limits(zipfile.ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(book.sheetnames) > MAX_WORKBOOK_SHEETS:
            raise InputError(f"it has more sheets than the limit of {MAX_WORKBOOK_SHEETS}")
        allowance = _Allowance()
        tables = [
            table for sheet in sheets if (table := _table(allowance.rows(sheet), sheet.title, chosen, len(sheets) == 1))
        ]
        if not tables:
            raise InputError(f"no sheet has a header that names a title or a text: {NO_TEXT_ADVICE}")
        yield from chain.from_iterable(tables)
    except InputError:
        raise
    except Exception:  # the library fails in many ways on a damaged file
        raise InputError("it is not a readable .xlsx workbook: save a spreadsheet as CSV or .xlsx") from None


def _table(
    rows: Iterator[tuple[int, list[Any]]], title: str, chosen: Mapping[str, str], is_only: bool
) -> Iterator[Record] | None:
    opening = list(islice(rows, HEADER_LINES))
    header = best_header(([[str(cell)[:_LONGEST_NAME] for cell in cells]] for _, cells in opening), chosen)
    # On a sheet of notes, a lone "Title" or "Summary" is no header.
    if not header or not (is_only or sum(map(bool, columns_by_field(header[2], chosen).values())) > 1):
        return None
    index, _, names = header
    body = (row for row in chain(opening[index + 1 :], rows) if row[1] != names)
    return (Record(record_of(names, cells), f"{title}, row {number}") for number, cells in body)


class _Allowance:
    """Empty rows and cells take no room in the file, and neither does a text that many cells share."""

    def __init__(self) -> None:
        self._rows = self._cells = self._characters = 0

    def rows(self, sheet: Any) -> Iterator[tuple[int, list[Any]]]:
        """Those that are not empty, with their numbers."""
        sheet.reset_dimensions()  # some programs state them wrongly
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = row[:_MOST_COLUMNS]
            self._rows, self._cells = self._rows + 1, self._cells + len(row)
            self._characters += sum(len(cell) for cell in cells if isinstance(cell, str))
            self._check()
            if any(str(cell).strip() for cell in cells if cell is not None):
                yield number, list(map(_value, cells))

    def _check(self) -> None:
        if self._rows > MAX_WORKBOOK_ROWS or self._cells > MAX_WORKBOOK_CELLS or self._characters > MAX_WORKBOOK_BYTES:
            limits = f"{MAX_WORKBOOK_ROWS:,} rows, {MAX_WORKBOOK_CELLS:,} cells and {MAX_WORKBOOK_BYTES // 2**20} MB"
            raise InputError(f"it holds more than the limits of {limits} of text: save it as CSV")


def _value(cell: Any) -> Any:
    from openpyxl.utils.escape import unescape

    if isinstance(cell, datetime):
        cell = (cell + timedelta(seconds=0.5)).replace(microsecond=0)  # it is stored as a fraction of a day
        return cell.date() if cell.time() == time() else cell
    return unescape(cell) if isinstance(cell, str) else "" if cell is None else cell


def _refuse_past_limits(archive: zipfile.ZipFile) -> None:
    """The library builds whole elements in memory, so their number and depth are looked at first."""
    if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
        raise InputError(f"it unpacks to more than the limit of {MAX_WORKBOOK_BYTES // 2**20} MB")
    depth = elements = 0

    def start(*_: object) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > MAX_XML_DEPTH:
            raise InputError(f"its elements are nested deeper than the limit of {MAX_XML_DEPTH}")
        if elements > MAX_WORKBOOK_ELEMENTS:
            raise InputError(f"it has more elements than the limit of {MAX_WORKBOOK_ELEMENTS:,}: save it as CSV")

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse_doctype(*_: object) -> None:
        raise InputError("it declares a DOCTYPE, as no workbook does")

    for part in archive.infolist():
        parser, depth = expat.ParserCreate(), 0
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.StartDoctypeDeclHandler = refuse_doctype
        with suppress(expat.ExpatError):  # a picture
            parser.Parse(archive.read(part), True)
