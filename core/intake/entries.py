"""The one way from an entry, whatever its format, to a dispatch or a reject."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..errors import InputError
from ..model import Dispatch, Extra, Reject
from .dates import AmbiguousDateError, DateReader, is_mangled, order_of, zone_shown
from .languages import detect, language_code, sample_of
from .limits import MAX_RAW_CHARACTERS, MAX_TEXT_CHARACTERS, MAX_TITLE_CHARACTERS, MAX_URL_CHARACTERS
from .links import canonical_link, publisher_of, web_url
from .markup import clean, is_placeholder, one_line
from .options import Document, ReadOptions
from .secrets import without_credentials, without_login
from .zones import places_in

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
    updated: Sequence[object] = ()  # the dates of its last change, best first
    extra: Mapping[str, str] = {}


class Channel(NamedTuple):
    """What a feed says of itself, for the entries that don't say."""

    base_url: str | None = None
    source: str = ""
    language: str | None = None
    dates: Sequence[object] = ()
    places: Sequence[str] = ()  # countries, as in ".ie"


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
        zone = self._home or zone_named(options.timezone)

        @cache
        def settle(name: str) -> float | None:
            return zone_shown(
                name, (date for entry in entries() for date in entry.dates), self._channel.dates, self._seen
            )

        self.dates = DateReader(zone, self._home if self._is_feed else zone, order, settle)

    def rows(self) -> Iterator[Dispatch | Reject]:
        """Every entry within the options' span of time."""
        copies: Counter[int] = Counter()
        for entry in self._entries():
            row = self.normalise(entry)
            if isinstance(row, Dispatch) and not self._is_live and not is_in_span(row, self._options):
                continue
            key = hash(row if isinstance(row, Reject) else self._identity(row))
            copy = copies[key] = copies.get(key, 0) + 1
            if copy > 1 and isinstance(row, Dispatch):
                # Its text is archived, and a second copy here would outlast `forget`.
                entry = entry._replace(raw=partial(str, row.url or row.guid or ""))
            # The number keeps the rejects of several copies apart.
            yield row if copy == 1 else self.reject(entry, "repeat", f"copy {copy} of an earlier entry")

    def normalise(self, entry: Entry, seen: datetime | None = None) -> Dispatch | Reject:
        if entry.fault:
            return self.reject(entry, *entry.fault)
        title, text = one_line(entry.title), clean(entry.text)
        title, text = "" if is_placeholder(title) else title, "" if is_placeholder(text) else text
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
        if origin == "seen" and not self._is_feed and (mangled := next(filter(is_mangled, entry.dates), None)):
            return self.reject(entry, "ambiguous_date", f"{str(mangled)!r} is not a whole date: write YYYY-MM-DD HH:MM")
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
            updated=self._updated(entry, language, seen) if entry.updated else None,
            extra=Extra(entry.extra),
        )

    def reject(self, entry: Entry, reason: str, detail: str) -> Reject:
        raw = without_credentials(entry.raw()[: 2 * MAX_RAW_CHARACTERS])[:MAX_RAW_CHARACTERS]
        detail = f"{entry.place}: {detail}" if entry.place else detail
        return Reject(self._feed, reason, one_line(detail), clean(raw))

    def _date(self, entry: Entry, language: str, seen: datetime) -> tuple[datetime, str]:
        for origin, values in (("entry", entry.dates), ("feed", self._channel.dates)):
            for value in values:
                try:
                    written = self._usable(value, entry, language, seen)
                except AmbiguousDateError:
                    if self._is_feed:
                        continue  # a feed can't be mended and read again, so its entry is kept
                    raise InputError(
                        f"{entry.place}: the date {value!r} could have the day or the month first, and the other "
                        "rows don't settle it: give --date-order dmy or --date-order mdy"
                    ) from None
                if written:
                    return written, origin
        return seen, "seen"

    def _updated(self, entry: Entry, language: str, seen: datetime) -> datetime | None:
        for value in filter(None, entry.updated):
            with suppress(AmbiguousDateError):
                if written := self._usable(value, entry, language, seen):
                    return written.astimezone(UTC)
        return None

    def _usable(self, value: object, entry: Entry, language: str, seen: datetime) -> datetime | None:
        written = self.dates.read(value, language, lambda: [*self._channel.places, *places_in(entry.url)])
        return written if written and written - seen <= _FURTHEST_AHEAD and not _is_day_zero(written) else None

    def _identity(self, dispatch: Dispatch) -> tuple[object, ...]:
        """Equal for two copies of an entry. A feed may list one again under another GUID or date."""
        link, words = canonical_link(dispatch.url or ""), (dispatch.title, dispatch.text, dispatch.source)
        if self._is_feed and link and dispatch.title:
            return link, words, None if dispatch.text else dispatch.published
        return dispatch.guid, link, words, dispatch.published, dispatch.updated, dispatch.extra


def is_in_span(dispatch: Dispatch, options: ReadOptions) -> bool:
    since, until = options.since, options.until
    return (since is None or since <= dispatch.published) and (until is None or dispatch.published < until)


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        raise InputError(f"{name!r} is not a time zone: use a name such as Europe/Paris") from None


def _is_day_zero(written: datetime) -> bool:
    year = written.year
    return year <= 1970 and (
        year == 1970 or year < _EARLIEST_YEAR or (year, written.month, written.day) in _PLACEHOLDER_DAYS
    )
