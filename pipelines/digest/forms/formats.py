"""The forms by name."""

from collections.abc import Sequence

from ....core.timeline import KeyDay
from ..editions import Edition
from ..items import Item, Line, cite
from ..labels import Labels
from .atom import edition_feed, timeline_feed
from .export import as_csv, as_json
from .layout import shown_order
from .templating import render
from .text import edition_text, results_text, timeline_text

TIMELINE_FORMATS = ("text", "markdown", "html", "atom")
RESULT_FORMATS = ("text", "json", "csv")
FORMATS = (*TIMELINE_FORMATS, "json", "csv")
_EXPORTS = {"json": as_json, "csv": as_csv}
_TEMPLATES = {"markdown": "edition.md", "html": "edition.html", "mail": "mail.html"}


def render_edition(edition: Edition, format: str, width: int | None = None, replaces: bytes | None = None) -> str:
    """Text is wrapped only where a width is given. A feed keeps the entries' ids of the one that it `replaces`."""
    if format == "text":
        return edition_text(edition, width)
    if format == "atom":
        return edition_feed(edition, replaces)
    if format in _EXPORTS:
        return _EXPORTS[format](shown_order(edition))
    return render(_TEMPLATES[format], edition.labels, edition=edition, site=None)


def render_results(items: Sequence[Item], format: str, labels: Labels, width: int | None = None) -> str:
    return results_text(items, labels, width) if format == "text" else _EXPORTS[format](items)


def render_timeline(headline: str, key_days: Sequence[KeyDay], format: str, labels: Labels) -> str:
    days = dated_lines(key_days)
    if format == "text":
        return timeline_text(headline, days, labels)
    if format == "atom":
        return timeline_feed(headline, days, labels)
    template = "timeline.md" if format == "markdown" else "timeline.html"
    return render(template, labels, headline=headline, days=days, chart=None, site=None)


def dated_lines(key_days: Sequence[KeyDay]) -> list[tuple[KeyDay, Line]]:
    return [(it, cite(it.sentence, it.source, it.language, number)) for number, it in enumerate(key_days, 1)]
