"""`newsbeam run`."""

from datetime import UTC, datetime
from typing import Any

from ...core.errors import UsageError
from ..batch import run_job
from ..terminal import printable, say
from .job_options import job_command, load_job


@job_command
def command(**options: Any) -> int:
    """Add feeds or files to a store, and summarize what they change."""
    job = load_job(**options)
    if job.beam_options.get("streaming"):
        raise UsageError("run ends when its input does: for a stream, use `newsbeam watch --streaming`")
    report = run_job(job, job.now or datetime.now(UTC))
    for failure in report.failures:
        say(f"{failure.feed}: {failure.cause}")
    print(printable(report.closing_line()))
    return report.exit_status
