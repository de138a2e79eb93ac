"""A run's pipeline, sized for its work. This is where a command starts to need Beam."""

import gc
import os
from collections.abc import Sequence
from contextlib import nullcontext

import apache_beam as beam

from ..core.intake.options import Document, ReadOptions
from ..core.stages import run_stages
from ..transforms import ReadFromFeeds, UpdateStore
from ..transforms.io import files
from ..transforms.io.sources.reading import read_file
from ..transforms.io.store import Tally, Writer
from ..transforms.parts.update import SLICE_BYTES, Update
from ..transforms.sentences import DEFAULT_SHARDS
from .job import Job
from .runners.launch import Workers, is_local, run_pipeline

# Past a few, threads only wait for Python's lock.
_MOST_THREADS = 4
_BYTES_PER_THREAD = 1 << 20
_BYTES_PER_SHARD = 2 << 20


def update(writer: Writer, job: Job, documents: Sequence[Document], reading: ReadOptions) -> Tally:
    """Archives the documents, and summarizes the first slice of what is stale; on a cluster, all of it."""
    if job.beam_options.get("streaming"):  # this is a step of a pipeline already
        results = (result for document in documents for result in read_file(document, reading))
        return Tally.total(run_stages(Update(writer, reading.now, 1, SLICE_BYTES).stages(), results)["done"])
    read_bytes = sum(status.st_size for one in documents if (status := files.local_status(one.path)))
    size = read_bytes + writer.store.bytes_to_summarize()
    if is_local(job.beam_options):
        threads = min(os.cpu_count() or 1, _MOST_THREADS, 1 + size // _BYTES_PER_THREAD)
        workers = Workers(job.workers, are_processes=True) if job.workers else Workers(threads)
        shards = workers.number * max(1, min(size, SLICE_BYTES) // _BYTES_PER_SHARD // workers.number)
        slice_bytes = SLICE_BYTES
    else:
        # A cluster may run a step twice, and only a plan without a size comes out the same again.
        workers, shards, slice_bytes = Workers(), DEFAULT_SHARDS + size // _BYTES_PER_SHARD, None
    read = ReadFromFeeds(documents, **vars(reading)).by_document()
    if not gc.get_freeze_count():
        gc.freeze()  # the libraries' objects, which would make each collection slow
    is_large = is_local(job.beam_options) and read_bytes > SLICE_BYTES // 2
    with writer.store.scratch_folder() if is_large else nullcontext() as scratch:
        write = UpdateStore(writer, now=reading.now, shards=shards, slice_bytes=slice_bytes, scratch=scratch)
        save = beam.Map(Tally.save, writer.store)
        run_pipeline(lambda start: start | read | write | save, job.beam_options, workers)
    gc.collect()  # a finished pipeline's buffers hang in cycles
    return Tally.collect(writer.store)
