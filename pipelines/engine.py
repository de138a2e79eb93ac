"""The two batch pipelines of a run. This is where a command starts to need Beam."""

import gc
import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ..core.intake.options import Document, ReadOptions
from ..core.model import Window
from ..transforms.io import files
from ..transforms.io.store.layout import Store
from ..transforms.io.store.lock import Lease
from ..transforms.io.store.plan import days_of
from ..transforms.io.store.tally import Tally
from ..transforms.parts.archive import ArchiveEntries
from ..transforms.parts.refresh import RefreshWindows
from ..transforms.read import ReadDocuments
from ..transforms.sentences import DEFAULT_SHARDS
from .job import Job
from .runners.launch import is_local, run_pipeline
from .runners.local_engine import Workers
from .terminal import show_progress

# Sizes are of the archive's files. The local engine shuffles in memory, so a backfill goes through it in slices.
_SLICE_BYTES = 32 << 20
# Past a few, threads only wait for Python's lock.
_MOST_THREADS = 4
_BYTES_PER_THREAD = 1 << 20
_BYTES_PER_SHARD = 2 << 20


@dataclass(frozen=True)
class Engine:
    store: Store
    lease: Lease
    job: Job
    now: datetime

    def archive(self, documents: Sequence[Document], reading: ReadOptions) -> Tally:
        show_progress(f"Reading {len(documents):,} documents")
        archive = ArchiveEntries(self.store, self.lease, self.now)
        statuses = (files.local_status(document.path) for document in documents)
        workers = self._workers(sum(status.st_size for status in statuses if status))
        # Parsing holds Python's lock, and not every parser is safe in threads, so threads share only the later steps.
        shared = workers.are_processes or not is_local(self.job.beam_options)
        listed = beam.Create(documents, reshuffle=shared)
        return self._run(lambda start: start | listed | ReadDocuments(reading) | archive, workers)

    def refresh(self, stale: Collection[Window]) -> Tally:
        """The first slice of the stale windows; on a cluster, all of them."""
        show_progress(f"Summarizing: {len(stale):,} windows to go")
        sizes = self.store.archive_days()
        days = list(sizes)
        size = sum(sizes[day] for day in {day for window in stale for day in days_of(window, days)})
        if is_local(self.job.beam_options):
            size, slice_bytes = min(size, _SLICE_BYTES), _SLICE_BYTES
            workers = self._workers(size)
            shards = workers.number * max(1, size // _BYTES_PER_SHARD // workers.number)
        else:
            # A cluster may run a step twice, and only a plan without a size comes out the same again.
            workers, shards, slice_bytes = Workers(), DEFAULT_SHARDS + size // _BYTES_PER_SHARD, None
        refresh = RefreshWindows(self.store, self.lease, self.now, shards, slice_bytes)
        return self._run(lambda start: start | beam.Impulse() | refresh, workers)

    def _workers(self, size: int) -> Workers:
        threads = min(os.cpu_count() or 1, _MOST_THREADS, 1 + size // _BYTES_PER_THREAD)
        return Workers(self.job.workers, are_processes=True) if self.job.workers else Workers(threads)

    def _run(self, build: Callable[[beam.Pipeline], PCollection[Any]], workers: Workers) -> Tally:
        if not gc.get_freeze_count():
            gc.freeze()  # the libraries' objects, which would make each collection slow
        run_pipeline(lambda start: build(start) | beam.Map(Tally.save, self.store), self.job.beam_options, workers)
        gc.collect()  # a finished pipeline's buffers hang in cycles
        return Tally.collect(self.store)
