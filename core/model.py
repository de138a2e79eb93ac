"""The rows that pass between the stages. `Dispatch`, `Reject` and `Summary` are those of the store's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, Literal, NamedTuple

UNDATED = datetime(1970, 1, 1, tzinfo=UTC)
OTHER_TOPIC = "Other"
SURE = 0.5  # the least degree of belonging at which a dispatch speaks for its story


class Extra(dict[str, str]):
    """A user's own columns. It is never changed, so that the rows which hold it can be in sets."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class Dispatch(NamedTuple):
    """One article or feed item. A title or a text is enough: the rest is filled in on the way in."""

    dispatch_id: str = ""
    guid: str | None = None
    feed: str = ""
    source: str = ""
    url: str | None = None
    title: str = ""
    text: str = ""  # plain, with a blank line between paragraphs
    language: str = ""
    topic: str = ""
    published: datetime = UNDATED
    date_origin: str = "entry"  # or "feed" or "seen", where the entry has no usable date
    seen: datetime = UNDATED
    topic_origin: str = "record"  # or "named", "folder" or "none"
    folder: str | None = None  # kept so that topics can be assigned again when the named ones change
    utc_offset: int | None = None  # minutes, as the publisher wrote the date: "yesterday" counts from their day
    feed_kind: str = "records"  # or "feed", or "named" by the user: how it is recognised when it is read again
    text_origin: str = "entry"  # or "page", where the text was fetched from the entry's link
    updated: datetime | None = None  # when its publisher says that this version was made
    arrived: datetime = UNDATED  # when this version came; `seen` is when the first one did
    extra: Mapping[str, str] = Extra()  # the columns named by `--keep`


class Reject(NamedTuple):
    """An entry that did not become a dispatch."""

    feed: str
    reason: str
    detail: str
    raw: str


class Failure(NamedTuple):
    """A file or a feed that could not be read."""

    feed: str
    cause: str


class ReadResult(NamedTuple):
    """What one whole feed document held, or one part of a file of records.

    `kind` says how its dispatches are recognised when read again. Only "archive" ones come with a `dispatch_id`.
    """

    feed: str
    kind: Literal["feed", "records", "archive"]
    dispatches: Sequence[Dispatch] = ()
    rejects: Sequence[Reject] = ()
    failure: Failure | None = None
    modified: float = 0  # when its file was; of two files that hold one record, the later has the later version
    part: int = 0  # which one of its file


class Window(NamedTuple):
    """A half-open span of publication time, in UTC."""

    start: datetime
    end: datetime

    def overlaps(self, other: "Window") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Correction:
    """A user's word that two dispatches, given by their ids, tell one story or two."""

    first: str
    second: str
    together: bool


class Story(NamedTuple):
    """One story's dispatches in one window, copies too, in order of (`published`, `dispatch_id`)."""

    window: Window
    story_id: str
    language: str
    is_update: bool
    dispatches: Sequence[Dispatch]
    duplicate_of: Sequence[str | None]  # for each dispatch, the one in this list that it copies
    # For each dispatch, from 0 to 1; at least one that is no copy reaches `SURE`. Left empty, all belong fully.
    belonging: Sequence[float] = ()
    event_id: str = ""  # left empty, the story is an event of its own
    partition: str = ""  # its dispatches' value in a pipeline's `partition_by` column
    firing: Any = None  # on a stream, the `Firing` that gave it, without its stories


class PastSummary(NamedTuple):
    """What a story's summary told in one window: the carry of updating."""

    window: Window
    story_id: str
    sentences: Sequence[str]
    known: bytes  # the method's own note of what the window's dispatches said


class Sentence(NamedTuple):
    """An unbroken span of the dispatch that it cites."""

    text: str
    dispatch_id: str
    position: int  # among the dispatch's sentences, from 0; -1 is its title
    score: float
    event_date: date | None


class Source(NamedTuple):
    """A dispatch, as a summary lists it."""

    dispatch_id: str
    guid: str | None
    title: str
    url: str | None
    source: str
    published: datetime
    duplicate_of: str | None
    belonging: float = 1.0  # from 0 to 1; under `SURE` it is listed, but does not speak for the story
    extra: Mapping[str, str] = Extra()

    @property
    def is_sure(self) -> bool:
        return self.belonging >= SURE


class Summary(NamedTuple):
    """One story in one window."""

    window_start: datetime
    window_end: datetime
    story_id: str
    topic: str
    language: str
    headline: str
    summary: str
    sentences: Sequence[Sentence]
    sources: Sequence[Source]
    keywords: Sequence[str]
    importance: float
    is_update: bool
    event_id: str = ""  # shared by the stories of one event in several languages


def remains_of(row: Summary, source: Source) -> Dispatch:
    """What a summary still holds of a dispatch that was pruned from the archive: its title and its cited sentences."""
    cited = sorted((one.position, one.text) for one in row.sentences if one.dispatch_id == source.dispatch_id)
    return Dispatch(
        source.dispatch_id,
        source.guid,
        source=source.source,
        url=source.url,
        title=source.title,
        text="\n\n".join(text for position, text in cited if position >= 0),
        language=row.language,
        topic=row.topic,
        published=source.published,
        seen=source.published,
        extra=source.extra,
    )
