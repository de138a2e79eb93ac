"""A run's pipeline. This is where a command starts to need Beam."""

import gc
from collections.abc import Sequence

import apache_beam as beam

from ..core.intake.options import Document, ReadOptions
from ..transforms import ReadFromFeeds, UpdateStore
from ..transforms.io.sources.reading import size_of
from ..transforms.io.store import Tally, Writer
from ..transforms.parts.crew import Crew
from ..transforms.sentences import DEFAULT_SHARDS
from .job import Job
from .runners.launch import run_pipeline

_BYTES_PER_SHARD = 2 << 20


def update(writer: Writer, job: Job, documents: Sequence[Document], reading: ReadOptions, crew: Crew | None) -> Tally:
    """Archives the documents, and summarizes the first slice of what is stale.

    A cluster has no crew, and does all of it: it may run a step twice, and only a whole plan comes out the same again.
    """
    size = sum(map(size_of, documents)) + writer.store.stale_bytes()
    shards = crew.size if crew else DEFAULT_SHARDS + size // _BYTES_PER_SHARD
    read = ReadFromFeeds(documents, **vars(reading)).by_document(crew)
    write, save = UpdateStore(writer, now=reading.now, shards=shards, crew=crew), beam.Map(Tally.save, writer.store)
    if not gc.get_freeze_count():
        gc.freeze()  # the libraries' objects, which would make each collection slow
    # A stream's round is a step on its runner already, and runs this pipeline there.
    run_pipeline(
        lambda start: start | read | write | save, {} if job.beam_options.get("streaming") else job.beam_options
    )
    gc.collect()  # a finished pipeline's buffers hang in cycles
    return Tally.collect(writer.store)
