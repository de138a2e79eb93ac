"""`watch --streaming`: one pipeline without end, on a runner that can stream."""

from contextlib import nullcontext
from datetime import UTC, datetime
from typing import NoReturn

import apache_beam as beam

from ..core.durations import format_duration
from ..core.errors import NewsbeamError, UsageError
from ..core.settings import Settings
from ..transforms import ReadFromFeeds, UpdateStore
from ..transforms.io.store import Store, Tally, writing
from .job import Job
from .report import Report
from .runners.launch import can_stream, run_pipeline
from .terminal import say

# A poll's entries come all at once, and are in no file until they are archived. So they hardly wait.
_EARLY = "5s"


def stream_job(job: Job) -> NoReturn:
    """A KeyboardInterrupt cancels the job."""
    if not can_stream(job.beam_options):
        raise UsageError("this runner cannot stream: name one that can with --runner, or leave --streaming out")
    for flag in ("rebuild", "site", "report", "now"):
        if getattr(job, flag):
            raise UsageError(f"--{flag} does not go with --streaming: use it in a `newsbeam run` beside the stream")
    if job.digests:
        raise UsageError("[digest] does not go with --streaming: use it in a `newsbeam run` beside the stream")
    with writing(job.output, job.settings, wait=True) if job.wait_for_lock else nullcontext():
        store = Store.find(job.output)
    reading = job.reading(datetime.now(UTC), (store.settings if store else Settings(**job.settings)).timezone)
    read = ReadFromFeeds(job.inputs, every=format_duration(job.every), fetch=job.fetch, **vars(reading)).by_document()
    write = UpdateStore(job.output, early=_EARLY, allowed_lateness=job.allowed_lateness, **job.settings)
    run_pipeline(lambda start: start | read | write | beam.Map(_log, job.output), job.beam_options)
    raise NewsbeamError("the runner has ended the stream")


def _log(tally: Tally, root: str) -> None:
    """On the worker's standard error, which is the command's own where the worker runs inside it."""
    failures = sorted(set(tally.failures))  # a firing may hold several polls
    lines = [": ".join(failure) for failure in failures]
    if tally.counts["read"] or tally.rewritten:
        lines.append(Report(root, tally, (), failures, feeds=0, strict=False).closing_line())
    if too_late := tally.counts["too_late"]:
        lines.append(f"{too_late:,} archived past the allowed lateness: `newsbeam run --output {root}` summarizes them")
    for line in lines:
        say(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} {line}")
