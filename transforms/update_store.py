"""`newsbeam run` as a transform."""

import os
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any
from weakref import WeakKeyDictionary

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ..core.errors import UsageError
from ..core.intake.dates import parse_instant
from ..core.settings import Settings
from .io import files
from .io.store.layout import Store
from .io.store.lock import Lease
from .io.store.markers import close_ended_windows
from .io.store.settle import open_for_writing
from .io.store.succession import adopt_model
from .io.store.tally import Tally
from .parts.adopt import AdoptRows
from .parts.archive import ArchiveEntries
from .parts.refresh import RefreshWindows
from .parts.shuffle import WhenAllDone
from .sentences import DEFAULT_SHARDS
from .streaming.store import StreamIntoStore, open_for_stream
from .streaming.timing import EARLY, LATENESS, Timing

# A pipeline has no one process to keep a heartbeat, so its lease must outlast its slowest stage.
_LEASE_SECONDS = 3600
_CLAIMED: WeakKeyDictionary[beam.Pipeline, set[str]] = WeakKeyDictionary()


class UpdateStore(beam.PTransform[Any, Any]):
    """Archives dispatch-shaped rows, then computes the windows that this changes. Gives a `Tally` of it.

    Keywords are those of `Settings`. Omitted ones take the store's, and a different one is refused.
    """

    def __init__(
        self,
        store: str | os.PathLike[str],
        settings: Settings | None = None,
        *,
        language: str | None = None,
        now: datetime | None = None,
        shards: int = DEFAULT_SHARDS,
        early: str = EARLY,
        allowed_lateness: str = LATENESS,
        **named: Any,
    ) -> None:
        super().__init__()
        Settings.of(settings, **named)
        self._root = files.absolute(store)
        self._given = {**(asdict(settings) if settings else {}), **named}
        self._language, self._now, self._shards = language, parse_instant(now) if now else None, shards
        self._timing = Timing.of(early, allowed_lateness)

    def expand(self, rows: PCollection[Any]) -> Any:
        if not rows.is_bounded:
            store = open_for_stream(self._root, self._given)
            return (
                rows
                | AdoptRows(store.settings.timezone, self._language, self._now)
                | StreamIntoStore(store, self._timing)
            )
        if self._root in (claimed := _CLAIMED.setdefault(rows.pipeline, set())):
            raise UsageError(f"this pipeline already updates {self._root}: flatten the rows into one UpdateStore")
        claimed.add(self._root)
        lease = Lease(self._root, _LEASE_SECONDS)
        lease.take()
        try:
            store = adopt_model(open_for_writing(self._root, self._given))
        except BaseException:
            lease.release()
            raise
        now = self._now or datetime.now(UTC)
        archived = rows | AdoptRows(store.settings.timezone, self._language, now) | ArchiveEntries(store, lease, now)
        refreshed = archived | RefreshWindows(store, lease, now, self._shards)
        tallies = (archived, refreshed) | beam.Flatten() | WhenAllDone()
        return tallies | beam.Map(_finish, store, lease, now)


def _finish(tallies: Any, store: Store, lease: Lease, now: datetime) -> Any:
    close_ended_windows(store, now)
    lease.release()
    return Tally.total(tallies)
