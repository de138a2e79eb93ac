"""The keyword digest: the events in which a dispatch of the span, in any language, mentions the reader's phrases."""

from collections.abc import Sequence
from datetime import UTC

from ...core.model import Window, remains_of
from ...core.topics import mentions
from ...transforms.io.store import Store
from .items import Item, MatchedArticle, sources_in


def matching(store: Store, items: Sequence[Item], span: Window, phrases: str) -> list[Item]:
    rows = [row for item in items for story in item.stories for row in story.rows]
    current = [(row, source) for row in rows for source in sources_in(span, row)]
    days = {source.published.astimezone(UTC).date() for _, source in current}
    archived = {dispatch.dispatch_id: dispatch for day in days for dispatch in store.dispatches(day)}
    dispatches = [archived.get(source.dispatch_id) or remains_of(row, source) for row, source in current]
    found = {it.dispatch_id for it, hit in zip(dispatches, mentions(phrases, dispatches), strict=True) if hit}
    kept = []
    for item in items:
        listed = (MatchedArticle(source, story.language) for story in item.stories for source in story.sources)
        if hits := [one for one in listed if one.source.dispatch_id in found]:
            cited = [item.origin, *(line.source for line in (*item.lines, *item.latest))]
            kept.append(item if any(it.dispatch_id in found for it in cited) else item._replace(mention=hits[0]))
    return kept
