"""Fetching many feeds at once, and those that lists and home pages lead to."""

import asyncio
import threading
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import datetime
from itertools import islice

from .....core.intake.options import Subscription
from .....core.intake.secrets import feed_name, scrub
from .options import FetchOptions
from .outcomes import Outcome, Target
from .rests import Rests
from .states import FeedState, fingerprint


def fetch_feeds(
    feeds: Sequence[Subscription],
    states: Mapping[str, FeedState],
    now: datetime,
    options: FetchOptions,
) -> Generator[Outcome, None, None]:
    """An outcome for each feed, list and page, as they finish. Keep its `state` under its `name` for the next call."""
    if not feeds:
        return
    from .client import Client
    from .visits import Visitor

    client = Client((feed.location for feed in feeds), options, Rests(states.values(), now))
    visitor = Visitor(client, states, now)
    names = _Names()
    targets = [Target(name, feed, feed.location) for name, feed in names.of_new(feeds)]
    with _event_loop(options.connections) as loop:
        # Level by level, so that a feed in two lists takes the same folder whichever list answers first.
        while targets:
            found = {}
            started = (
                asyncio.run_coroutine_threadsafe(visitor.visit(one), loop)
                for one in _in_fair_order(targets, states, now)
            )
            for outcome in _as_done(started, options.connections):
                found[outcome.name] = outcome.members, outcome.state.kind == "page"
                yield outcome._replace(members=())
            parents, targets = targets, []
            for parent in parents:
                members, is_page = found[parent.name]
                for name, feed in names.of_new(members, parent.named_url):
                    targets.append(Target(name, feed, parent.named_url, parent.depth + 1, is_page))


class _Names:
    """Feeds that hiding gives one name are numbered."""

    def __init__(self) -> None:
        self._locations: dict[str, dict[str, None]] = {}

    def of_new(self, feeds: Iterable[Subscription], named_url: str = "") -> Iterator[tuple[str, Subscription]]:
        for feed in feeds:
            name = feed_name(scrub(feed.location, named_url))
            namesakes = self._locations.setdefault(name, {})
            if feed.location not in namesakes:
                namesakes[feed.location] = None
                yield (name if len(namesakes) == 1 else f"{name}#{len(namesakes)}"), feed


def _in_fair_order(targets: Sequence[Target], states: Mapping[str, FeedState], now: datetime) -> list[Target]:
    """Healthy feeds first. Otherwise shuffled, since lists keep a host's feeds, and its dead ones, together."""

    def rank(target: Target) -> tuple[bool, str]:
        return target.name in states and states[target.name].failures > 0, fingerprint(target.name, now.isoformat())

    return sorted(targets, key=rank)


def _as_done(started: Iterator[Future[Outcome]], most: int) -> Iterator[Outcome]:
    """Starts no more work than the reader keeps up with, so that bodies don't pile up in memory."""
    running: set[Future[Outcome]] = set()
    while running := running | set(islice(started, most - len(running))):
        done, running = wait(running, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in done)


@contextmanager
def _event_loop(lookups: int) -> Iterator[asyncio.AbstractEventLoop]:
    """In a thread apart, so that requests go on while the caller works on an outcome. Leaving cancels them."""
    loop, left = asyncio.new_event_loop(), asyncio.Event()
    loop.set_default_executor(ThreadPoolExecutor(lookups))

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(left.wait())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(left.set)
        thread.join(1)  # a name lookup can't be cancelled, and is not waited for
