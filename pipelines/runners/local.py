"""Sizing a local run for its work."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from ...transforms.io.store import Store
from ...transforms.parts.crew import Crew
from .process import prepare_worker

_MOST_PROCESSES = 4  # unless the user names a number, since each needs its own memory
_BYTES_PER_PROCESS = 1_500_000  # less is done before a process has started


@contextmanager
def crew_for(size: int, workers: int | None, store: Store) -> Iterator[Crew]:
    """For so many bytes of input and of stale archive."""
    useful = 1 + size // _BYTES_PER_PROCESS
    number = workers or min(os.cpu_count() or 1, _MOST_PROCESSES, useful)
    if useful == number == 1:
        yield Crew()
        return
    with store.scratch_folder() as scratch, (crew := Crew(number, scratch)).at_work(prepare_worker):
        yield crew
