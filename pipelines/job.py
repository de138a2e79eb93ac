"""What `run` and `watch` are asked to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from ..core.errors import UsageError
from ..core.intake.dates import parse_instant
from ..core.intake.options import ReadOptions, Subscription
from ..transforms.io.sources.http import FetchOptions

if TYPE_CHECKING:
    from .digest.delivery.schedule import Publication


@dataclass(frozen=True)
class Job:
    output: str
    inputs: Sequence[Subscription] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)  # just those that the user named
    rebuild: bool = False
    language: str | None = None
    since: str | None = None
    until: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    keep: Sequence[str] = ()
    date_order: str | None = None
    fetch: FetchOptions = field(default_factory=FetchOptions)
    now: datetime | None = None
    every: timedelta = timedelta(minutes=10)
    kafka_config: str | None = None  # a path, so that the secrets in it never travel with a job
    strict: bool = False
    wait_for_lock: bool = False
    report: str | None = None
    site: str | None = None
    digests: Sequence["Publication"] = ()
    workers: int | None = None
    beam_options: Mapping[str, Any] = field(default_factory=dict)

    def reading(self, now: datetime, timezone: str) -> ReadOptions:
        """The zone is the store's, which is known only once that is open."""
        since, until = (parse_instant(text, timezone) if text else None for text in (self.since, self.until))
        if since and until and since >= until:
            raise UsageError(f"--since {self.since} is not before --until {self.until}")
        return ReadOptions(now, timezone, self.language, since, until, self.columns, self.date_order, self.keep)
