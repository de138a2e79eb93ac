"""Erasing dispatches from every table and cache. It is noted first, so that the writer after a kill finishes it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ....core.intake.links import canonical_link
from ....core.model import Dispatch, Summary, Window, remains_of
from ....core.text.joining import join_sentences
from .. import files
from .archive import write_day
from .carries import KEPT, carry_files, carry_path, read_carry, save_carry
from .forgotten import Forgotten, article_mark, link_mark, reject_mark, source_mark
from .plan import with_followers
from .queries import DAY_TABLES, Store
from .stale import record_stale
from .summaries import rewrite_summaries
from .tables import DISPATCHES, REJECTS, among, read_table, to_rows, write_table

# A reject holds an article if it has so much of its title or text, or its link.
_QUOTED_CHARACTERS = 60
_SHORTEST_QUOTE = 15


class Takedown(NamedTuple):
    """A dispatch is meant if any of its versions has one of these."""

    ids: Sequence[str] = ()
    urls: Sequence[str] = ()
    sources: Sequence[str] = ()


def find_versions(store: Store, wanted: Takedown) -> list[Dispatch]:
    """Every version of the dispatches meant, current ones first. Of a pruned one, what its summary still has."""
    links, sources = set(map(canonical_link, wanted.urls)), {source.casefold() for source in wanted.sources}
    ids = set(wanted.ids)
    for table in _tables(store, ["dispatch_id", "url", "source"]) if links or sources else ():
        for dispatch_id, url, source in zip(*table.to_pydict().values(), strict=True):
            if source.casefold() in sources or (links and url and canonical_link(url) in links):
                ids.add(dispatch_id)
    found = [row for table in _tables(store) for row in to_rows(table.filter(among(table, ids)), Dispatch)]
    ids.difference_update(one.dispatch_id for one in found)
    quoting = (row for window in _windows_listing(store, ids) for row in store.summaries(window))
    return found + [remains_of(row, source) for row in quoting for source in row.sources if source.dispatch_id in ids]


def _tables(store: Store, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    for name in DAY_TABLES:
        yield from (read_table(store.day_path(day, name), DISPATCHES, columns) for day in store.days(name))
    if columns:
        yield from (store.source_table(window).select(columns) for window in store.windows())


def unmatched(store: Store, wanted: Takedown, versions: Sequence[Dispatch]) -> list[str]:
    """What was named, but neither is in the store nor was erased from it before."""
    before = Forgotten.of(store)
    ids = before.ids.union(one.dispatch_id for one in versions)
    marks = before.marks.union(mark for one in versions for mark in (link_mark(one.url or ""), source_mark(one.source)))
    return [
        *(one for one in wanted.ids if one not in ids),
        *(one for one in wanted.urls if link_mark(one) not in marks),
        *(one for one in wanted.sources if source_mark(one) not in marks),
    ]


def forget(store: Store, wanted: Takedown, versions: Sequence[Dispatch]) -> None:
    rejects = read_table(store.rejects_path, REJECTS)["raw"].to_pylist()
    keys = {key for one in versions for key in (one.url, one.guid) if key}
    quotes = {text[:_QUOTED_CHARACTERS] for one in versions for text in (one.title, one.text)}
    quotes = {quote for quote in quotes.union(keys) if len(quote) >= _SHORTEST_QUOTE}
    raws = keys.union(raw for raw in rejects if any(quote in raw for quote in quotes))
    marks = [
        *map(article_mark, versions),
        *map(link_mark, wanted.urls),
        *map(reject_mark, raws),
        *map(source_mark, wanted.sources),
    ]
    before = Forgotten.of(store)
    Forgotten(before.ids.union(one.dispatch_id for one in versions), before.marks.union(marks), True).save(store)
    erase_forgotten(store)


def erase_forgotten(store: Store) -> None:
    forgotten = Forgotten.of(store)
    if not forgotten.is_pending:
        return
    for name in DAY_TABLES:
        for day in store.days(name):
            table = read_table(store.day_path(day, name), DISPATCHES)
            if len(erased := table["published"].filter(among(table, forgotten.ids))):
                record_stale(store, "forgotten", set(map(store.settings.calendar.window_of, erased.to_pylist())))
                write_day(store, day, table.filter(pc.invert(among(table, forgotten.ids))), name)
    for window in _windows_listing(store, forgotten.ids):
        _erase_from_window(store, window, forgotten.ids)
    rejects = read_table(store.rejects_path, REJECTS)
    if not all(stays := [reject_mark(raw) not in forgotten.marks for raw in rejects["raw"].to_pylist()]):
        write_table(store.rejects_path, rejects.filter(stays))
    for folder in ("_cache", "_damaged"):
        for path in files.sizes_under(store.path(folder)):
            files.delete(path, with_empty_folder=True)


def _windows_listing(store: Store, ids: set[str] | frozenset[str]) -> list[Window]:
    return [one for one in store.windows() if ids and pc.any(among(store.source_table(one), ids)).as_py()]


def _erase_from_window(store: Store, window: Window, ids: frozenset[str]) -> None:
    """A window with an archive is summarized anew afterwards. A frozen one can only lose what it quoted."""
    rows = [kept for row in store.summaries(window) if (kept := _without(row, ids))]
    record_stale(store, "forgotten", with_followers(store, [window]))
    files.delete(carry_path(store, window))
    for path in (path for own, path in carry_files(store, KEPT) if own == window):
        carry, told = read_carry(path, window), {row.story_id: [one.text for one in row.sentences] for row in rows}
        left = [one._replace(sentences=told[one.story_id]) for one in carry.told if one.story_id in told]
        save_carry(store, window, carry._replace(told=left), KEPT)
    rewrite_summaries(store, window, rows)


def _without(row: Summary, ids: frozenset[str]) -> Summary | None:
    erased = [one for one in row.sources if one.dispatch_id in ids]
    if not erased:
        return row
    sources = [
        one._replace(duplicate_of=None) if one.duplicate_of in ids else one for one in row.sources if one not in erased
    ]
    if not sources:
        return None
    sentences = [one for one in row.sentences if one.dispatch_id not in ids]
    titles = [one.title for one in sources]
    headline = row.headline if row.headline in titles else titles[0]
    summary = join_sentences([one.text for one in sentences], row.language) if sentences else ""
    left = " ".join([summary, *titles]).casefold()
    keywords = [word for word in row.keywords if word.casefold() in left]
    return row._replace(headline=headline, summary=summary, sentences=sentences, sources=sources, keywords=keywords)
