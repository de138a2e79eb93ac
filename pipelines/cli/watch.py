"""`newsbeam watch`."""

import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import click

from ..job import Job
from ..rounds import Rounds
from .job_options import job_command, load_job

_PATIENCE_SECONDS = 10  # for stopping, before the interrupt is repeated


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def sleep(self, span: timedelta) -> None:
        time.sleep(span.total_seconds())


@job_command
def command(**_: Any) -> int:
    """Poll the feeds again and again, and keep the summaries current. SIGTERM or Ctrl-C stops it."""
    return watch(click.get_current_context().obj, Clock())


def watch(arguments: Sequence[str], clock: Clock) -> int:
    """Wrong usage ends it at the start, while someone is looking. After that, only a signal does."""
    rounds = Rounds(partial(_load, arguments))
    with suppress(KeyboardInterrupt), _interrupted_by_signals() as signals:
        if rounds.job.beam_options.get("streaming"):
            from ..streaming import stream_job

            stream_job(rounds.job)
        # A library may swallow the interrupt, or wrap it in an error of its own.
        while not signals:
            started = clock.now()
            problem = rounds.run_next(started)
            if not signals:
                rounds.note(started, problem)
                every = rounds.job.every
                clock.sleep(every - min(max(clock.now() - started, timedelta(0)), every))
    rounds.end()
    return 0


def _load(arguments: Sequence[str]) -> Job:
    """Reads the TOML file anew."""
    with command.make_context("watch", list(arguments)) as context:
        return load_job(**context.params)


@contextmanager
def _interrupted_by_signals() -> Iterator[list[float]]:
    """A round can be broken off anywhere, since the next one finishes its work. Yields when signals came."""
    received: list[float] = []

    def interrupt(*_: object) -> None:
        received.append(time.monotonic())
        raise KeyboardInterrupt

    def insist(*_: object) -> None:
        if received and time.monotonic() > received[-1] + _PATIENCE_SECONDS:
            interrupt()

    before = {number: signal.signal(number, interrupt) for number in (signal.SIGTERM, signal.SIGINT)}
    # Python misses a signal that comes just as it starts to wait, and a library may swallow the interrupt.
    if has_timer := hasattr(signal, "setitimer"):
        before[signal.SIGALRM] = signal.signal(signal.SIGALRM, insist)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)
    # An interrupt that lands in a finalizer is only reported, with a traceback. The loop sees the signal anyway.
    report = sys.unraisablehook
    sys.unraisablehook = lambda fault: None if received else report(fault)
    try:
        yield received
    finally:
        if has_timer:
            signal.setitimer(signal.ITIMER_REAL, 0)
        sys.unraisablehook = report
        for number, handler in before.items():
            signal.signal(number, handler)
