"""Searching a whole store. Only the best stories' summaries are read."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...core.arrays import Bools, Ints, offsets_of
from ...core.errors import NewsbeamError
from ...core.model import SURE, UNDATED, Source, Summary, Window
from ...core.query import Query, matches, relevance, weights
from ...transforms.io.store import SUMMARIES, Store, search_tables, to_rows
from .items import Item, best_matches, make_item
from .members import TICK
from .selection import Selection, plain_name


class Results(NamedTuple):
    items: Sequence[Item]  # a story each, the best first
    total: int  # with those that `top` left out
    unknown_sources: Sequence[str] = ()  # asked for, and had by no dispatch


def search(store: Store, query: Query, selection: Selection) -> Results:
    span = selection.bounds(store.settings)
    parts = list(search_tables(store, span))
    if not parts:
        return Results([], 0)
    # The arrays from here on are by dispatch.
    table, windows = pa.concat_tables(table for _, table in parts), [one for own, _ in parts for one in own]
    firsts = offsets_of(np.array([len(own) for own, _ in parts]))[:-1]
    window = np.array(table["window"]) + firsts.repeat([len(table) for _, table in parts])
    published = np.array(pc.struct_field(table["listed"], "published").cast(pa.int64()))
    start, end = ((instant - UNDATED) // TICK for instant in span)
    is_searched = (start <= published) & (published < end) & _is_allowed(table, selection)
    weight = _weights(table, query, is_searched & matches(query, table["text"]))
    ranked = _ranked(table["story_id"], weight, published, is_searched)

    best = ranked[: selection.top]
    is_shown = np.array(pc.is_in(table["story_id"], pa.array(best, pa.string())))
    shown = table.select(["story_id", "listed"]).filter(is_shown)
    listed = to_rows(pa.Table.from_struct_array(shown["listed"]), Source) if best else []
    sources: dict[str, list[Source]] = defaultdict(list)
    window_weights: dict[str, Counter[Window]] = defaultdict(Counter)
    for story_id, source, at in zip(shown["story_id"].to_pylist(), listed, np.flatnonzero(is_shown), strict=True):
        sources[story_id].append(source)
        window_weights[story_id][windows[window[at]]] += weight[at]
    matched = {source.dispatch_id: one for source, one in zip(listed, weight[is_shown].tolist(), strict=True) if one}
    items = [_item(store, id, window_weights[id].most_common(1)[0][0], sources[id], matched) for id in best]
    return Results(items, len(ranked), _unknown_sources(table, selection) if selection.sources else ())


def _unknown_sources(table: pa.Table, selection: Selection) -> list[str]:
    known = set(map(plain_name, pc.struct_field(table["listed"], "source").unique().to_pylist()))
    return [name for name in selection.sources if plain_name(name) not in known]


def _is_allowed(table: pa.Table, selection: Selection) -> Bools:
    allowed = np.ones(len(table), bool)
    if selection.languages:
        allowed &= np.array(pc.is_in(table["language"], pa.array(selection.languages, pa.string())))
    if selection.sources:
        sources = pc.struct_field(table["listed"], "source")
        wanted = [name for name in sources.unique().to_pylist() if selection.allows_source(name)]
        allowed &= np.array(pc.is_in(sources, pa.array(wanted, pa.string())))
    return allowed


def _weights(table: pa.Table, query: Query, is_hit: Bools) -> Ints:
    weight = np.zeros(len(table), np.int64)
    are_sure = np.array(pc.struct_field(table["listed"], "belonging"))[is_hit] >= SURE
    weight[is_hit] = weights(query, table["text"].filter(is_hit), are_sure)
    return weight


def _ranked(story_ids: pa.ChunkedArray, weight: Ints, published: Ints, is_searched: Bools) -> list[str]:
    """The stories with a match: the most relevant first, and of equals the one that matched last."""
    found = story_ids.filter(weight > 0).unique()
    story = np.array(pc.index_in(story_ids, found).fill_null(len(found)))
    totals, sizes = (np.bincount(story, one, len(found))[: len(found)] for one in (weight, is_searched))
    newest = np.full(len(found), np.iinfo(np.int64).min)
    np.maximum.at(newest, story[weight > 0], published[weight > 0])
    order = np.lexsort((np.array(pc.rank(found)), -newest, -relevance(totals, sizes)))
    return list(found.take(order).to_pylist())


def _item(store: Store, story_id: str, window: Window, sources: Sequence[Source], matched: Mapping[str, int]) -> Item:
    """With the summary of the window that is most about the query, and the articles of all its windows."""
    table = store.summary_table(window, [name for name in SUMMARIES.names if name != "sources"])
    table = table.filter(pc.equal(table["story_id"], story_id))
    rows = to_rows(table.append_column("sources", pa.nulls(len(table))), Summary)
    if not rows or not {it.dispatch_id for it in rows[0].sentences} <= {it.dispatch_id for it in sources}:
        raise NewsbeamError(f"{store.root} was written to during the search: try again")
    item = make_item(rows[0]._replace(sources=sources))
    return item._replace(matched=best_matches([item], matched))
