"""Handing a store over from the models that wrote it to those of this release, so that their states never mix."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....core import stories, summary
from ....core.model import PastSummary, Sentence, Source, Summary, Window, remains_of
from ....core.settings import Settings
from ....core.stories import Trace
from .. import files
from .carries import CACHE, KEPT, Carry, carry_files, carry_path, carry_windows, read_carry, save_carry
from .queries import Store
from .stale import record_stale

MODEL_VERSION = f"{stories.MODEL_VERSION}+{summary.MODEL_VERSION}"


def adopt_model(store: Store) -> Store:
    """Windows with an archive become stale, and frozen ones get new carries. The caller holds the lock.

    The store names the new model last, so the writer that follows a kill does it all again.
    """
    if store.model == MODEL_VERSION:
        return store
    adopted, horizon = replace(store, model=MODEL_VERSION), store.horizon()
    record_stale(store, "model", [window for window in store.windows() if window.end > horizon])
    _rebuild_kept_carries(adopted)
    for folder in (CACHE, KEPT):
        for window, path in carry_files(store, folder):
            if path != carry_path(adopted, window, folder):
                files.delete(path, with_empty_folder=True)
    adopted.save()
    return adopted


def _rebuild_kept_carries(store: Store) -> None:
    """Their dispatches are gone, so the frozen summaries stand in for them. Stories then keep their ids."""
    horizon, rebuilt = store.horizon(), carry_windows(store, KEPT)
    kept = {window: path for window, path in carry_files(store, KEPT) if window.end <= horizon}
    traces: list[Trace] = []
    for window, path in kept.items():
        if window not in rebuilt:
            rows = store.summaries(window) or list(_remains(store, read_carry(path, window).told))
            trace, told = _recall_window(traces, window, rows, store.settings)
            save_carry(store, window, Carry(trace.to_bytes() if trace else None, told), KEPT)
        if data := read_carry(carry_path(store, window, KEPT), window).trace:
            traces.append(Trace.from_bytes(window, data))


def _remains(store: Store, told: Sequence[PastSummary]) -> Iterator[Summary]:
    """Where the summaries were pruned too, the old carry still has their sentences.

    It has no language or topic, so only a story that went on after the horizon can be made whole.
    """
    waiting = {one.story_id: one for one in told}
    for window in store.windows():
        if any(store.settings.remembers(one.window, window) for one in told[:1]):
            for row in store.summaries(window):
                if one := waiting.pop(row.story_id, None):
                    source = Source(one.story_id, None, "", None, "", one.window.start, None)
                    sentences = [Sentence(text, one.story_id, at, 0.0, None) for at, text in enumerate(one.sentences)]
                    yield row._replace(sources=[source], sentences=sentences)


def _recall_window(
    carry: Sequence[Trace], window: Window, rows: Sequence[Summary], settings: Settings
) -> tuple[Trace | None, list[PastSummary]]:
    """A window's carries, as far as its summaries alone can give them."""
    members = [
        (dispatch, row.story_id)
        for row in rows
        for source in row.sources
        if source.is_sure and ((dispatch := remains_of(row, source)).title or dispatch.text)
    ]
    if not members:
        return None, []
    profiles = stories.profile([dispatch for dispatch, _ in members], settings)
    story_ids = {dispatch.dispatch_id: story_id for dispatch, story_id in members}
    trace = stories.remember(carry, window, profiles, story_ids, {row.story_id: row.event_id for row in rows}, settings)
    return trace, [PastSummary(window, row.story_id, [one.text for one in row.sentences], b"") for row in rows]
