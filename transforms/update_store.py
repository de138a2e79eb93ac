"""`newsbeam run` as a transform."""

import os
from dataclasses import asdict
from datetime import datetime
from typing import Any

import apache_beam as beam

from ..core.settings import Settings
from . import files
from .adopt import AdoptRows, read_options
from .archive import ArchiveHarvests
from .refresh import RefreshWindows
from .sentences import DEFAULT_SHARDS
from .store.layout import Store
from .store.lock import Lease
from .store.markers import close_ended_windows
from .store.settle import open_for_writing
from .store.tally import Tally

# A pipeline has no one process to keep a heartbeat, so its lease must outlast its slowest stage.
_LEASE_SECONDS = 3600


class UpdateStore(beam.PTransform):
    """Archives dispatch-shaped rows, then computes the windows that this changes. Gives one `Tally`.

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
        **named: Any,
    ) -> None:
        super().__init__()
        Settings.of(settings, **named)
        self._root = files.absolute(store)
        self._given = {**(asdict(settings) if settings else {}), **named}
        self._language, self._now, self._shards = language, now, shards

    def expand(self, rows: beam.PCollection) -> beam.PCollection:
        lease = Lease(self._root, _LEASE_SECONDS)
        lease.take()
        try:
            store = open_for_writing(self._root, self._given)
        except BaseException:
            lease.release()
            raise
        reading = read_options(store.settings, self._language, self._now)
        archived = rows | AdoptRows(reading) | ArchiveHarvests(store, lease, reading.now)
        refreshed = archived | RefreshWindows(store, lease, reading.now, self._shards)
        tallies = (archived, refreshed) | beam.Flatten() | beam.combiners.ToList()
        return tallies | beam.Map(_finish, store, lease, reading.now)


def _finish(tallies: Any, store: Store, lease: Lease, now: datetime) -> Any:
    close_ended_windows(store, now)
    lease.release()
    return Tally.total(tallies)
