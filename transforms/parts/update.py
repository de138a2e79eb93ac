"""Updating a store, as a chain of stages: archive what was read, plan, take the core's way, and write the windows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from typing import Any

from ...core.model import ReadResult, Reject, Summary, Window
from ...core.stages import Message, Stage, send
from ...core.stories import Trace
from ...core.way import profile_dispatches, shard_of_story, story_stages, summary_stage
from ...core.windows import ALL_TIME
from ..io.store import SHARDS, Carry, Tally, Writer, window_name
from .identify import sort_versions
from .reach import CarryChange, change_of, is_reached
from .reuse import Episode, episodes_of, summarize_changed, told_in

# To bound its memory, a local backfill goes in slices of about so much archive.
SLICE_BYTES = 32 << 20
# The key of all that is no dispatch.
_REST = "rest"
# Days are dealt into so many sets, each with one record of its stale windows.
_SETS_OF_DAYS = 32


@dataclass(frozen=True)
class Update:
    """Its stages take `ReadResult`s, and send one `Tally` on to "done"."""

    writer: Writer
    now: datetime
    shards: int
    slice_bytes: int | None = None  # of stale archive to summarize; None is all
    watermark: datetime | None = None  # closes windows in place of `now`
    cutoff: datetime = ALL_TIME.start  # stale windows that ended by then are left so
    legs: int = 1  # of a relay

    def stages(self) -> list[Stage]:
        settings = self.writer.store.settings
        return [
            Stage("sort", _sort),
            Stage("recognise", self._recognise, keys=[str(shard) for shard in range(SHARDS)]),
            Stage("archive", self._archive),
            Stage("plan", self._plan),
            Stage("profile", self._profile, shortcut="gather"),
            *story_stages(settings, self.shards),
            Stage("summarize", partial(summarize_changed, summary_stage(settings), settings), carry_of=told_in),
            Stage("write", self._write),
            Stage("finish", self._finish),
        ]

    def _recognise(self, shard: str, versions: list[Any]) -> Iterator[Message]:
        changes, rejects = self.writer.recognise(int(shard), versions)
        yield from send("archive", changes, lambda one: one.day.toordinal() % _SETS_OF_DAYS)
        # Even without any, so that the later stages are called.
        yield Message("archive", _REST, [(-len(rejects), ReadResult("", "records", rejects=rejects))])

    def _archive(self, key: str, values: list[Any]) -> Iterator[Message]:
        if key == _REST:
            tally = self._keep_rejects(values)
        else:
            new, edited = self.writer.archive(key, values)
            window_of = self.writer.store.settings.calendar.window_of
            too_late = sum(window_of(one.published).end <= self.cutoff for one in new)
            tally = Tally(Counter(new=len(new), edited=edited, too_late=too_late))
        yield Message("plan", "", [tally])

    def _keep_rejects(self, parts: Sequence[tuple[int, ReadResult]]) -> Tally:
        tally, rejects = Tally(), Counter[Reject]()
        for accepted, result in parts:
            tally.counts.update(read=accepted + len(result.rejects), rejected=len(result.rejects))
            tally.failures += [result.failure] if result.failure else []
            # Two polls of a feed show the same faults again; two parts of a file show different ones.
            if result.kind == "feed":
                rejects |= Counter(result.rejects)
            else:
                rejects.update(result.rejects)
        self.writer.add_rejects(rejects, self.now)
        return tally

    def _plan(self, _: str, tallies: list[Tally]) -> Iterator[Message]:
        planned, damage = self.writer.plan(self.slice_bytes, self.cutoff)
        windows = list(planned)
        for leg in range(self.legs):
            own = windows[len(windows) * leg // self.legs : len(windows) * (leg + 1) // self.legs]
            yield from (one._replace(leg=leg) for one in self._start({window: planned[window] for window in own}))
        if planned:
            yield from self._recall()
        yield Message("finish", "", [*tallies, Tally(Counter(planned=len(planned)), damage)])

    def _start(self, planned: Mapping[Window, Sequence[date]]) -> Iterator[Message]:
        by_day = ((day, window) for window, days in planned.items() for day in days)
        yield from send("profile", by_day, lambda one: one[0].toordinal() % self.shards)
        # A window that has lost its last dispatch gets nothing else, and must still be cleared.
        yield from send("write", planned, lambda window: window.start)
        for carry in filter(None, map(self.writer.reusable, planned)):
            yield from send("summarize", episodes_of(carry), lambda one: shard_of_story(self.shards, one.told))

    def _recall(self) -> Iterator[Message]:
        carries = self.writer.remembered()
        traces = [Trace.from_bytes(window, one.trace) for window, one in carries.items() if one.trace is not None]
        yield Message("link", "", [*traces, *self.writer.store.corrections().values()])
        told = (told for one in carries.values() for told in one.told)
        yield from send("summarize", told, partial(shard_of_story, self.shards))

    def _profile(self, _: str, planned: list[tuple[date, Window]]) -> Iterator[Message]:
        store, windows = self.writer.store, {window for _, window in planned}
        window_of, horizon = store.settings.calendar.window_of, store.horizon()
        archived = (one for day in sorted({day for day, _ in planned}) for one in store.dispatches(day))
        due = [one for one in archived if window_of(one.published) in windows and one.published >= horizon]
        return profile_dispatches(due, store.settings)

    def _write(self, _: str, parts: list[Window | Trace | Episode | Summary]) -> Iterator[Message]:
        (window,) = (one for one in parts if isinstance(one, Window))
        rows = [one for one in parts if isinstance(one, Summary)]
        episodes = [one for one in parts if isinstance(one, Episode)]
        bases = {one.told.story_id: one.basis for one in episodes}
        if unchanged := bases.keys() - {row.story_id for row in rows}:
            rows += [row for row in self.writer.store.summaries(window) if row.story_id in unchanged]
        trace = next((one.to_bytes() for one in parts if isinstance(one, Trace)), None)
        carry = Carry(trace, [one.told for one in episodes], bases)
        if change := change_of(window, self.writer.saved_carry(window), carry):
            yield Message("finish", "", [change])
        if self.writer.replace_window(window, rows, carry, self.watermark or self.now):
            yield Message("finish", "", [Tally(Counter(stories=len(rows)), rewritten=[window_name(window)])])

    def _finish(self, _: str, results: list[Tally | CarryChange]) -> Iterator[Message]:
        store, changes = self.writer.store, [one for one in results if isinstance(one, CarryChange)]
        corrections = list(store.corrections().values())
        self.writer.finish_plan(
            [one.window for one in changes],
            lambda window: is_reached(window, self.writer.saved_carry(window), changes, store.settings, corrections),
        )
        self.writer.close_ended_windows(self.watermark or self.now)
        yield Message("done", "", [Tally.total(one for one in results if isinstance(one, Tally))])


def _sort(key: str, results: list[ReadResult]) -> Iterator[Message]:
    yield from sort_versions(key, results)
    for result in results:
        yield Message("archive", _REST, [(len(result.dispatches), result._replace(dispatches=()))])
