"""Reads one file or fetched body, whatever its format."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from w3lib.encoding import html_to_unicode

from ....core.errors import InputError
from ....core.intake.articles import article_entry
from ....core.intake.csv_records import HEADER_LINES, csv_records, find_header
from ....core.intake.entries import Entry, Normaliser, is_in_span
from ....core.intake.feeds import read_feed
from ....core.intake.json_records import joined, json_records
from ....core.intake.markup import one_line
from ....core.intake.options import Document, ReadOptions
from ....core.intake.record_files import record_entries
from ....core.intake.records import result_of
from ....core.intake.secrets import feed_name, without_credentials
from ....core.intake.sniff import HEAD_BYTES, PARQUET_MAGIC, UTF_8, sniff
from ....core.model import Dispatch, Failure, ReadResult, Reject
from .parquet_records import archived_dispatches, is_archive, parquet_records
from .streams import read_lines, read_start
from .workbooks import ZIP_MAGIC, workbook_records

PART_ROWS = 4096
TABLE_SUFFIXES = ("csv", "tsv", "xlsx")
JSON_SUFFIXES = ("json", "jsonl", "ndjson")
FEED_SUFFIXES = ("xml", "rss", "atom", "rdf")


def read_document(document: Document, options: ReadOptions) -> Iterator[ReadResult]:
    """Bad input never raises: what could be read comes first, then a ReadResult with the failure."""
    feed = one_line(feed_name(document.subscription.location))
    document = document._replace(subscription=document.subscription._replace(location=feed))
    try:
        yield from _results(document, options)
    except InputError as error:
        kind: Literal["feed", "records"] = "feed" if document.fetched else "records"
        yield ReadResult(feed, kind, failure=Failure(feed, one_line(without_credentials(str(error)))))


def suffix_of(path: str) -> str:
    _, dot, suffix = path.rpartition("/")[2].lower().removesuffix(".gz").rpartition(".")
    return suffix if dot else ""


def _results(document: Document, options: ReadOptions) -> Iterator[ReadResult]:
    path, feed = document.path, document.subscription.location
    head = read_start(path, HEAD_BYTES)
    kind = "text" if head.startswith(ZIP_MAGIC) else sniff(head)
    # A JSON Feed may state its version last.
    if kind == "records" and (document.fetched or (suffix_of(path) == "json" and b'"items"' in head)):
        kind = sniff(read_start(path))
    if kind == "feed":
        yield read_feed(read_start(path), document, options)
    elif kind == "page" and b"<sitemapindex" in head:
        raise InputError("it is an index of sitemaps: name the news sitemap that it lists")
    elif kind == "page":
        raise InputError("it is a web page or other markup, not a feed")
    elif not head.strip():
        # A scheduled export of records may well have none.
        if document.fetched or suffix_of(path) not in (*TABLE_SUFFIXES, *JSON_SUFFIXES):
            raise InputError("it is empty")
    elif document.fetched or (suffix_of(path) in FEED_SUFFIXES and kind != "records"):
        raise InputError("it is not an RSS, Atom or JSON feed")
    elif head.startswith(PARQUET_MAGIC) and is_archive(path):
        rows = (row for row in archived_dispatches(path) if is_in_span(row, options))
        yield from _in_parts(feed, "archive", rows)
    else:
        entries = _entry_reader(path, head, kind == "records", options)
        yield from _in_parts(feed, "records", Normaliser(document, options, entries).rows())


def _entry_reader(path: str, head: bytes, is_structured: bool, options: ReadOptions) -> Callable[[], Iterable[Entry]]:
    suffix, chosen = suffix_of(path), options.columns
    if head.startswith(PARQUET_MAGIC):
        return lambda: record_entries(parquet_records(path, options), options)
    if head.startswith(ZIP_MAGIC):
        return lambda: record_entries(workbook_records(path, chosen), options)
    _, text = html_to_unicode(UTF_8, head)
    if suffix == "parquet":
        raise InputError("it is not a Parquet file")
    if re.match(r"%PDF|\ufffd\ufffd\x11|BZh\d|\(\ufffd/\ufffd|\ufffd7zXZ", text) or text.count("\0") > 8:
        raise InputError("it is not text: save a spreadsheet as CSV or .xlsx, and compress with gzip only")
    if is_structured or suffix in JSON_SUFFIXES:
        return lambda: record_entries(json_records(read_lines(path), chosen), options)
    header = find_header(text.splitlines()[:HEADER_LINES], chosen)
    if suffix in TABLE_SUFFIXES or (header and header[0] < 4 and header[2][1:] and _is_terse(header[2])):
        return lambda: record_entries(csv_records(read_lines(path, all_or_nothing=True), chosen), options)
    return lambda: [article_entry(joined(read_lines(path)))]


def _is_terse(names: list[str]) -> bool:
    """Tells a header from a line of prose that happens to list "title" or "text" between commas."""
    return all(len(name.split()) <= 3 for name in names)


def _in_parts(
    feed: str, kind: Literal["records", "archive"], rows: Iterable[Dispatch | Reject]
) -> Iterator[ReadResult]:
    part: list[Dispatch | Reject] = []
    first_reject, has_dispatches = None, False
    try:
        for row in rows:
            if isinstance(row, Dispatch):
                has_dispatches = True
            else:
                first_reject = first_reject or row
            part.append(row)
            if len(part) == PART_ROWS:
                yield result_of(feed, kind, part)
                part = []
        if first_reject and not has_dispatches:
            raise InputError(f"none of its records could be read; {first_reject.detail}")
    except InputError:
        if part:
            yield result_of(feed, kind, part)
        raise
    if part:
        yield result_of(feed, kind, part)
