"""What a reader needs to know besides a document's bytes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


class Subscription(NamedTuple):
    """A feed's URL or a file's path, with what the user or a list said of it."""

    location: str
    folder: str | None = None
    timezone: str | None = None
    language: str | None = None


class Document(NamedTuple):
    """Bytes to read: a user's file, or a fetched body that waits in the store's spool."""

    path: str
    subscription: Subscription  # its location, free of credentials, becomes the dispatches' `feed`
    fetched: datetime | None = None  # for a live feed; becomes `seen`, and `since` and `until` don't apply
    content_type: str | None = None
    base_url: str | None = None  # where a fetched body came from, after redirects


@dataclass(frozen=True)
class ReadOptions:
    now: datetime
    timezone: str = "UTC"  # of dates that name none
    language: str | None = None  # of dispatches that state none; else it is detected
    since: datetime | None = None
    until: datetime | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # a record's field -> the user's name for it
    date_order: str | None = None  # "dmy" or "mdy", for files whose own rows don't settle it
    keep: Sequence[str] = ()  # the columns that go into `extra`

    def __post_init__(self) -> None:
        object.__setattr__(self, "keep", (self.keep,) if isinstance(self.keep, str) else tuple(self.keep))
