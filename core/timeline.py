"""A story's key days, each told by one cited sentence from its summaries."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from .model import Sentence, Source, Summary
from .settings import Settings
from .text.event_dates import day_written

USUAL_DAYS = 10


class KeyDay(NamedTuple):
    day: date
    sentence: Sentence
    source: Source
    language: str


class _Candidate(NamedTuple):
    key_day: KeyDay
    written: date
    rank: tuple[bool, bool, bool, float, str, int]  # least is best


def key_days(summaries: Sequence[Summary], days: int | None, settings: Settings) -> list[KeyDay]:
    """At most `days` days, in order. A sentence with no event date stands on the day it was written."""
    by_day: dict[date, list[_Candidate]] = defaultdict(list)
    for summary in summaries:
        for candidate in _candidates(summary, settings.timezone):
            by_day[candidate.key_day.day].append(candidate)
    reports = Counter(
        day_written(source.published, None, settings.timezone)
        for summary in summaries
        for source in summary.sources
        if source.duplicate_of is None
    )
    chosen: dict[str, KeyDay] = {}  # by text, so that none is told twice
    for day in sorted(by_day, key=lambda day: (-_weight(day, by_day[day], reports), day)):
        fresh = [it for it in by_day[day] if it.key_day.sentence.text not in chosen]
        if fresh and len(chosen) < (USUAL_DAYS if days is None else days):
            best = min(fresh, key=lambda it: it.rank).key_day
            chosen[best.sentence.text] = best
    return sorted(chosen.values(), key=lambda it: it.day)


def _weight(day: date, candidates: Sequence[_Candidate], reports: Counter[date]) -> float:
    dated = sum(it.key_day.sentence.event_date is not None for it in candidates)
    return round(math.log1p(reports[day]) + math.log1p(dated), 6)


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
        yield _Candidate(KeyDay(day, sentence, source, summary.language), written, rank)
        previous = (sentence.dispatch_id, sentence.position)
