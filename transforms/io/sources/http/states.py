"""What is remembered of each feed from one poll to the next."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any, Literal, NamedTuple, Self

from .....core.errors import NewsbeamError
from .....core.intake.options import Subscription
from ...store import Store
from .options import LONGEST_BACKOFF

_INSTANTS = ("listed", "last_attempt", "last_success", "failing_since", "not_before", "spooled_since", "last_news")


class FeedState(NamedTuple):
    """Holds no credentials."""

    kind: Literal["feed", "list", "page"] | None = None  # unknown until the first success
    listed: datetime | None = None  # the last poll that had this feed among its inputs
    last_attempt: datetime | None = None
    last_success: datetime | None = None
    error: str | None = None
    failures: int = 0  # in a row
    failing_since: datetime | None = None
    not_before: datetime | None = None
    spooled_since: datetime | None = None  # while a body of its waits to be archived
    moved_to: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    validated: str | None = None  # fingerprint of the request that those two belong to
    content: str | None = None  # fingerprint of the last body
    unreadable: str | None = None  # why that body could not be parsed
    members: Sequence[Subscription] = ()  # of a list or a page
    articles: Mapping[str, int] = {}  # an article link's fingerprint -> how many more times to try it
    rests: Mapping[str, datetime] = {}  # a host's fingerprint -> until when it wants no request
    is_gone: bool = False  # for good, as its server has said
    keeps: int = 0  # the seconds for which the last body stays fresh
    headlines: str | None = None  # fingerprint of the last body's titles
    last_news: datetime | None = None  # the last poll at which those changed
    news: Sequence[datetime] = ()  # the latest times at which it had something new, in order

    @property
    def is_counted(self) -> bool:
        """A list or a page that works is counted through its feeds."""
        return self.kind == "feed" or self.error is not None

    def succeeded(self, now: datetime) -> Self:
        return self._replace(last_success=now, error=None, failures=0, failing_since=None, not_before=None)

    def failed(self, cause: str, now: datetime, retry_after: timedelta = timedelta(0)) -> Self:
        """Waits half as long as the outage has lasted, which suits any schedule, from every minute to daily."""
        since = min(self.failing_since or now, now)
        wait = max(retry_after, min((now - since) / 2, LONGEST_BACKOFF))
        return self._replace(error=cause, failures=self.failures + 1, failing_since=since, not_before=now + wait)

    def unparsed(self, cause: str, before: Self, now: datetime) -> Self:
        """Takes back a success: the body arrived, but could not be parsed."""
        history = {name: getattr(before, name) for name in ("last_success", "failures", "failing_since")}
        return self._replace(unreadable=cause, **history).failed(cause, now)

    def is_resting(self, now: datetime) -> bool:
        # A clock that was set back must not silence a feed.
        return self.is_gone or bool(
            self.last_attempt and self.not_before and self.last_attempt <= now < self.not_before
        )

    def to_json(self) -> dict[str, Any]:
        """Its instants are left to the encoder."""
        return {name: value for name, value in self._asdict().items() if value}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        fields = fields | {name: saved_instant(fields[name]) for name in _INSTANTS if name in fields}
        fields["members"] = tuple(Subscription(*member) for member in fields.get("members", ()))
        fields["news"] = tuple(map(saved_instant, fields.get("news", ())))
        fields["rests"] = {host: saved_instant(end) for host, end in fields.get("rests", {}).items()}
        for name in fields.keys() - {*_INSTANTS, "members", "news"}:
            default = cls._field_defaults[name]
            if not isinstance(fields[name], str if default is None else type(default)):
                raise TypeError(f"{name} cannot be {fields[name]!r}")
        return cls(**fields)


def saved_instant(text: str) -> datetime:
    if not (instant := datetime.fromisoformat(text)).tzinfo:
        raise ValueError(f"{text!r} has no time zone")
    return instant


def fingerprint(*parts: object) -> str:
    return blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


def load_states(store: Store) -> dict[str, FeedState]:
    try:
        return store.note("feeds").read(
            lambda saved: {name: FeedState.from_json(one) for name, one in saved.items()}, {}
        )
    except NewsbeamError as error:
        raise NewsbeamError(f"{error}; delete it, and every feed is read afresh") from None


def save_states(store: Store, states: Mapping[str, FeedState]) -> None:
    store.note("feeds").write({name: states[name].to_json() for name in sorted(states)})
