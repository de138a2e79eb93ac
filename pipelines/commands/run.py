"""Add feeds or files to a store's archive, and summarize the windows that this changes."""

import argparse
from datetime import UTC, datetime

from ..batch import run_job
from ..job import add_job_arguments, load_job
from ..terminal import printable, say

add_arguments = add_job_arguments


def main(arguments: argparse.Namespace) -> int:
    job = load_job(arguments)
    report = run_job(job, job.now or datetime.now(UTC))
    for failure in report.failures:
        say(f"{failure.feed}: {failure.cause}")
    print(printable(report.closing_line()))
    return report.exit_status
