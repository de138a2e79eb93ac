"""`watch --streaming`: one pipeline without end, whose step is a round of `watch`.

A feed can't be asked for its past, so an entry that waits in the runner is lost if the job is cancelled, or goes back
to a checkpoint. Here nothing waits there: a round spools what it fetches, and archives it, within one call.
"""

import uuid
from collections.abc import Generator
from dataclasses import replace
from datetime import datetime
from typing import Any, NoReturn

from ..core.errors import NewsbeamError, UsageError
from ..transforms.io import files
from ..transforms.io.store import writing
from ..transforms.streaming.ticks import Every, Periodic
from .job import Job
from .rounds import Rounds
from .runners.launch import can_stream, run_pipeline

# Flink's. Other runners ignore them.
_RECOVERY = {
    "checkpointing_interval": 10_000,
    "checkpoint_timeout_millis": 86_400_000,  # a checkpoint waits for the round, which may be a long backfill
    # Or what a step gives during a checkpoint waits for its next input, which after the first tick never comes.
    "finish_bundle_before_checkpointing": True,
    # Its own default is to retry for ever, and the command would never learn the cause.
    "number_of_execution_retries": 10,
    "execution_retry_delay": 5_000,
}


def stream_job(job: Job) -> NoReturn:
    """A KeyboardInterrupt cancels the job."""
    if not can_stream(job.beam_options):
        raise UsageError("this runner cannot stream: name one that can with --runner, or leave --streaming out")
    for flag in ("rebuild", "now"):
        if getattr(job, flag):
            raise UsageError(f"--{flag} does not go with --streaming: use it in a `newsbeam run` beside the stream")
    # A wrong setting is refused here, while someone is looking.
    with writing(job.output, job.settings, wait=job.wait_for_lock) as writer:
        permit = writer.store.note(f"stream-{uuid.uuid4().hex[:8]}")
        permit.write(None)
    try:
        rounds = Every(job.every, _Round(_for_a_worker(job), permit.path))
        run_pipeline(lambda start: start | rounds, {**_RECOVERY, **job.beam_options})
    finally:
        permit.delete()
    raise NewsbeamError("the runner has ended the stream")


def _for_a_worker(job: Job) -> Job:
    """It has another working folder."""
    inputs = [
        one if "://" in one.location else one._replace(location=files.absolute(one.location)) for one in job.inputs
    ]
    site, report, config = (path and files.absolute(path) for path in (job.site, job.report, job.kafka_config))
    return replace(job, inputs=inputs, site=site, report=report, kafka_config=config, wait_for_lock=True)


class _Round(Periodic):
    """It logs on the worker's standard error, which is the command's own where the worker runs inside it."""

    def __init__(self, job: Job, permit: str) -> None:
        super().__init__()
        self._rounds, self._permit = Rounds(lambda: job), permit

    def work(self, now: datetime, carry: Any) -> Generator[Any, None, None]:
        # A runner may not cancel a job when it is asked to. Or its workers may see another folder as the store.
        if not files.exists(self._permit):
            raise NewsbeamError(f"{self._permit} is not there: watch has stopped, or this worker cannot see the store")
        self._rounds.note(now, self._rounds.run_next(now))
        yield from ()
