"""Hosts that have asked to be left alone for a while."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from .errors import RestingError
from .options import LONGEST_RETRY_AFTER
from .states import FeedState, fingerprint

_UNSTATED = timedelta(minutes=5)


class Rests:
    """They outlast a poll in the states of the feeds that wait for them."""

    def __init__(self, states: Iterable[FeedState], now: datetime) -> None:
        self.now = now
        saved = sorted((end, key) for state in states for key, end in state.rests.items())
        # A clock that was set back must not silence a host.
        self.ends = {key: end for end, key in saved if now < end <= now + LONGEST_RETRY_AFTER}

    def begin(self, host: str, span: timedelta) -> None:
        key = fingerprint(host)
        self.ends[key] = max(self.now + (span or _UNSTATED), self.ends.get(key, self.now))

    def check(self, host: str) -> None:
        if end := self.ends.get(fingerprint(host)):
            message = f"not tried, since its host has asked for a rest until {end.astimezone(UTC):%Y-%m-%d %H:%MZ}"
            raise RestingError(message, end - self.now)
