"""`newsbeam digest`."""

import os
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Any

import click

from ...core.errors import UsageError
from ...core.intake.dates import parse_instant
from ...transforms.io import files
from ...transforms.io.store import save_place
from ..digest import FORMATS, Edition, Selection, read_edition, refresh_site, render_edition
from ..digest.delivery.sending import Destination, send_briefing
from ..digest.delivery.unread import read_unread
from ..terminal import say
from .reading import open_to_read, show, text_width
from .selection_options import checked_time, selection_options

_FORMAT_BY_SUFFIX = {
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
    ".atom": "atom",
    ".xml": "atom",
    ".json": "json",
    ".csv": "csv",
}


# Click would repeat a spare argument in its message, and that may be a second URL after --send.
@click.command(context_settings={"allow_extra_args": True})
@click.argument("root", metavar="STORE")
@selection_options()
@click.option("--new-for", "reader", metavar="READER", help="only what has arrived since that reader's last briefing")
@click.option("--send", metavar="URL", multiple=True, help="deliver it to an Apprise URL, or to the one in env:NAME")
@click.option("--format", type=click.Choice(FORMATS), help="default: by the ending of --output, else text")
@click.option(
    "--output",
    metavar="PATH",
    help="default: standard output. For html, a folder gets the whole site and a .html file one page",
)
@click.option("--now", "time", metavar="TIME", type=checked_time, help="tell the news as it stood then")
def command(
    root: str,
    reader: str | None,
    send: tuple[str, ...],
    format: str | None,
    output: str | None,
    time: str | None,
    **chosen: Any,
) -> None:
    """Print a store's stories, send them, or write them as a site."""
    output = None if output == "-" else output
    implied = _FORMAT_BY_SUFFIX.get(PurePosixPath(output or "").suffix.lower(), "text")
    is_site = bool(output) and format == "html" and implied != "html"
    _check(reader, bool(send), output, is_site)
    selection, destinations = Selection(**chosen), [Destination(url, number) for number, url in enumerate(send, 1)]
    store, clock = open_to_read(root), datetime.now(UTC)
    now = parse_instant(time, store.settings.timezone) if time else None
    if destinations:
        is_sent = send_briefing(store, selection, destinations, reader, format, now, clock)
        say("Sent the briefing" if is_sent else "Nothing new to send")
    elif output and is_site:
        refresh_site(store, output, selection, now)
        say(f"Wrote the site. Open {files.absolute(output)}/index.html")
    elif reader:
        edition, place = read_unread(store, reader, selection, now)
        _put(edition, format or implied, output)
        save_place(store, reader, place)
    else:
        _put(read_edition(store, selection, now, clock), format or implied, output)


def _check(reader: str | None, is_sent: bool, output: str | None, is_site: bool) -> None:
    if click.get_current_context().args:
        raise UsageError("digest takes one STORE: repeat an option for each of its values, and quote a query")
    if reader is not None and not reader.strip():
        raise UsageError("--new-for needs a reader's name")
    if output and is_sent:
        raise UsageError("--output is not allowed with --send")
    if is_site and reader:
        raise UsageError("--new-for is not allowed with a site, which shows every day")
    if output and (Path(output).is_char_device() or Path(output).is_fifo()):
        raise UsageError(f"{output} is not a file: leave out --output to print the digest")
    if output and not is_site and (output.endswith(("/", os.sep)) or Path(output).is_dir()):
        raise UsageError(f"{output} is a folder: name a file, or add --format html for a site")


def _put(edition: Edition, format: str, output: str | None) -> None:
    for name in edition.unknown_names:
        say(f"newsbeam: no dispatch in this span has the topic or source {name!r}")
    if output:
        path = files.absolute(output)
        files.write(path, render_edition(edition, format, replaces=files.read(path)).encode())
        say(f"Wrote {output}")
    else:
        show(render_edition(edition, format, text_width()))
