"""Changing a store. Each change first makes sure that the store is still this writer's."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from ....core.intake.identity import Version
from ....core.intake.options import Document, ReadOptions
from ....core.model import Dispatch, Reject, Summary, Window
from .archive import add_dispatches, add_rejects
from .carries import Carry, load_carry, save_carry
from .known_files import KnownFiles
from .lock import Lease, locked
from .plan import finish_plan, load_plan, make_plan
from .queries import Store, days_of
from .register import recognise
from .settle import open_for_writing
from .summaries import close_ended_windows, write_summaries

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
        """One that travels to a pipeline's workers. It holds the store until `lease.release()`."""
        with writing(root, given) as writer:
            store = writer.with_todays_models().store
        lease = Lease(root, _PIPELINE_LEASE_SECONDS)
        lease.take()
        return cls(store, lease)

    def with_todays_models(self) -> "Writer":
        """Computing needs this first. It stands apart since it loads the models."""
        from .succession import adopt_model

        return replace(self, store=adopt_model(self._checked()))

    def known_files(self, documents: Sequence[Document], options: ReadOptions) -> KnownFiles:
        return KnownFiles(self.store, documents, options)

    def recognise(self, shard: int, versions: Sequence[Version]) -> tuple[list[Dispatch], list[Reject]]:
        """The dispatches to archive, and the rejects of those that are too old for it."""
        return recognise(self._checked(), shard, versions)

    def add_dispatches(self, part: str, dispatches: Sequence[Dispatch]) -> tuple[list[Dispatch], int]:
        """No other `part` has the same days. Returns the new ones, and how many were edited."""
        return add_dispatches(self._checked(), part, dispatches)

    def add_rejects(self, rejects: Counter[Reject], now: datetime) -> None:
        add_rejects(self._checked(), rejects, now)

    def plan(self, slice_bytes: int | None, cutoff: datetime) -> dict[Window, Sequence[date]]:
        """The windows to compute next, each with its days in the archive."""
        days = list(self.store.days())
        return {window: days_of(window, days) for window in make_plan(self._checked(), slice_bytes, cutoff).windows}

    def remembered(self) -> dict[Window, Carry]:
        """The saved carries that the planned windows need."""
        return {window: load_carry(self.store, window) for window in load_plan(self.store).remembered}

    def replace_window(self, window: Window, rows: Sequence[Summary], carry: Carry, now: datetime) -> tuple[bool, bool]:
        """Returns whether its carry changed, and whether its rows did."""
        return save_carry(self._checked(), window, carry), write_summaries(self.store, window, rows, now)

    def finish_plan(self, changed_carries: Collection[Window]) -> None:
        finish_plan(self._checked(), changed_carries)

    def close_ended_windows(self, now: datetime) -> None:
        close_ended_windows(self._checked(), now)

    def _checked(self) -> Store:
        self.lease.renew()
        return self.store
