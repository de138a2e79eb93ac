"""`newsbeam watch`."""

import signal
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

import click

from ...core.errors import NewsbeamError, UsageError
from ...transforms.io.sources.http.health import Heartbeat, delete_heartbeat, write_heartbeat
from ...transforms.io.store import Store
from ..batch import run_job
from ..job import Job
from ..terminal import say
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
    rounds = _Rounds(arguments)
    with suppress(KeyboardInterrupt), _interrupted_by_signals() as signals:
        if rounds.job.beam_options.get("streaming"):
            from ..streaming import stream_job

            stream_job(rounds.job)
        # A library may swallow the interrupt, or wrap it in an error of its own.
        while not signals:
            started = clock.now()
            problem = rounds.run_next(started)
            if not signals:
                now, every = rounds.job.now or started, rounds.job.every
                _note(rounds.job, Heartbeat(now, now + every, problem))
                clock.sleep(every - min(max(clock.now() - started, timedelta(0)), every))
    _note(rounds.job, None)
    return 0


class _Rounds:
    def __init__(self, arguments: Sequence[str]) -> None:
        self._arguments = arguments
        self.job = self._load()
        if not self.job.inputs:
            raise UsageError("watch needs at least one INPUT")
        self._is_first = True
        self._rebuilt_for: Mapping[str, Any] | None = None

    def run_next(self, now: datetime) -> str | None:
        """Returns what went wrong, failing feeds aside."""
        is_first, self._is_first = self._is_first, False
        problem = self._reload(now)
        rebuild = self.job.rebuild and self.job.settings != self._rebuilt_for
        try:
            report = run_job(replace(self.job, rebuild=rebuild), self.job.now or now)
        except Exception as error:
            if is_first and isinstance(error, UsageError):
                raise
            _log(now, f"this round failed: {_explain(error)}")
            return _explain(error)
        if rebuild:
            self._rebuilt_for = self.job.settings
        for failure in report.failures:
            _log(now, ": ".join(failure))
        _log(now, report.closing_line())
        return problem or next(map(": ".join, report.unread_files), None)

    def _load(self) -> Job:
        """Reads the TOML file anew."""
        with command.make_context("watch", list(self._arguments)) as context:
            return load_job(**context.params)

    def _reload(self, now: datetime) -> str | None:
        try:
            self.job = self._load()
        except Exception as error:
            # Feeds don't wait while someone mends a typing mistake.
            _log(now, f"going on with the settings from before: {_explain(error)}")
            return _explain(error)
        return None


def _explain(error: Exception) -> str:
    return str(error) if isinstance(error, NewsbeamError | OSError) else f"{type(error).__name__}: {error}"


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
