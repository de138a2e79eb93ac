"""The rounds of `watch`, in the command or on a runner that streams."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from ..core.errors import NewsbeamError, UsageError
from ..transforms.io.sources.http.health import Heartbeat, delete_heartbeat, write_heartbeat
from ..transforms.io.store import Store
from .batch import run_job
from .job import Job
from .terminal import say


class Rounds:
    def __init__(self, load: Callable[[], Job]) -> None:
        self._load = load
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

    def note(self, started: datetime, problem: str | None) -> None:
        """If it can't be written, `status` sees an overdue one."""
        now = self.job.now or started
        with suppress(Exception):
            write_heartbeat(Store.open(self.job.output), Heartbeat(now, now + self.job.every, problem))

    def end(self) -> None:
        with suppress(Exception):
            delete_heartbeat(Store.open(self.job.output))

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
