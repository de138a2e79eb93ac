"""For each day, a table of the dispatches of the windows that start on it, with their stories and searchable text.

Writers keep the tables under `_cache/`, each named by its windows' stamps, so one that is out of date is never found.
Readers work out any that is missing, and write nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....core.model import Window, remains_of
from ....core.query import searchable
from .. import files
from .layout import digest_of
from .queries import Store, days_of
from .stamps import window_stamps

_VERSION = 2  # of the columns, and of `searchable`
_FOLDER = "_cache/search"


class _Part(NamedTuple):
    windows: Sequence[Window]
    days: Sequence[date]  # of the archive
    path: str | None  # none on remote storage, where it would take longer to fetch than the store's own files


def search_tables(store: Store, span: Window) -> Iterator[tuple[Sequence[Window], pa.Table]]:
    """Of the windows that overlap the span, some at a time.

    The columns are `window` (its place among those given), `story_id`, `language`, `text`, and `listed`, a `Source`.
    """
    windows = store.windows()
    starts = {one.start.date() for one in windows if one.overlaps(span)}
    for part in _parts(store, [one for one in windows if one.start.date() in starts]):
        saved = _read(part.path) if part.path else None
        table = _work_out(store, part) if saved is None else saved
        wanted = [at for at, one in enumerate(part.windows) if one.overlaps(span)]
        first, end = np.searchsorted(table["window"], [wanted[0], wanted[-1] + 1])
        yield part.windows, table[first:end]


def refresh_search_index(store: Store, each: Callable[..., Iterable[None]] = map) -> None:
    """What is out of date goes first, since it may hold text that has left the store."""
    if files.is_remote(store.root):
        return
    parts, present = list(_parts(store, store.windows())), files.sizes_under(store.path(_FOLDER))
    for path in present.keys() - {part.path for part in parts}:
        files.delete(path)
    with suppress(OSError):  # on a full disk, searches are only slower
        list(each(partial(_save, store), [part for part in parts if part.path not in present]))


def _save(store: Store, part: _Part) -> None:
    table, sink = _work_out(store, part), pa.BufferOutputStream()
    with pa.ipc.new_file(sink, table.schema) as writer:
        writer.write_table(table)
    files.write(str(part.path), sink.getvalue().to_pybytes())


def _parts(store: Store, windows: Sequence[Window]) -> Iterator[_Part]:
    stamps, days = {} if files.is_remote(store.root) else window_stamps(store, windows), list(store.days())
    for day, group in groupby(windows, lambda window: window.start.date()):
        own = list(group)
        name = f"{day}.{digest_of(_VERSION, [(str(one.start), stamps.get(one)) for one in own])}.arrow"
        yield _Part(
            own, days_of(Window(own[0].start, own[-1].end), days), store.path(_FOLDER, name) if stamps else None
        )


def _read(path: str) -> pa.Table | None:
    with suppress(OSError, pa.ArrowException), pa.memory_map(path) as file:
        return pa.Table.from_batches([pa.ipc.open_file(file).get_batch(0)])
    return None


def _work_out(store: Store, part: _Part) -> pa.Table:
    tables = [store.summary_table(window, ["story_id", "language", "sources"]) for window in part.windows]
    window = np.repeat(np.arange(len(tables), dtype=np.int16), list(map(len, tables)))
    rows = pa.concat_tables(tables).append_column("window", [window]).combine_chunks()
    sources = rows["sources"].combine_chunks()
    listed, row = sources.flatten(), pc.list_parent_indices(sources)
    ids, titles = (listed.field(name).to_pylist() for name in ("dispatch_id", "title"))
    texts: dict[str, str] = {}
    for day in part.days:
        texts.update(zip(*store.dispatch_table(day, ["dispatch_id", "text"]).to_pydict().values(), strict=True))
    if not texts.keys() >= set(ids):
        summaries = (one for window in part.windows for one in store.summaries(window))
        remains = (remains_of(one, source) for one in summaries for source in one.sources)
        texts = {one.dispatch_id: one.text for one in remains} | texts
    text = pa.array(
        (searchable(title, texts.get(id, "")) for id, title in zip(ids, titles, strict=True)), pa.large_string()
    )
    return (
        rows.drop_columns("sources")
        .take(row)
        .append_column("listed", listed)
        .append_column("text", text)
        .combine_chunks()
    )
