"""Fetching many feeds at once, and those that lists and home pages lead to."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from contextlib import closing
from datetime import datetime

from .....core.intake.links import without_credentials
from .....core.intake.options import Subscription
from .options import FetchOptions
from .outcomes import Outcome, Target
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

    client = Client((feed.location for feed in feeds), options)
    visitor = Visitor(client, states, now)
    names = _Names()
    targets = [Target(name, feed, feed.location) for name, feed in names.of_new(feeds)]
    with ThreadPoolExecutor(options.connections) as threads, closing(client):
        # Level by level, so that a feed in two lists takes the same folder whichever list answers first.
        while targets:
            found = {}
            for outcome in _as_done(threads, visitor.visit, _in_fair_order(targets, states, now), options.connections):
                found[outcome.name] = outcome.members, outcome.state.kind == "page"
                yield outcome._replace(members=())
            parents, targets = targets, []
            for parent in parents:
                members, is_page = found[parent.name]
                for name, feed in names.of_new(members):
                    targets.append(Target(name, feed, parent.named_url, parent.depth + 1, is_page))


class _Names:
    """A feed is known by its URL without credentials. Feeds that differ only in those are numbered."""

    def __init__(self) -> None:
        self._locations: dict[str, dict[str, None]] = {}

    def of_new(self, feeds: Iterable[Subscription]) -> Iterator[tuple[str, Subscription]]:
        for feed in feeds:
            name = without_credentials(feed.location)
            namesakes = self._locations.setdefault(name, {})
            if feed.location not in namesakes:
                namesakes[feed.location] = None
                yield (name if len(namesakes) == 1 else f"{name}#{len(namesakes)}"), feed


def _in_fair_order(targets: Sequence[Target], states: Mapping[str, FeedState], now: datetime) -> list[Target]:
    """Healthy feeds first. Otherwise shuffled, since lists keep a host's feeds, and its dead ones, together."""

    def rank(target: Target) -> tuple[bool, str]:
        return target.name in states and states[target.name].failures > 0, fingerprint(target.name, now.isoformat())

    return sorted(targets, key=rank)


def _as_done(
    threads: ThreadPoolExecutor, visit: Callable[[Target], Outcome], targets: Sequence[Target], most: int
) -> Iterator[Outcome]:
    """Starts no more work than the reader keeps up with, so that bodies don't pile up in memory."""
    running: set[Future[Outcome]] = set()
    for target in targets:
        if len(running) >= most:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
        running.add(threads.submit(visit, target))
    yield from (future.result() for future in as_completed(running))
