"""The processes that share a large local run. Python's lock lets threads share too little of it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from ...core.errors import NewsbeamError

Value = TypeVar("Value")
Result = TypeVar("Result")

_TASKS_PER_PROCESS = 4  # few enough to cost little, and enough to come out even
_LEGS = 4
_POOLS: dict["Crew", ProcessPoolExecutor] = {}  # Beam pickles a step, and a pool can't go with it


@dataclass(frozen=True)
class Crew:
    size: int = 1  # a crew of one is this process
    scratch: str | None = None  # a folder where large parcels wait

    @property
    def legs(self) -> int:
        """Of a relay."""
        return _LEGS if self.size > 1 else 1

    @contextmanager
    def at_work(self, prepare: Callable[[], None]) -> Iterator[None]:
        """The processes start at once, and `prepare` themselves while this one goes on."""
        if self.size == 1:
            yield
            return
        strangers, context = set(multiprocessing.active_children()), multiprocessing.get_context("spawn")
        pool = _POOLS[self] = ProcessPoolExecutor(self.size, context, _join_crew, (prepare,))
        try:
            for _ in range(self.size):
                pool.submit(int)  # each would otherwise start with its first task
            yield
        finally:
            # None may write once the store is unlocked, and a run can be broken off anywhere.
            for process in set(multiprocessing.active_children()) - strangers:
                process.kill()
            _POOLS.pop(self).shutdown()

    def map(self, work: Callable[[Value], Result], values: Collection[Value]) -> Iterator[Result]:
        """A single value is worked on in this process."""
        if len(values) < 2 or self not in _POOLS:
            yield from map(work, values)
            return
        try:
            yield from _POOLS[self].map(work, values, chunksize=1 + len(values) // (_TASKS_PER_PROCESS * self.size))
        except BrokenProcessPool:
            raise NewsbeamError("a worker was stopped, as for want of memory: run again with --workers 1") from None


def _join_crew(prepare: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to answer
    threading.Thread(target=_end_with_the_command, daemon=True).start()
    prepare()


def _end_with_the_command() -> None:
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)
