"""For each window, a table of its dispatches with their stories and their searchable text.

Writers keep the tables under `_cache/`, each named by its window's stamp, so one that is out of date is never found.
Readers work out any that is missing, and write nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from ....core.model import Window, remains_of
from ....core.query import searchable
from .. import files
from .layout import window_name
from .queries import Store, days_of
from .stamps import window_stamps

_VERSION = 1  # of the columns, and of `searchable`
_FOLDER = "_cache/search"


def search_tables(store: Store, windows: Sequence[Window]) -> Iterator[tuple[Window, pa.Table]]:
    """The columns are `story_id`, `language`, `text`, and `listed`, which is the dispatch as a `Source`."""
    paths = _paths(store, windows)
    days = cache(lambda: list(store.days()))
    for window in windows:
        saved = _read(paths[window]) if window in paths else None
        yield window, _work_out(store, window, days_of(window, days())) if saved is None else saved


def refresh_search_index(store: Store, each: Callable[..., Iterable[None]] = map) -> None:
    """What is out of date goes first, since it may hold text that has left the store."""
    paths, present = _paths(store, store.windows()), files.sizes_under(store.path(_FOLDER))
    for path in present.keys() - paths.values():
        files.delete(path)
    days = list(store.days())
    missing = [(window, days_of(window, days), path) for window, path in paths.items() if path not in present]
    with suppress(OSError):  # on a full disk, searches are only slower
        list(each(partial(_save, store), missing))


def _save(store: Store, missing: tuple[Window, Sequence[date], str]) -> None:
    window, days, path = missing
    table, sink = _work_out(store, window, days), pa.BufferOutputStream()
    with pa.ipc.new_file(sink, table.schema) as writer:
        writer.write_table(table)
    files.write(path, sink.getvalue().to_pybytes())


def _paths(store: Store, windows: Sequence[Window]) -> dict[Window, str]:
    """None on remote storage, where these uncompressed files would take longer to fetch than the store's own."""
    stamps = {} if files.is_remote(store.root) else window_stamps(store, windows)
    return {one: store.path(_FOLDER, f"{window_name(one)}.{_VERSION}.{stamp}.arrow") for one, stamp in stamps.items()}


def _read(path: str) -> pa.Table | None:
    with suppress(OSError, pa.ArrowException), pa.memory_map(path) as file:
        return pa.Table.from_batches([pa.ipc.open_file(file).get_batch(0)])
    return None


def _work_out(store: Store, window: Window, days: Sequence[date]) -> pa.Table:
    rows = store.summary_table(window, ["story_id", "language", "sources"])
    sources = rows["sources"].combine_chunks()
    listed, row = sources.flatten(), pc.list_parent_indices(sources)
    ids, titles = (listed.field(name).to_pylist() for name in ("dispatch_id", "title"))
    texts: dict[str, str] = {}
    for day in days:
        texts.update(zip(*store.dispatch_table(day, ["dispatch_id", "text"]).to_pydict().values(), strict=True))
    if not texts.keys() >= set(ids):
        remains = (remains_of(one, source) for one in store.summaries(window) for source in one.sources)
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
