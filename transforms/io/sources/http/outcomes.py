"""One feed's way through a poll."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .....core.intake.options import Document, Subscription
from .....core.model import Failure
from .states import FeedState


class Target(NamedTuple):
    name: str  # its URL without credentials
    subscription: Subscription
    named_url: str  # the user's own URL that led to it
    depth: int = 0  # how many lists and pages lie between
    is_advertised: bool = False  # by a page, as its feed


class Outcome(NamedTuple):
    name: str
    state: FeedState
    document: Document | None = None  # only where there is something new to archive; its `path` is empty
    body: bytes = b""
    texts: Mapping[str, str] = {}  # an entry's link -> the article behind it
    members: Sequence[Subscription] = ()  # with their credentials, so they never leave `fetch_feeds`

    @property
    def failure(self) -> Failure | None:
        """A feed that was left to rest is still failing."""
        return Failure(self.name, self.state.error) if self.state.error else None
