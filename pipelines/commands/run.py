"""Add feeds or files to a store's archive, and summarize the windows that this changes."""

import argparse
from datetime import UTC, datetime

from ...core.errors import UsageError
from ..batch import run_job
from ..job import add_job_arguments, load_job
from ..terminal import printable, say

add_arguments = add_job_arguments


def main(arguments: argparse.Namespace) -> int:
    job = load_job(arguments)
    if job.beam_options.get("streaming"):
        raise UsageError("run ends when its input does: for a stream, use `newsbeam watch --streaming`")
    report = run_job(job, job.now or datetime.now(UTC))
    for failure in report.failures:
        say(f"{failure.feed}: {failure.cause}")
    print(printable(report.closing_line()))
    return report.exit_status
