"""`watch --streaming`: one pipeline without end, on a runner that can stream."""

import logging
from datetime import UTC, datetime

import apache_beam as beam

from ..core.errors import UsageError
from ..transforms.store.tally import Tally
from ..transforms.streaming.polling import PollFeeds
from ..transforms.streaming.store import StreamIntoStore, open_for_stream
from ..transforms.streaming.timing import EARLY, LATENESS, Timing
from .job import Job
from .runners import is_local, run_pipeline

_LOG = logging.getLogger(__name__)


def stream_job(job: Job) -> None:
    if is_local(job.beam_options):
        raise UsageError("the local runner cannot stream: name another with --runner, or leave --streaming out")
    for flag in ("rebuild", "site", "report", "now"):
        if getattr(job, flag):
            raise UsageError(f"--{flag} does not go with --streaming: use it in a `newsbeam run` beside the stream")
    timing = Timing.of(EARLY, job.allowed_lateness or LATENESS)
    store = open_for_stream(job.output, job.settings)
    polls = PollFeeds(job.inputs, job.every, job.fetch, job.reading(datetime.now(UTC), store.settings.timezone))
    run_pipeline(lambda start: start | polls | StreamIntoStore(store, timing) | beam.Map(_log), job.beam_options, 1)


def _log(tally: Tally) -> None:
    for failure in tally.failures:
        _LOG.warning("%s: %s", *failure)
    _LOG.info("%s; windows rewritten: %s", dict(tally.counts), tally.rewritten)
