"""`newsbeam digest`."""

import os
import shutil
import sys
from datetime import date, timedelta
from pathlib import Path, PurePosixPath
from typing import Any

import click

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ...core.windows import ALL_TIME
from ...transforms.io import files
from ...transforms.io.store import Store
from ..digest import FORMATS, refresh_site, render_edition
from ..digest.editions import Selection, read_edition
from ..terminal import say
from .options import checked_language

_FORMAT_BY_SUFFIX = {".md": "markdown", ".html": "html", ".htm": "html", ".atom": "atom", ".xml": "atom"}
_WIDEST = 100


def _span(text: str) -> timedelta:
    if not (span := parse_duration(text)):
        raise UsageError("it must be longer than nothing")
    return span


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not ALL_TIME.start.year <= day.year < ALL_TIME.end.year:
        raise UsageError(f"{text!r} is not a day such as 2026-03-14")
    return day


@click.command
@click.argument("root", metavar="STORE")
@click.option("--last", metavar="SPAN", type=_span, help="the time up to the newest dispatch (default: 24h)")
@click.option("--date", "day", metavar="DAY", type=_day, help="one day in the store's time zone, such as 2026-03-14")
@click.option("--match", metavar="PHRASE,...", help="only stories that mention one; -PHRASE excludes")
@click.option(
    "--language",
    metavar="CODE",
    type=checked_language,
    help="the reader's, for events told in several (default: the span's commonest)",
)
@click.option("--top", metavar="N", type=click.IntRange(1), help="only the first N stories")
@click.option("--format", type=click.Choice(FORMATS), help="default: by the ending of --output, else text")
@click.option(
    "--output",
    metavar="PATH",
    help="default: standard output. For html, a folder gets the whole site and a .html file one page",
)
def command(root: str, last: timedelta | None, format: str | None, output: str | None, **shown: Any) -> None:
    """Print a store's latest stories, or write them as a site."""
    if last and shown["day"]:
        raise UsageError("--last is not allowed with --date")
    selection, store = Selection(last or timedelta(days=1), **shown), Store.open(root)
    if store.stale_windows():
        say(f"newsbeam: some summaries are stale. `newsbeam run --output {root}` brings them up to date")
    implied = _FORMAT_BY_SUFFIX.get(PurePosixPath(output or "").suffix.lower(), "text")
    format = format or implied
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
