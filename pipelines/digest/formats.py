"""A digest or a timeline as one document."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import NAMESPACE_URL, uuid5

from ...core.model import UNDATED
from ...core.timeline import KeyDay
from ...core.windows import ALL_TIME
from ...transforms.io.store import window_name
from .editions import Edition
from .events import as_event
from .items import Item, Line, cite, fold
from .templating import render
from .text import edition_text, timeline_text

FORMATS = ("text", "markdown", "html", "atom")


def render_edition(edition: Edition, format: str, width: int | None = None) -> str:
    """Text is wrapped only where a width is given: mail and chat wrap it themselves."""
    if format == "text":
        return edition_text(edition, width)
    if format == "atom":
        return _edition_feed(edition)
    return render("edition.md" if format == "markdown" else "edition.html", edition=edition, site=None)


def render_timeline(headline: str, key_days: Sequence[KeyDay], format: str) -> str:
    days = dated_lines(key_days)
    if format == "text":
        return timeline_text(headline, days)
    if format == "atom":
        entries = [(_urn(it.day, it.source.dispatch_id), it, line) for it, line in days]
        updated = max((it.source.published for it in key_days), default=UNDATED)
        return render("timeline.atom", id=_urn("timeline", headline), title=headline, updated=updated, entries=entries)
    template = "timeline.md" if format == "markdown" else "timeline.html"
    return render(template, headline=headline, days=days, chart=None, site=None)


def dated_lines(key_days: Sequence[KeyDay]) -> list[tuple[KeyDay, Line]]:
    return [(it, cite(it.sentence, it.source, it.language, number)) for number, it in enumerate(key_days, 1)]


def _edition_feed(edition: Edition) -> str:
    """An entry per event and window. Its id stays while the window fills, so a feed reader shows it once."""
    entries: list[tuple[str, Item]] = []
    for item in edition.items:
        windows = defaultdict(list)
        for row in (row for story in item.stories for row in story.rows):
            # Under `all`, a row's own start moves when an earlier dispatch arrives.
            windows[edition.store.settings.calendar.window_of(row.window_start)].append(fold([row], ALL_TIME))
        for window, stories in sorted(windows.items(), reverse=True):
            # Named after the story that broke the news, so that a language which joins it makes no second entry.
            _, first = min((source.published, story.story_id) for story in stories for source in story.current)
            entries.append((_urn(first, window_name(window)), as_event(stories, edition.language)))
    newest = (story.newest.published for item in edition.items for story in item.stories)
    return render(
        "edition.atom",
        id=_urn(edition.store.root, edition.match),
        title=f"newsbeam: {edition.match}" if edition.match else "newsbeam",
        updated=max(newest, default=edition.until or UNDATED),
        entries=entries,
        edition=edition,
    )


def _urn(*parts: object) -> str:
    return uuid5(NAMESPACE_URL, ascii(["newsbeam", *map(str, parts)])).urn
