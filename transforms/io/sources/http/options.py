"""How feeds are fetched, and the limits that no option lifts."""

from dataclasses import dataclass
from datetime import timedelta

from .....core.errors import UsageError

MOST_REDIRECTS = 10
DEEPEST_LISTS = 3  # such as a list of lists of home pages
MOST_LISTED_FEEDS = 20_000
LARGEST_PAGE = 8 << 20  # bytes of an article or a robots.txt
LONGEST_BACKOFF = timedelta(hours=2)
LONGEST_RETRY_AFTER = timedelta(days=1)
LONGEST_FRESHNESS = timedelta(hours=1)  # that Cache-Control or a ttl can claim


@dataclass(frozen=True)
class FetchOptions:
    deadline: timedelta = timedelta(seconds=30)  # for a whole response, with its redirects
    connections: int = 100  # each takes two file descriptors, of which macOS allows 256
    per_host: int = 6
    full_text: bool = False
    allowed_hosts: tuple[str, ...] = ()  # private hosts that redirects, fetched lists and article links may lead to
    user_agent: str | None = None

    def __post_init__(self) -> None:
        if not timedelta(0) < self.deadline <= timedelta(hours=1):
            raise UsageError("the deadline must be more than 0s and at most 1h")
        for name, count in (("connections", self.connections), ("per-host", self.per_host)):
            if not 1 <= count <= 256:
                raise UsageError(f"{name} must be from 1 to 256, not {count}")
        if self.user_agent and not (self.user_agent.isascii() and self.user_agent.isprintable()):
            raise UsageError("the user agent must be one line of ASCII text")
