"""What `run` and `watch` are asked to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
    inputs: Sequence[Subscription]
    output: str
    settings: Mapping[str, Any]  # just those that the user named
    rebuild: bool
    language: str | None
    since: str | None
    until: str | None
    columns: Mapping[str, str]
    date_order: str | None
    fetch: FetchOptions
    now: datetime | None
    every: timedelta
    allowed_lateness: str
    strict: bool
    wait_for_lock: bool
    report: str | None
    site: str | None
    digests: Sequence["Publication"]
    workers: int | None
    beam_options: Mapping[str, Any]

    def reading(self, now: datetime, timezone: str) -> ReadOptions:
        """The zone is the store's, which is known only once that is open."""
        since, until = (parse_instant(text, timezone) if text else None for text in (self.since, self.until))
        if since and until and since >= until:
            raise UsageError(f"--since {self.since} is not before --until {self.until}")
        return ReadOptions(now, timezone, self.language, since, until, self.columns, self.date_order)
