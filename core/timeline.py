"""A story's key days, each told by one cited sentence from its summaries."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from .model import Sentence, Source, Summary
from .settings import Settings
from .text.event_dates import day_written

USUAL_DAYS = 10
_RECALL = 0.5
_LATEST_DAYS = 2  # where they are no more than a third of the days


class KeyDay(NamedTuple):
    day: date
    sentence: Sentence
    source: Source
    language: str
    written: date

    @property
    def is_announced(self) -> bool:
        """Its sentence was written beforehand, so nothing says that it came about."""
        return self.day > self.written


class _Candidate(NamedTuple):
    key_day: KeyDay
    rank: tuple[bool, bool, bool, float, str, int]  # least is best


def key_days(
    summaries: Sequence[Summary], days: int | None, settings: Settings, with_latest: bool = False
) -> list[KeyDay]:
    """At most `days` days, in order. A sentence with no event date stands on the day it was written.

    The latest days seldom count in hindsight, but `with_latest` keeps them for a reader who follows the story.
    """
    by_day: dict[date, list[_Candidate]] = defaultdict(list)
    for summary in summaries:
        for candidate in _candidates(summary, settings.timezone):
            by_day[candidate.key_day.day].append(candidate)
    reports = Counter(
        day_written(source.published, None, settings.timezone)
        for summary in summaries
        for source in summary.sources
        if source.is_sure and source.duplicate_of is None
    )
    weight = _weights(by_day, reports)
    most = USUAL_DAYS if days is None else days
    reported = sorted((day for day in by_day if not all(it.key_day.is_announced for it in by_day[day])), reverse=True)
    latest = reported[: min(_LATEST_DAYS, most // 3)] if with_latest else []
    chosen: dict[str, KeyDay] = {}  # by text, so that none is told twice
    for day in sorted(by_day, key=lambda day: (day not in latest, -weight[day], day)):
        fresh = [it for it in by_day[day] if it.key_day.sentence.text not in chosen]
        if fresh and len(chosen) < most:
            best = min(fresh, key=lambda it: it.rank).key_day
            chosen[best.sentence.text] = best
    return sorted(chosen.values(), key=lambda it: it.day)


def _weights(by_day: Mapping[date, Sequence[_Candidate]], reports: Counter[date]) -> dict[date, float]:
    """A key day is much reported, on the day and the morning after, is recalled later, and tends to come early."""
    first, last = min(reports, default=date.min), max(reports, default=date.min)
    day_after = Counter({day.toordinal() - 1: count for day, count in reports.items()})
    weights = {}
    for day, candidates in by_day.items():
        recalled = len({it.key_day.written for it in candidates if it.key_day.written > day})
        lateness = max(0, (day - first).days) / max(1, (last - first).days)
        covered = math.log1p(reports[day]) + math.log1p(day_after[day.toordinal()])
        weights[day] = round(covered + _RECALL * math.log1p(recalled) - lateness, 6)
    return weights


def _candidates(summary: Summary, timezone: str) -> Iterator[_Candidate]:
    sources = {source.dispatch_id: source for source in summary.sources}
    previous = None
    for sentence in summary.sentences:
        source = sources[sentence.dispatch_id]
        written = day_written(source.published, None, timezone)
        day = sentence.event_date or written
        # Only a summary's first sentence is sure to stand alone, and one that follows its neighbour is least so.
        may_lean = previous == (sentence.dispatch_id, sentence.position - 1)
        rank = (day > written, may_lean, previous is not None, -sentence.score, sentence.dispatch_id, sentence.position)
        if source.is_sure:
            yield _Candidate(KeyDay(day, sentence, source, summary.language, written), rank)
        previous = (sentence.dispatch_id, sentence.position)
