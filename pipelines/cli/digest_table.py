"""The `[digest]` table of a job's TOML file. Its keys are the options of `newsbeam digest`, and a schedule."""

from datetime import time, timedelta
from typing import Any

import click

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ..digest import FORMATS, Selection
from ..digest.delivery.schedule import Publication
from ..digest.delivery.sending import Destination
from .selection_options import selection_options


def _time_of_day(text: str) -> time:
    try:
        return time.fromisoformat(text.zfill(5)).replace(tzinfo=None)
    except ValueError:
        raise UsageError(f"{text!r} is not a time of day such as 07:00") from None


@click.command
@selection_options()
@click.option("--site")
@click.option("--send", multiple=True)
@click.option("--new-for", "reader")
@click.option("--format", type=click.Choice(FORMATS))
@click.option("--at", multiple=True, type=_time_of_day)
@click.option("--every", type=parse_duration)
def command(
    site: str | None,
    send: tuple[str, ...],
    reader: str,
    format: str | None,
    at: tuple[time, ...],
    every: timedelta | None,
    **chosen: Any,
) -> Publication:
    if (at and every) or bool(send) != bool(at or every):
        raise UsageError('digest: send goes with one of at, as in ["07:00"], and every, as in "6h"')
    destinations = [Destination(url, number) for number, url in enumerate(send, 1)]
    return Publication(Selection(**chosen), site, destinations, reader, format, at, every)
