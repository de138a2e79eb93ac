"""How the store's feeds are doing, in counts and times alone: their addresses may be private."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from ...core.errors import NewsbeamError
from ...transforms.io.store import Store


class FeedHealth(NamedTuple):
    last_poll: datetime
    last_read: datetime | None  # the last time that any of them answered
    failing: int
    total: int

    @property
    def is_alarming(self) -> bool:
        return self.failing > self.total / 2


def feed_health(store: Store) -> FeedHealth | None:
    """None for a store that is filled from files."""
    from ...transforms.io.sources.http.health import current, last_poll
    from ...transforms.io.sources.http.states import load_states

    with suppress(NewsbeamError):  # `status` reports a damaged note, and the news can be read without it
        states = load_states(store)
        feeds = [state for state in current(states).values() if state.is_counted]
        if feeds and (polled := last_poll(states)):
            last_read = max((feed.last_success for feed in feeds if feed.last_success), default=None)
            return FeedHealth(polled, last_read, sum(feed.error is not None for feed in feeds), len(feeds))
    return None
