"""Keeping a store up to date from a stream.

Every firing takes the store's lock and computes from the archive, never from what the stream carried. So a retry
changes nothing, an older result can't replace a newer one, and a new job goes on where the last one stopped.
"""

from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ...core.episodes import batch_stories, find_stories
from ...core.model import Dispatch, Harvest, Summary, Told
from ...core.settings import Settings
from ...core.stories import Trace
from ...core.summary import summarize_stories
from ...core.windows import ALL_TIME
from ..archive import archive_in_place
from ..metrics import count
from ..refresh import read_windows, recall_told, recall_traces, replace_window
from ..store.carries import Carry
from ..store.layout import Store
from ..store.lock import locked
from ..store.markers import close_ended_windows
from ..store.plan import days_of, finish_plan, plan_since
from ..store.settle import open_for_writing
from ..store.summaries import summary_windows
from ..store.tally import Tally
from .timing import Accumulate, Timing, require_windows


def open_for_stream(root: str, given: Mapping[str, Any]) -> Store:
    require_windows(Settings(**given))
    with locked(root):
        store = open_for_writing(root, given)
    require_windows(store.settings)
    return store


class StreamIntoStore(beam.PTransform[Any, Any]):
    """From `Harvest`s to a `Tally` for each firing."""

    def __init__(self, store: Store, timing: Timing) -> None:
        super().__init__()
        self._store, self._timing = store, timing

    def expand(self, harvests: PCollection[Any]) -> Any:
        keyed = harvests | beam.Map(_for_the_writer, self._store).with_output_types(tuple[str, Any])
        return keyed | beam.ParDo(_Write(self._store, self._timing))


def _for_the_writer(harvest: Harvest, store: Store) -> Any:
    ends = (store.settings.calendar.window_of(dispatch.published).end for dispatch in harvest.dispatches)
    return "", (min(ends, default=ALL_TIME.end), harvest)


class _Write(Accumulate):
    def __init__(self, store: Store, timing: Timing) -> None:
        super().__init__(timing)
        self._root = store.root

    def fire(
        self, key: str, carry: Any, arrivals: Sequence[Any], watermark: datetime
    ) -> Generator[Any, None, tuple[Any, datetime | None]]:
        cutoff = watermark - self._timing.lateness
        with locked(self._root, wait=True) as lease:
            store = open_for_writing(self._root, {})
            archived = archive_in_place(arrivals, store, lease, datetime.now(UTC))
            window_of = store.settings.calendar.window_of
            too_late = sum(window_of(one.published).end <= cutoff for harvest in arrivals for one in harvest.dispatches)
            count("dispatches_too_late", too_late)
            refreshed = _refresh(store, cutoff, watermark)
            close_ended_windows(store, watermark)
            closes = min((window.end for window in summary_windows(store) if window.end > watermark), default=None)
        yield Tally.total([archived, refreshed])
        return None, closes


def _refresh(store: Store, cutoff: datetime, now: datetime) -> Tally:
    """Stale windows that ended before the cutoff are left for `newsbeam run`."""
    windows, days = plan_since(store, cutoff).windows, list(store.archive_days())
    traces: dict[str, list[Trace]] = {}
    told, results = recall_told(store), []
    for window in windows:
        languages: dict[str, list[Dispatch]] = defaultdict(list)
        for day in days_of(window, days):
            for dispatch in read_windows(str(day), [window], store):
                languages[dispatch.language].append(dispatch)
        saved, said, rows = {}, list[Told](), list[Summary]()
        for language, dispatches in languages.items():
            if language not in traces:
                traces[language] = recall_traces(store, language)
            traces[language], stories = find_stories(traces[language], window, dispatches, store.settings)
            saved[language] = traces[language][-1].to_bytes()
            for batch in batch_stories(stories):
                new, summaries = summarize_stories(batch, store.settings, told)
                said += new
                rows += summaries
        told += said
        results.append(replace_window(store, window, rows, Carry(saved, said), now))
    finish_plan(store, [window for _, changed in results for window in changed])
    return Tally.total(tally for tally, _ in results)
