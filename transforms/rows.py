"""Summaries as the transforms give them. Beam's file sinks take no logical type, so times are ISO 8601 text."""

# Beam reads `str | None` as a logical type too.
# ruff: noqa: UP045

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Optional

from ..core.model import Summary


class SentenceRow(NamedTuple):
    text: str
    dispatch_id: str
    position: int
    score: float
    event_date: Optional[str]


class SourceRow(NamedTuple):
    dispatch_id: str
    guid: Optional[str]
    title: str
    url: Optional[str]
    source: str
    published: str
    duplicate_of: Optional[str]
    belonging: float
    extra: Mapping[str, str]


class SummaryRow(NamedTuple):
    """The columns of the table `summaries`, and the value of `partition_by`."""

    window_start: str
    window_end: str
    story_id: str
    topic: str
    language: str
    headline: str
    summary: str
    sentences: Sequence[SentenceRow]
    sources: Sequence[SourceRow]
    keywords: Sequence[str]
    importance: float
    is_update: bool
    event_id: str
    partition: str

    @classmethod
    def of(cls, summary: Summary, partition: str = "") -> "SummaryRow":
        sentences = [
            SentenceRow(**_fields(one, event_date=one.event_date and one.event_date.isoformat()))
            for one in summary.sentences
        ]
        sources = [
            SourceRow(**_fields(one, published=one.published.isoformat(), extra=dict(one.extra)))
            for one in summary.sources
        ]
        times = {"window_start": summary.window_start.isoformat(), "window_end": summary.window_end.isoformat()}
        return cls(**_fields(summary, **times, sentences=sentences, sources=sources, partition=partition))


def _fields(row: NamedTuple, **changed: Any) -> dict[str, Any]:
    return row._asdict() | changed
