"""Print a store's latest stories, the most widely covered first, or write them as a static site."""

import argparse
import os
import shutil
import sys
from datetime import date, timedelta
from pathlib import Path, PurePosixPath

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ...core.windows import ALL_TIME
from ...transforms import files
from ...transforms.store.layout import Store
from ...transforms.store.stale import stale_windows
from ..digest import FORMATS, refresh_site, render_edition
from ..digest.editions import Selection, read_edition
from ..options import checked_language
from ..terminal import say

_FORMAT_BY_SUFFIX = {".md": "markdown", ".html": "html", ".htm": "html", ".atom": "atom", ".xml": "atom"}
_WIDEST = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("store", metavar="STORE")
    span = parser.add_mutually_exclusive_group()
    span.add_argument("--last", default="24h", metavar="SPAN", help="the time up to the newest dispatch (default: 24h)")
    span.add_argument("--date", metavar="DAY", help="one day in the store's time zone, such as 2026-03-14")
    parser.add_argument("--match", metavar="PHRASE,...", help="only stories that mention one; -PHRASE excludes")
    parser.add_argument(
        "--language", metavar="CODE", help="the reader's, for events told in several (default: the span's commonest)"
    )
    parser.add_argument("--top", type=int, metavar="N", help="only the first N stories")
    parser.add_argument("--format", choices=FORMATS, help="default: by the ending of --output, else text")
    parser.add_argument(
        "--output",
        metavar="PATH",
        help="default: standard output. For html, a folder gets the whole site and a .html file one page",
    )


def main(arguments: argparse.Namespace) -> int:
    selection, output = _selection(arguments), arguments.output
    store = Store.open(arguments.store)
    if stale_windows(store):
        say(f"newsbeam: some summaries are stale. `newsbeam run --output {arguments.store}` brings them up to date")
    implied = _FORMAT_BY_SUFFIX.get(PurePosixPath(output or "").suffix.lower(), "text")
    format = arguments.format or implied
    if not output or output == "-":
        width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None
        # Always UTF-8: the pages declare it, and a scheduler's locale often can't spell the news.
        sys.stdout.buffer.write(render_edition(read_edition(store, selection), format, width).encode())
        sys.stdout.flush()
    elif Path(output).is_char_device() or Path(output).is_fifo():
        raise UsageError(f"{output} is not a file: leave out --output to print the digest")
    elif format == "html" and implied != "html":
        refresh_site(store, output, selection)
        say(f"Wrote the site. Open {files.absolute(output)}/index.html")
    elif output.endswith(("/", os.sep)) or Path(output).is_dir():
        raise UsageError(f"{output} is a folder: name a file, or add --format html for a site")
    else:
        files.write(files.absolute(output), render_edition(read_edition(store, selection), format).encode())
        say(f"Wrote {output}")
    return 0


def _selection(arguments: argparse.Namespace) -> Selection:
    last = parse_duration(arguments.last)
    if last <= timedelta(0):
        raise UsageError("--last must be longer than nothing")
    if arguments.top is not None and arguments.top < 1:
        raise UsageError("--top must be 1 or more")
    language = None if arguments.language is None else checked_language(arguments.language)
    day = None if arguments.date is None else _day(arguments.date)
    return Selection(last, day, arguments.match, arguments.top, language)


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not ALL_TIME.start.year <= day.year < ALL_TIME.end.year:
        raise UsageError(f"--date: {text!r} is not a day such as 2026-03-14")
    return day
