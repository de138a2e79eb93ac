"""Finding the story that a user means, by an id or by words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ...core.errors import NewsbeamError, UsageError
from ...core.model import Dispatch, Summary, Window
from ...core.query import parse_phrases
from ...core.topics import mentions
from ...transforms.io.store import Store, to_rows

_SHORTEST_PREFIX = 4
_MOST_LISTED = 10
_BATCH = 5000
# Words often catch a side story too. One with this many times the articles of all the others is the one meant.
_CLEAR_LEAD = 3


class Hit(NamedTuple):
    """A window in which a story answers to the search."""

    story_id: str
    window: Window
    headline: str
    articles: int


def find_story(store: Store, wanted: str) -> str:
    """Raises an error that lists the candidates where there are several."""
    wanted = wanted.strip()
    words = [word for word in re.split(r"[\s,，、]+", wanted) if any(map(str.isalnum, word))]
    if not words:
        raise UsageError("STORY must be a story's id, the start of one, or words to look for")
    by_id = _by_story(_id_hits(store, wanted)) if len(words) == 1 else []
    found = by_id or _by_story(_word_hits(store, words))
    if not found:
        raise NewsbeamError(f"no story in {store.root} has the id or all the words {wanted!r}")
    if len(found) == 1 or (not by_id and _articles(found[0]) >= _CLEAR_LEAD * sum(map(_articles, found[1:]))):
        return found[0][0].story_id
    lines = [_describe(store, hits) for hits in found[:_MOST_LISTED]]
    more = [f"  and {len(found) - _MOST_LISTED} more"] if len(found) > _MOST_LISTED else []
    raise UsageError(
        "\n".join([f"{len(found)} stories match {wanted!r}. Give one's id, or more words:", *lines, *more])
    )


def read_story(store: Store, story_id: str) -> list[Summary]:
    """Its summaries, oldest first."""
    rows: list[Summary] = []
    for window in store.windows():
        is_wanted = pc.equal(store.summary_table(window, ["story_id"])["story_id"], story_id)
        if pc.any(is_wanted).as_py():
            rows += to_rows(store.summary_table(window).filter(is_wanted), Summary)
    return rows


def _id_hits(store: Store, wanted: str) -> list[Hit]:
    """A story's id is one of its dispatches', so an old id leads to the story that now holds that dispatch."""
    ranked: dict[tuple[bool, bool], list[Hit]] = defaultdict(list)
    for window, table in _tables(store, ["story_id", "headline", "sources"]):
        sources = table["sources"].combine_chunks()
        members = sources.flatten().field("dispatch_id"), pc.list_parent_indices(sources)
        own = table["story_id"].combine_chunks(), pa.array(range(len(table)))
        for is_old, (ids, rows) in ((False, own), (True, members)):
            fits = pc.starts_with(ids, wanted) if len(wanted) >= _SHORTEST_PREFIX else pc.equal(ids, wanted)
            for found, row in zip(ids.filter(fits).to_pylist(), rows.filter(fits).to_pylist(), strict=True):
                ranked[found != wanted, is_old].append(_hit(window, table, row))
    # A number such as 2026 is likelier a word than the start of some dispatch's id.
    if wanted.isdigit() and len(wanted) == _SHORTEST_PREFIX:
        ranked.pop((True, True), None)
    return ranked[min(ranked)] if ranked else []


def _word_hits(store: Store, words: Sequence[str]) -> Iterator[Hit]:
    """Windows whose summary, topic and titles hold all the words between them."""
    rows = _searchable_rows(store)
    while batch := list(islice(rows, _BATCH)):
        for word in words:
            batch = list(compress(batch, mentions(parse_phrases(word.lstrip("-")), [text for _, text in batch])))
        yield from (hit for hit, _ in batch)


def _searchable_rows(store: Store) -> Iterator[tuple[Hit, Dispatch]]:
    for window, table in _tables(store, ["story_id", "headline", "sources", "summary", "topic"]):
        sources = table["sources"].combine_chunks()
        titles = pa.ListArray.from_arrays(sources.offsets, sources.values.field("title")).to_pylist()
        for row, own in zip(table.drop_columns("sources").to_pylist(), titles, strict=True):
            text = "\n".join([*own, row["topic"], row["summary"]])
            yield Hit(row["story_id"], window, row["headline"], len(own)), Dispatch(text=text)


def _tables(store: Store, columns: Sequence[str]) -> Iterator[tuple[Window, pa.Table]]:
    return ((window, store.summary_table(window, columns)) for window in store.windows())


def _hit(window: Window, table: pa.Table, row: int) -> Hit:
    return Hit(table["story_id"][row].as_py(), window, table["headline"][row].as_py(), len(table["sources"][row]))


def _by_story(hits: Iterable[Hit]) -> list[list[Hit]]:
    """The story with the most articles first."""
    grouped: dict[str, list[Hit]] = defaultdict(list)
    for hit in hits:
        grouped[hit.story_id].append(hit)
    return sorted(grouped.values(), key=lambda own: (-_articles(own), own[0].story_id))


def _articles(hits: Sequence[Hit]) -> int:
    return sum(hit.articles for hit in hits)


def _describe(store: Store, hits: Sequence[Hit]) -> str:
    last = hits[-1]
    day = "" if store.settings.window == "all" else f"{store.settings.calendar.day_of(last.window.start)}  "
    return f"  {last.story_id}  {day}{' '.join(last.headline.split())}"
