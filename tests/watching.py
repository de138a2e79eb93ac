"""Runs `watch` on a simulated clock."""

from datetime import UTC, datetime

from newsbeam.pipelines.cli import watch

START = datetime(2026, 3, 14, 9, tzinfo=UTC)


class SimulatedClock:
    def __init__(self, script):
        self.time = START
        self._steps = script(self)

    def now(self):
        return self.time

    def sleep(self, span):
        self.time += span
        if next(self._steps, StopIteration) is StopIteration:
            raise KeyboardInterrupt


def run_watch(arguments, script):
    """`script(clock)` is a generator that starts after the first round. Each `yield` lets one more round run."""
    return watch.watch(list(map(str, arguments)), SimulatedClock(script))
