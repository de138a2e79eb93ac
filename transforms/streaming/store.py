"""Keeping a store up to date from a stream.

Every firing takes the store's lock and computes from the archive, never from what the stream carried. So a retry
changes nothing, an older result can't replace a newer one, and a new job goes on where the last one stopped.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ...core.episodes import batch_stories, by_language, find_stories
from ...core.model import UNDATED, Dispatch, ReadResult, Summary, Told, Window
from ...core.settings import Settings
from ...core.summary import summarize_stories
from ...core.windows import ALL_TIME
from ..io.store.archive import read_day
from ..io.store.carries import Carry
from ..io.store.layout import Store
from ..io.store.lock import Lease, locked
from ..io.store.markers import close_ended_windows, read_marker
from ..io.store.plan import days_of, finish_plan, plan_since
from ..io.store.settle import open_for_writing
from ..io.store.succession import adopt_model
from ..io.store.summaries import summary_windows
from ..io.store.tally import Tally
from ..parts.archive import archive_in_place
from ..parts.metrics import count
from ..parts.refresh import read_windows, recall_told, recall_traces, replace_window
from .polling import Round
from .timing import Accumulate, Timing, require_windows


def open_for_stream(root: str, given: Mapping[str, Any], wait_for_lock: bool = False) -> Store:
    require_windows(Settings(**given))
    with locked(root, wait_for_lock):
        store = open_for_writing(root, given)
    require_windows(store.settings)
    return store


class StreamIntoStore(beam.PTransform[Any, Any]):
    """From `ReadResult`s, and any `Round`s among them, to a `Tally` for each firing."""

    def __init__(self, store: Store, timing: Timing) -> None:
        super().__init__()
        self._store, self._timing = store, timing

    def expand(self, results: PCollection[Any]) -> Any:
        keyed = results | beam.Map(_for_the_writer, self._store).with_output_types(tuple[str, Any])
        return keyed | beam.ParDo(_Write(self._store, self._timing))


def _for_the_writer(arrival: Any, store: Store) -> Any:
    dispatches = arrival.dispatches if isinstance(arrival, ReadResult) else ()
    ends = (store.settings.calendar.window_of(dispatch.published).end for dispatch in dispatches)
    return "", (min(ends, default=ALL_TIME.end), arrival)


class _Write(Accumulate):
    def __init__(self, store: Store, timing: Timing) -> None:
        super().__init__(timing)
        self._root = store.root

    def fire(
        self, key: str, carry: Any, arrivals: Sequence[Any], watermark: datetime
    ) -> Generator[Any, None, tuple[Any, datetime | None]]:
        cutoff = watermark - self._timing.lateness
        results = [one for one in arrivals if isinstance(one, ReadResult)]
        with locked(self._root, wait=True) as lease:
            store = adopt_model(open_for_writing(self._root, {}))
            archived = _archive(results, store, lease, cutoff)
            now = max(watermark, _closed_until(store))
            refreshed = _refresh(store, cutoff, now)
            close_ended_windows(store, now)
            closes = min((window.end for window in summary_windows(store) if window.end > now), default=None)
            if rounds := [one for one in arrivals if isinstance(one, Round)]:
                max(rounds, key=lambda one: one.started).save(store)
        yield Tally.total([archived, refreshed])
        return None, closes


def _archive(results: Sequence[ReadResult], store: Store, lease: Lease, cutoff: datetime) -> Tally:
    """Only new dispatches count as too late: a feed lists its old entries at every poll."""
    # A window ends after the cutoff unless it lies before the one that holds the cutoff.
    limit = store.settings.calendar.window_of(cutoff).start
    days = {one.published.date() for result in results for one in result.dispatches if one.published < limit}

    def archived_too_late() -> int:
        columns = (read_day(store, day, ["published"])["published"] for day in days)
        return sum(published < limit for column in columns for published in column.to_pylist())

    before = archived_too_late()
    tally = archive_in_place(results, store, lease, datetime.now(UTC))
    tally.counts["too_late"] = archived_too_late() - before
    count("dispatches_too_late", tally.counts["too_late"])
    return tally


def _closed_until(store: Store) -> datetime:
    """A replay, or a new job, has an earlier watermark, which must not open a window again."""
    markers = ((window, read_marker(store, window)) for window in reversed(summary_windows(store)))
    return next((window.end for window, marker in markers if marker and marker.state == "closed"), UNDATED)


def _refresh(store: Store, cutoff: datetime, now: datetime) -> Tally:
    """Stale windows that ended before the cutoff are left for `newsbeam run`."""
    windows, days, settings = plan_since(store, cutoff).windows, list(store.archive_days()), store.settings

    def archived() -> Iterator[tuple[Window, list[Dispatch]]]:
        for window in windows:
            if found := [one for day in days_of(window, days) for one in read_windows(str(day), [window], store)]:
                yield window, found

    told, results = recall_told(store), {}
    for trace, stories in find_stories(recall_traces(store), archived(), settings):
        told = [one for one in told if settings.remembers(one.window, trace.window)]
        said, rows = list[Told](), list[Summary]()
        for batch in chain.from_iterable(map(batch_stories, by_language(stories).values())):
            new, summaries = summarize_stories(batch, settings, told)
            said += new
            rows += summaries
        told += said
        results[trace.window] = replace_window(store, trace.window, rows, Carry(trace.to_bytes(), said), now)
    for emptied in set(windows).difference(results):
        results[emptied] = replace_window(store, emptied, [], Carry(None, []), now)
    finish_plan(store, [window for _, changed in results.values() for window in changed])
    return Tally.total(tally for tally, _ in results.values())
