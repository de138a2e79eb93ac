"""Taking turns at one host."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from .errors import FetchError
from .options import FetchOptions

_STALLED_AFTER = 1 / 20  # of the deadline


class Host:
    """Lets `per_host` requests in at once, for the length of one poll.

    A few stuck feeds must not hold up the rest of a healthy host, so each prompt answer lets one stalled request
    stop counting. A host that is slow for everyone earns no such room, and one that never answers is given up on.
    """

    def __init__(self, options: FetchOptions) -> None:
        self._limit = options.per_host
        self._patience = options.deadline.total_seconds() * _STALLED_AFTER
        self._queue = asyncio.Lock()  # only the first in line watches for room
        self._changed = asyncio.Event()
        self._starts: list[float] = []
        self._answers = self._prompt_answers = self._timeouts = 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._queue:
            while self._starts and self._counted() >= self._limit:
                self._changed.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._patience / 4):
                        await self._changed.wait()
        if self._timeouts >= max(self._limit, 3) and not self._answers:
            raise FetchError(f"not tried, since its host let {self._timeouts} other requests time out")
        self._starts.append(start := time.monotonic())
        timed_out = False
        try:
            yield
        except TimeoutError:
            timed_out = True
            raise
        finally:
            self._starts.remove(start)
            self._timeouts += timed_out
            self._answers += not timed_out
            self._prompt_answers += not timed_out and time.monotonic() - start < self._patience
            self._changed.set()

    def _counted(self) -> int:
        if not self._answers:
            return len(self._starts) + self._timeouts
        stalled = sum(time.monotonic() - start > self._patience for start in self._starts)
        return len(self._starts) - min(stalled, self._prompt_answers)
