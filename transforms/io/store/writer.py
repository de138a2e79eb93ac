"""Changing a store. Each change first makes sure that the store is still this writer's."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from ....core.errors import NewsbeamError
from ....core.identity import Version
from ....core.intake.options import Document, ReadOptions
from ....core.model import Dispatch, Failure, Reject, Summary, Window
from ....core.topics import assign_topics
from .. import files
from .archive import Change, add_rejects, apply_changes, changes_of
from .carries import Carry, find_carry, load_carry, save_carry
from .corrections import add_correction, undo_correction
from .forgotten import Forgotten
from .health import windows_behind
from .known_files import KnownFiles
from .lock import Lease, locked
from .plan import finish_plan, load_plan, make_plan
from .queries import Store, days_of
from .register import recognise, unfinished_edits
from .settle import open_for_writing
from .stale import record_stale
from .summaries import close_ended_windows, digest_of_summaries, write_summaries
from .takedown import Takedown, forget

# A pipeline has no one process to keep a heartbeat, so its lease must outlast its slowest stage.
_PIPELINE_LEASE_SECONDS = 3600


@contextmanager
def writing(root: str, given: Mapping[str, Any], *, rebuild: bool = False, wait: bool = False) -> Iterator["Writer"]:
    """Locks the store, and makes or migrates it. `given` holds just the settings that the user named."""
    with locked(root, wait) as lease:
        yield Writer(open_for_writing(root, given, rebuild), lease)


@dataclass(frozen=True)
class Writer:
    store: Store
    lease: Lease

    @classmethod
    def for_pipeline(cls, root: str, given: Mapping[str, Any]) -> "Writer":
        """One that travels to a pipeline's workers, and holds the store from `begin` until `lease.release()`."""
        with writing(root, given) as writer:
            return cls(writer.with_todays_models().store, Lease(root, _PIPELINE_LEASE_SECONDS))

    def begin(self) -> None:
        """Called once the input is whole, so that a pipeline which fails before then has claimed nothing."""
        self.lease.take(wait=True)
        if Store.open(self.store.root) != self.store:
            raise NewsbeamError(f"{self.store.root} was rebuilt since this pipeline was made: run it again")

    def with_todays_models(self) -> "Writer":
        """Computing needs this first. It stands apart since it loads the models."""
        from .succession import adopt_model

        return replace(self, store=adopt_model(self._checked()))

    def known_files(self, documents: Sequence[Document], options: ReadOptions) -> KnownFiles:
        return KnownFiles(self.store, documents, options)

    def has_work(self) -> bool:
        """Whether an earlier writer has left some."""
        return bool(self.store.stale_windows() or unfinished_edits(self.store))

    def look_for_work(self) -> None:
        """Marks as stale what damage from outside has left behind the archive."""
        record_stale(self._checked(), "behind", windows_behind(self.store))

    def recognise(self, shard: int, versions: Sequence[Version]) -> tuple[list[Change], list[Reject]]:
        """What to archive, and the rejects of what was pruned or forgotten."""
        histories, rejects = recognise(self._checked(), shard, versions)
        current = [history.current for history in histories if history.current]
        with_topic = {one.dispatch_id: one for one in assign_topics(current, self.store.settings.topics)}
        changes = changes_of(histories)
        return [one._replace(current=one.current and with_topic[one.dispatch_id]) for one in changes], rejects

    def archive(self, part: str, changes: Sequence[Change]) -> tuple[list[Dispatch], int]:
        """No other `part` has the same days. Returns the new dispatches, and how many were edited."""
        return apply_changes(self._checked(), part, changes)

    def add_rejects(self, rejects: Counter[Reject], now: datetime) -> None:
        add_rejects(self._checked(), rejects, now)

    def plan(self, slice_bytes: int | None, cutoff: datetime) -> tuple[dict[Window, Sequence[date]], list[Failure]]:
        """Once all is archived: the windows to compute next, each with its days, and the damage that stops others."""
        for journal in unfinished_edits(self._checked()):
            files.delete(journal)
        (plan, damage), days = make_plan(self.store, slice_bytes, cutoff), list(self.store.days())
        return {window: days_of(window, days) for window in plan.windows}, damage

    def remembered(self) -> dict[Window, Carry]:
        """The saved carries that the planned windows need."""
        return {window: load_carry(self.store, window) for window in load_plan(self.store).remembered}

    def saved_carry(self, window: Window) -> Carry | None:
        return find_carry(self.store, window)

    def reusable(self, window: Window) -> Carry | None:
        """The window's carry, if its summaries are still those that the carry tells of."""
        carry = find_carry(self.store, window)
        return carry if carry and carry.summaries == digest_of_summaries(self.store, window) else None

    def replace_window(self, window: Window, rows: Sequence[Summary], carry: Carry, now: datetime) -> bool:
        """Returns whether its rows changed."""
        changed = write_summaries(self._checked(), window, rows, now)
        save_carry(self.store, window, carry._replace(summaries=digest_of_summaries(self.store, window)))
        return changed

    def finish_plan(self, changed: Collection[Window], is_reached: Callable[[Window], bool]) -> None:
        """Of the windows that follow the `changed` ones, those that the change reaches stay stale."""
        finish_plan(self._checked(), changed, is_reached)

    def close_ended_windows(self, now: datetime) -> None:
        close_ended_windows(self._checked(), now)

    def forget(self, wanted: Takedown, versions: Sequence[Dispatch]) -> None:
        """`end_forgetting` follows when their windows and pages are new."""
        forget(self._checked(), wanted, versions)

    def is_forgetting(self) -> bool:
        return Forgotten.of(self.store).is_pending

    def end_forgetting(self) -> None:
        Forgotten.of(self._checked())._replace(is_pending=False).save(self.store)

    def correct(self, first: str, second: str, together: bool) -> int:
        """Returns the correction's number."""
        return add_correction(self._checked(), first, second, together)

    def undo_correction(self, number: int) -> None:
        undo_correction(self._checked(), number)

    def _checked(self) -> Store:
        self.lease.renew()
        return self.store
