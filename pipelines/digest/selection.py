"""What a reader asked for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ...core.intake.dates import parse_instant
from ...core.model import Window
from ...core.query import fold
from ...core.settings import Settings
from ...core.windows import ALL_TIME


@dataclass(frozen=True)
class Selection:
    """Values are spelt as on the command line, so that a store can remember them."""

    last: str | None = None
    day: str | None = None
    since: str | None = None
    until: str | None = None
    match: str | None = None
    topics: Sequence[str] = ()
    languages: Sequence[str] = ()
    sources: Sequence[str] = ()
    muted: Sequence[str] = ()
    top: int | None = None
    locale: str | None = None
    site_url: str | None = None

    def __post_init__(self) -> None:
        for name in ("topics", "languages", "sources", "muted"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        if self.day and (other := (self.last and "last") or (self.since and "since") or (self.until and "until")):
            raise UsageError(f"--{other} is not allowed with --date")
        if self.last and self.since:
            raise UsageError("--last is not allowed with --since")

    @property
    def length(self) -> timedelta:
        return parse_duration(self.last or "24h")

    @property
    def reader_language(self) -> str | None:
        return self.locale or next(iter(self.languages), None)

    def bounds(self, settings: Settings) -> Window:
        """`since` and `until`, with no limit where one is left out."""
        start, end = (parse_instant(it, settings.timezone) if it else None for it in (self.since, self.until))
        if start and end and start >= end:
            raise UsageError(f"--since {self.since} is not before --until {self.until}")
        return Window(start or ALL_TIME.start, end or ALL_TIME.end)

    def fixed_span(self, settings: Settings) -> Window | None:
        """None where the span ends at the newest dispatch."""
        if self.day:
            return settings.calendar.span_of(date.fromisoformat(self.day))
        bounds = self.bounds(settings)
        return bounds if self.since else Window(bounds.end - self.length, bounds.end) if self.until else None

    def allows_source(self, source: str) -> bool:
        wanted, muted = self._source_names
        return plain_name(source) not in muted and (not wanted or plain_name(source) in wanted)

    def allows_language(self, language: str) -> bool:
        return not self.languages or language in self.languages

    def allows_topics(self, topics: Iterable[str]) -> bool:
        return not self.topics or not {*map(plain_name, self.topics)}.isdisjoint(map(plain_name, topics))

    @cached_property
    def _source_names(self) -> tuple[set[str], set[str]]:
        return {*map(plain_name, self.sources)}, {*map(plain_name, self.muted)}


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    return fold(name).strip().removeprefix("www.")
