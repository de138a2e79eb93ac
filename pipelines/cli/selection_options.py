"""The options that choose a digest's stories, for `digest`, `search` and the `[digest]` table."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

import click

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ...core.intake.dates import parse_instant
from ...core.query import parse_match
from ...core.windows import ALL_TIME
from ...transforms.parts.arguments import checked_language
from ..digest.forms.escaping import web_link
from .options import Command


def _span(text: str) -> str:
    if not parse_duration(text):
        raise UsageError("it must be longer than nothing")
    return text


def _day(text: str) -> str:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not ALL_TIME.start.year <= day.year < ALL_TIME.end.year:
        raise UsageError(f"{text!r} is not a day such as 2026-03-14")
    return str(day)


def checked_time(text: str) -> str:
    """It stays text until the store's time zone is known."""
    if not ALL_TIME.start < parse_instant(text) < ALL_TIME.end:
        raise UsageError(f"{text!r} is not a time such as 2026-03-14T08:30")
    return text


def _query(text: str) -> str:
    parse_match(text)
    return text


def _site_url(text: str) -> str:
    if not web_link(text):
        raise UsageError(f"{text!r} is not an address such as https://news.example/daily")
    return web_link(text).removesuffix("index.html").rstrip("/") + "/"


_OPTIONS: dict[str, dict[str, Any]] = {
    "--last": {"metavar": "SPAN", "type": _span, "help": "the time up to the newest dispatch (default: 24h)"},
    "--date day": {"metavar": "DAY", "type": _day, "help": "one day in the store's time zone, such as 2026-03-14"},
    "--since": {"metavar": "TIME", "type": checked_time, "help": "what was published from then on"},
    "--until": {"metavar": "TIME", "type": checked_time, "help": "what was published before then"},
    "--match": {
        "metavar": "QUERY",
        "type": _query,
        "help": "only stories that answer it, as in 'flood AND -insurance'",
    },
    "--topic topics": {"metavar": "NAME", "multiple": True, "help": "only this topic; may be repeated"},
    "--language languages": {
        "metavar": "CODE",
        "multiple": True,
        "type": checked_language,
        "help": "only this language; may be repeated",
    },
    "--source sources": {"metavar": "NAME", "multiple": True, "help": "only this outlet; may be repeated"},
    "--mute muted": {
        "metavar": "NAME",
        "multiple": True,
        "help": "neither quote nor count this outlet; may be repeated",
    },
    "--top": {"metavar": "N", "type": click.IntRange(1), "help": "only the first N stories"},
    "--locale": {
        "metavar": "CODE",
        "type": checked_language,
        "help": "the reader's language (default: that of --language)",
    },
    "--site-url": {"metavar": "URL", "type": _site_url, "help": "where the site is published, for its feed's links"},
}


def selection_options(flags: Iterable[str] | None = None) -> Callable[[Command], Command]:
    """Their names are the fields of `Selection`."""

    def decorate(command: Command) -> Command:
        for names, described in reversed(_OPTIONS.items()):
            if flags is None or names.split()[0] in flags:
                command = click.option(*names.split(), **described)(command)
        return command

    return decorate
