"""Poll the feeds again and again, and keep the store's summaries current. SIGTERM or Ctrl-C stops it."""

import argparse
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from ...core.errors import NewsbeamError, UsageError
from ...transforms.sources.http.health import Heartbeat, delete_heartbeat, write_heartbeat
from ...transforms.store.layout import Store
from ..batch import run_job
from ..job import Job, add_job_arguments, load_job
from ..terminal import say


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def sleep(self, span: timedelta) -> None:
        time.sleep(span.total_seconds())


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_job_arguments(parser)


def main(arguments: argparse.Namespace) -> int:
    return watch(arguments, Clock())


def watch(arguments: argparse.Namespace, clock: Clock) -> int:
    """Wrong usage ends it at the start, while someone is looking. After that, only a signal does."""
    job = load_job(arguments)
    if not job.inputs:
        raise UsageError("watch needs at least one INPUT")
    is_first = True
    with suppress(KeyboardInterrupt), _interrupted_by_signals() as signals:
        # A library may swallow the interrupt, or wrap it in an error of its own.
        while not signals:
            started = clock.now()
            job, error = _round(arguments, job, started, is_first)
            is_first = False
            if not signals:
                _note(job, Heartbeat(job.now or started, (job.now or started) + job.every, error))
                clock.sleep(job.every - min(max(clock.now() - started, timedelta(0)), job.every))
    _note(job, None)
    return 0


def _round(arguments: argparse.Namespace, job: Job, now: datetime, is_first: bool) -> tuple[Job, str | None]:
    """The job as it now stands, and what went wrong, if anything."""
    problem = None
    try:
        job = load_job(arguments)
    except (NewsbeamError, OSError) as error:
        # Feeds don't wait while someone mends a typing mistake.
        problem = f"{error} (going on with the settings from before)"
        _log(now, problem)
    try:
        report = run_job(job, job.now or now)
    except Exception as error:
        if is_first and isinstance(error, UsageError):
            raise
        problem = str(error) if isinstance(error, NewsbeamError | OSError) else f"{type(error).__name__}: {error}"
        _log(now, f"this round failed: {problem}")
        return job, problem
    for failure in report.failures:
        _log(now, f"{failure.feed}: {failure.cause}")
    _log(now, report.closing_line())
    return job, problem


def _log(now: datetime, message: str) -> None:
    with suppress(OSError):  # the log may be on the disk that is full
        say(f"{now:%Y-%m-%dT%H:%M:%SZ} {message}")


def _note(job: Job, heartbeat: Heartbeat | None) -> None:
    """If it can't be written, `status` sees an overdue one."""
    with suppress(Exception):
        store = Store.open(job.output)
        if heartbeat:
            write_heartbeat(store, heartbeat)
        else:
            delete_heartbeat(store)


@contextmanager
def _interrupted_by_signals() -> Iterator[list[int]]:
    """A round can be broken off anywhere, since the next one finishes its work. Yields the signals received."""
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    before = {number: signal.signal(number, interrupt) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
