"""The one way from an entry, whatever its format, to a dispatch or a reject."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..errors import InputError
from ..model import Dispatch, Reject
from .dates import AmbiguousDateError, DateReader, order_of
from .languages import detect, language_code, sample_of
from .limits import MAX_RAW_CHARACTERS, MAX_TEXT_CHARACTERS, MAX_TITLE_CHARACTERS, MAX_URL_CHARACTERS
from .links import canonical_link, publisher_of, web_url
from .markup import clean, one_line
from .options import Document, ReadOptions
from .secrets import without_credentials, without_login

_MINUTE = timedelta(minutes=1)
# More than any mistake of time zone.
_FURTHEST_AHEAD = timedelta(days=2)
# What software writes for "no date": zero in Unix and in spreadsheets, in any zone.
_PLACEHOLDER_DAYS = frozenset({(1969, 12, 31), (1899, 12, 30), (1899, 12, 31), (1900, 1, 1)})
_EARLIEST_YEAR = 1700


class Entry(NamedTuple):
    """A feed's item or a file's record as it was written, but with HTML already turned into text."""

    guid: str = ""
    title: str = ""
    text: str = ""
    dates: Sequence[object] = ()  # best first
    url: str = ""
    source: str = ""
    language: str = ""
    topic: str = ""
    raw: Callable[[], str] = str  # called only for a reject
    place: str = ""  # such as "line 12"; none in a feed, whose entries move from poll to poll
    fault: tuple[str, str] | None = None  # the reason and detail, where the reader already knows it for a reject


class Channel(NamedTuple):
    """What a feed says of itself, for the entries that don't say."""

    base_url: str | None = None
    source: str = ""
    language: str | None = None
    dates: Sequence[object] = ()


class Normaliser:
    """For the entries of one document. `entries` reads them afresh, should a date need the others to settle it."""

    def __init__(
        self,
        document: Document,
        options: ReadOptions,
        entries: Callable[[], Iterable[Entry]],
        channel: Channel | None = None,
    ) -> None:
        subscription = document.subscription
        self._options = options
        self._entries = entries
        self._is_feed = channel is not None
        self._is_live = document.fetched is not None
        self._channel = channel or Channel()
        self._feed = one_line(subscription.location)
        self._folder = one_line(subscription.folder or "") or None
        self._language = language_code(subscription.language or "")
        if not self._language and not self._channel.language:
            self._language = language_code(options.language or "")
        self._seen = (document.fetched or options.now).astimezone(UTC)
        self._home = zone_named(subscription.timezone) if subscription.timezone else None
        order = cache(lambda: order_of(date for entry in entries() for date in entry.dates) or options.date_order)
        self.dates = DateReader(self._home or zone_named(options.timezone), self._home, order)

    def rows(self) -> Iterator[Dispatch | Reject]:
        """Every entry within the options' span of time."""
        copies: Counter[int] = Counter()
        for entry in self._entries():
            row = self.normalise(entry)
            if isinstance(row, Dispatch) and not self._is_live and not is_in_span(row, self._options):
                continue
            key = hash(row if isinstance(row, Reject) else self._identity(row))
            copy = copies[key] = copies.get(key, 0) + 1
            # The number keeps the rejects of several copies apart.
            yield row if copy == 1 else self.reject(entry, "repeat", f"copy {copy} of an earlier entry")

    def normalise(self, entry: Entry, seen: datetime | None = None) -> Dispatch | Reject:
        if entry.fault:
            return self.reject(entry, *entry.fault)
        title, text = one_line(entry.title), clean(entry.text)
        if not title and not text:
            return self.reject(entry, "empty", "it has neither a title nor a text")
        if len(title) > MAX_TITLE_CHARACTERS or len(text) > MAX_TEXT_CHARACTERS:
            limits = f"{MAX_TITLE_CHARACTERS:,} characters of title and {MAX_TEXT_CHARACTERS:,} of text"
            return self.reject(entry, "too_large", f"the limits are {limits}")
        guid = without_login(one_line(entry.guid[:MAX_URL_CHARACTERS]))
        url = web_url(entry.url, self._channel.base_url) if entry.url else None
        source = one_line(entry.source) or publisher_of(url) or self._channel.source
        language = (
            language_code(entry.language) or self._language or detect(sample_of(title, text), self._channel.language)
        )
        topic = one_line(entry.topic)
        seen = seen or self._seen
        written, origin = self._date(entry, language, seen)
        offset = written.utcoffset() or (written.astimezone(self._home).utcoffset() if self._home else None)
        return Dispatch(
            "",
            guid or None,
            self._feed,
            source,
            url,
            title,
            text,
            language,
            topic,
            written.astimezone(UTC),
            origin,
            seen,
            "record" if topic else "none",
            self._folder,
            None if offset is None else round(offset / _MINUTE),
        )

    def reject(self, entry: Entry, reason: str, detail: str) -> Reject:
        raw = without_credentials(entry.raw()[: 2 * MAX_RAW_CHARACTERS])[:MAX_RAW_CHARACTERS]
        detail = f"{entry.place}: {detail}" if entry.place else detail
        return Reject(self._feed, reason, one_line(detail), clean(raw))

    def _date(self, entry: Entry, language: str, seen: datetime) -> tuple[datetime, str]:
        for origin, values in (("entry", entry.dates), ("feed", self._channel.dates)):
            for value in values:
                try:
                    written = self.dates.read(value, language)
                except AmbiguousDateError:
                    if self._is_feed:
                        continue  # a feed can't be mended and read again, so its entry is kept
                    raise InputError(
                        f"{entry.place}: the date {value!r} could have the day or the month first, and the other "
                        "rows don't settle it: give --date-order dmy or --date-order mdy"
                    ) from None
                if written and written - seen <= _FURTHEST_AHEAD and not _is_placeholder(written):
                    return written, origin
        return seen, "seen"

    def _identity(self, dispatch: Dispatch) -> tuple[object, ...]:
        """Equal for two copies of an entry. Where link or title is missing, all the rest must match."""
        if dispatch.url and dispatch.title:
            return None if self._is_feed else dispatch.guid, canonical_link(dispatch.url), dispatch.title
        return dispatch.guid, dispatch.url, dispatch.title, dispatch.text, dispatch.published, dispatch.source


def is_in_span(dispatch: Dispatch, options: ReadOptions) -> bool:
    since, until = options.since, options.until
    return (since is None or since <= dispatch.published) and (until is None or dispatch.published < until)


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        raise InputError(f"{name!r} is not a time zone: use a name such as Europe/Paris") from None


def _is_placeholder(written: datetime) -> bool:
    year = written.year
    return year <= 1970 and (
        year == 1970 or year < _EARLIEST_YEAR or (year, written.month, written.day) in _PLACEHOLDER_DAYS
    )
