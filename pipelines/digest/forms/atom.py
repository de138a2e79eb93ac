"""Atom, in which a story is one entry for as long as it runs, whatever it comes to be called."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from ....core.attention import last_read
from ....core.model import UNDATED, Summary
from ....core.timeline import KeyDay
from ....transforms.io.store import Store
from ..editions import Edition
from ..histories import histories
from ..items import Item, Line
from ..labels import Labels
from ..members import TICK
from .templating import render


class FeedEntry(NamedTuple):
    id: str
    item: Item
    published: datetime
    updated: datetime


def edition_feed(edition: Edition, replaces: bytes | None, in_site: bool = False) -> str:
    store, selection = edition.store, edition.selection
    issued = set(re.findall(r"<id>(.*?)</id>", (replaces or b"").decode(errors="replace")))
    stories = [story for item in edition.items for story in item.stories]
    ends = {story.story_id: story.members[-1].source.published + TICK for story in stories}
    rows = {history[0].story_id: history for history in histories(store, store.windows(), ends)}
    seen = _first_seen(store, [row for history in rows.values() for row in history])
    entries = [
        _entry(item, [rows.get(story.story_id, [story.row]) for story in item.stories], seen, issued)
        for item in edition.items
    ]
    if store.settings.group_by == "topic":  # a topic never ends, so each of its windows is news again
        window_of = store.settings.calendar.window_of
        entries = [it._replace(id=_urn(it.item.story_id, window_of(it.item.newest).start)) for it in entries]
    what = (selection.match, selection.topics, selection.languages, selection.sources, selection.muted)
    return render(
        "edition.atom",
        edition.labels,
        id=_urn(selection.site_url or what),
        title=f"newsbeam: {selection.match}" if selection.match else "newsbeam",
        updated=max((entry.updated for entry in entries), default=edition.until or UNDATED),
        entries=entries,
        edition=edition,
        base=selection.site_url or ("" if in_site else None),
    )


def timeline_feed(headline: str, days: Sequence[tuple[KeyDay, Line]], labels: Labels) -> str:
    entries = [(_urn(it.day, it.source.dispatch_id), it, line) for it, line in days]
    updated = max((it.source.published for it, _ in days), default=UNDATED)
    return render(
        "timeline.atom", labels, id=_urn("timeline", headline), title=headline, updated=updated, entries=entries
    )


def _entry(
    item: Item, stories: Sequence[Sequence[Summary]], seen: Mapping[str, datetime], issued: Collection[str]
) -> FeedEntry:
    """It is named after the first of its dispatches to be read, which no late arrival or renaming changes.

    Where that one is pruned or too far back, the story's id stands in: it is that of its first dispatch.
    """
    listed = [(row.story_id, source) for rows in stories for row in rows for source in row.sources if source.is_sure]
    read = sorted(
        (seen.get(it.dispatch_id, it.published), it.published, it.dispatch_id if it.dispatch_id in seen else story_id)
        for story_id, it in listed
    )
    older = sorted(rows[0].story_id for rows in stories if rows[0].is_update)
    ids = [*map(_urn, [*older, *(name for *_, name in read), *(story.story_id for story in item.stories)])]
    updated = max(last_read(member.dispatch) for story in item.stories for member in story.members)
    published = min([updated, *(source.published for _, source in listed)])
    return FeedEntry(next((id for id in ids if id in issued), ids[0]), item, published, updated)


def _first_seen(store: Store, rows: Sequence[Summary]) -> dict[str, datetime]:
    seen: dict[str, datetime] = {}
    for day in {source.published.date() for row in rows for source in row.sources}:
        seen.update(zip(*store.dispatch_table(day, ["dispatch_id", "seen"]).to_pydict().values(), strict=True))
    return seen


def _urn(*parts: object) -> str:
    return uuid5(NAMESPACE_URL, ascii(["newsbeam", *map(str, parts)])).urn
