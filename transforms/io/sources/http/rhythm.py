"""How often a feed has something new."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from .....core.intake.dates import AmbiguousDateError, DateReader
from .states import FeedState, fingerprint

_REMEMBERED = 20
_TIMES_THE_USUAL = 4
_SHORTEST_SILENCE = timedelta(days=3)  # longer than a weekend
_SILENCE_WITHOUT_HISTORY = timedelta(days=90)
# Found without parsing, which a poll leaves to the pipeline.
_TITLE = re.compile(rb'<(?:news:)?title\b[^<>]{0,80}>((?:<!\[CDATA\[)?[^<]{1,300})|"title"\s*:\s*"([^"]{1,300})')
_DATE = re.compile(
    rb'(?:<(?:pubDate|published|updated|dc:date|news:publication_date)>|"date_published"\s*:\s*")([^<"]{8,60})'
)


def with_news(state: FeedState, body: bytes, now: datetime) -> FeedState:
    """A changed body is news only if its titles changed, as abandoned feeds go on stamping the time."""
    titles = sorted(set(_TITLE.findall(body)))
    headlines = fingerprint(repr(titles) if len(titles) > 1 else state.content)
    if headlines == state.headlines:
        return state
    times = {*state.news, now} if state.news else _dates_in(body, now) or {now}
    return state._replace(headlines=headlines, last_news=now, news=tuple(sorted(times)[-_REMEMBERED:]))


def quiet_since(state: FeedState, watched_for: timedelta) -> datetime | None:
    """When it last had news, if it answers but has been silent for far longer than is usual for it."""
    if state.error or not (state.news and state.last_success and state.last_news):
        return None
    is_quiet = state.last_success - state.news[-1] > _longest_usual_silence(state.news)
    return state.news[-1] if is_quiet and state.last_success - state.last_news > watched_for else None


def _longest_usual_silence(news: Sequence[datetime]) -> timedelta:
    gaps = sorted(later - earlier for earlier, later in pairwise(news))
    if len(gaps) < 2:
        return _SILENCE_WITHOUT_HISTORY
    # The very longest may be that of a pinned entry, or of an outage.
    return max(_TIMES_THE_USUAL * gaps[-2], _SHORTEST_SILENCE)


def _dates_in(body: bytes, now: datetime) -> set[datetime]:
    dates = set()
    for written in _DATE.findall(body)[:200]:
        with suppress(AmbiguousDateError):
            dates.add(DateReader(UTC).read(written.decode(errors="replace")))
    return {date.astimezone(UTC) for date in dates if date and date <= now}
