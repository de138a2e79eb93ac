"""Dates as publishers and spreadsheets write them. A missing day, month or year is never guessed.

dateparser gives only names here. Even in strict mode it refuses or misreads a fifth of the tested spellings.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from itertools import chain, repeat
from zoneinfo import ZoneInfo

from ..errors import UsageError
from .months import ENGLISH_MONTHS, month_named
from .zones import meaning_shown, named_zone

_LONGEST = 100
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d|$)|\d{8}T\d{4}")
_COMPACT = re.compile(r"((?:1[89]|20)\d{6})(\d{4}|\d{6})?")
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")  # seconds, down to nanoseconds
_CLOCK = re.compile(
    r"""(?:(?P<before>上午|下午|晚上|午前|午後|오전|오후)\ ?|T)?
    (?<![\d:+])(?P<hour>\d\d?)(?:\ ?[h时時点시]\ ?|:|(?=\ ?[ap]\.?m\b))
    (?P<minute>\d\d?)?
    (?:(?::|[分분]\ ?(?=\d\d?[秒초]))(?P<second>\d\d?)(?:[.,](?P<part>\d+))?)?[分분秒초]?
    (?:\ ?(?P<after>[ap])\.?\ ?m\b\.?)?(?:\ Uhr)?""",
    re.IGNORECASE | re.VERBOSE,
)
_DOTTED_CLOCK = re.compile(r"(?<= )(\d\d?)\.(\d\d)(?:\.(\d\d))?(?=$| (?!\d))")
_DAY_AND_ZONE = re.compile(r"(?:(\d{4}-\d\d-\d\d)|([^:]* \d{4})(?= ))( ?[+-]\d\d:?\d\d| [A-Z]{3,4})")
_OFFSET = re.compile(r" ?\(?(?:GMT|UTC?)? ?([+-])(\d\d?)(?::?(\d\d))?(?!\d)\)?(?: ?[(\[].*[)\]]| [A-Z]{3,5}\b)?")
_ZONE_NAME = re.compile(r" ?[(\[]?([A-Z][a-z]+(?:/[\w-]+)+|[A-Z]{1,5}\b|(?i:gmt|utc|z|[ecmp][sd]t|ces?t|bst)\b)[)\]]?")
_YEAR_FIRST = re.compile(r"\D*(\d{4}) ?[-/.年년 ] ?(\d\d?) ?[-/.月월 ] ?(\d\d?)\D*")
_NUMBERED_MONTH = re.compile(r"\D*(\d\d?) (?:[Tt]h\D{0,4}|(?=\d\d?[月월]))(\d\d?)[月월]?,? (\d{4})")
_YEAR_LAST = re.compile(r"(?<![\d:/.-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|o)\b|\b(?:de|del|of|at|on|le|um|à|às)\b")
_WORD = re.compile(r"[^\s\d,/()|-]+")
# What a spreadsheet makes of a date: its number of the day, or a day and a month alone.
_MANGLED = re.compile(r"[2-5]\d{4}(?:[.,]\d+)?|\d\d?[-/.][^\W\d]{3,4}\.?|[^\W\d]{3,4}-\d\d?|#{3,}")
_NO_ZONE = timezone(timedelta(seconds=1))

Places = Callable[[], Sequence[str]]  # the countries that a date may come from, asked only when it needs them


class AmbiguousDateError(ValueError):
    """Day and month could be either way round."""


@dataclass(frozen=True)
class DateReader:
    """Reads the dates of one document."""

    zone: tzinfo  # of dates that name none
    home: tzinfo | None = None  # the publisher's, where the user gave it
    order: Callable[[], str | None] = lambda: None  # asked only when a date needs it
    settle: Callable[[str], float | None] = lambda _: None  # the hours of an abbreviation that has several meanings

    def read(self, value: object, language: str = "", places: Places = tuple) -> datetime | None:
        """In the zone that it was written in; None where it names no whole day."""
        try:
            written = self._parse(value.strip(), language, places) if isinstance(value, str) else self._convert(value)
            if written is None:
                return None
            written = written if written.tzinfo else written.replace(tzinfo=self.zone)
            return written if 1 < written.year < 9999 else None
        except AmbiguousDateError:
            raise
        except (ValueError, OverflowError, LookupError, OSError):  # no such day, offset or zone
            return None

    def _convert(self, value: object) -> datetime | None:
        if isinstance(value, datetime):
            # Also turns a pandas Timestamp into a plain datetime.
            return datetime.combine(value.date(), value.timetz())
        if isinstance(value, date):
            return datetime.combine(value, time())
        if hasattr(value, "to_utc_datetime"):
            return self._convert(value.to_utc_datetime().replace(tzinfo=UTC))
        return None if value is None else self._parse(str(value).removesuffix(".0"), "", tuple)

    def _parse(self, text: str, language: str, places: Places) -> datetime | None:
        if _ISO.match(text):
            try:
                return datetime.fromisoformat(text)
            except ValueError:
                pass  # what follows the time is not ISO
        if len(text) > _LONGEST:
            return None
        text = " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())
        if found := _COMPACT.fullmatch(text):
            return datetime.fromisoformat(f"{found[1]}T{found[2] or '00'}")
        if found := _EPOCH.fullmatch(text):
            return datetime.fromtimestamp(int(found[1]), UTC)
        text = _with_plain_clock(text)
        clock = _CLOCK.search(text)
        before, after = (text[: clock.start()], text[clock.end() :]) if clock else (text, "")
        zone, after = _split_zone(after)
        day = self._day(f"{before} {after}".strip(), language)
        if day is None:
            return None
        local = datetime.combine(day, time()) + (_time_of_day(clock) if clock else timedelta())
        if not isinstance(zone, str):
            return local.replace(tzinfo=zone)
        known = named_zone(zone, local, self.home, lambda: [*places(), language], self.settle)
        return local.replace(tzinfo=known) if known else None

    def _day(self, text: str, language: str) -> date | None:
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*map(int, found.groups()))
        if found := _NUMBERED_MONTH.fullmatch(text):
            return date(*map(int, reversed(found.groups())))
        numbers = re.findall(r"\d+", text)
        if len(numbers) == 3 and (found := _YEAR_LAST.search(text)):
            first, second = int(found[1]), int(found[3])
            order = _order_shown(first, second) or ("dmy" if first == second else self.order())
            # Nobody writes the month first with dots.
            if not order and found[2] != ".":
                raise AmbiguousDateError(text)
            return date(_year(found[4]), *((first, second) if order == "mdy" else (second, first)))
        if len(numbers) != 2:
            return None
        day, year = sorted(numbers, key=len)
        if len(day) > 2 or len(year) not in (2, 4):
            return None
        # The word after the day comes first: in "mar., 05 avril", the other one is Tuesday.
        ahead, behind = re.split(rf"(?<!\d){day}(?!\d)", _ORDINAL.sub(" ", text.lower()).replace(".", ""), maxsplit=1)
        following = _WORD.findall(re.split(r"\d", behind)[0])
        month = month_named(following or _WORD.findall(ahead)[-1:], language)
        return date(_year(year), month, int(day)) if month else None


def order_of(values: Iterable[object]) -> str | None:
    """Whether a column's dates put the day first ("dmy") or the month ("mdy"), if they show it and agree."""
    dates = (_YEAR_LAST.search(value[:_LONGEST]) for value in values if isinstance(value, str))
    orders = {_order_shown(int(found[1]), int(found[3])) for found in dates if found} - {None}
    return orders.pop() if len(orders) == 1 else None


def zone_shown(name: str, values: Iterable[object], feed_dates: Sequence[object], now: datetime) -> float | None:
    """The hours that an abbreviation stands for among these dates of entries, if they or the time `now` show it."""
    reader = DateReader(_NO_ZONE, order=lambda: "dmy")
    clocks, offsets = [], set()
    for is_feeds, value in chain(zip(repeat(True), feed_dates), zip(repeat(False), values)):
        if not (written := reader.read(value)):
            continue
        if name in str(value).upper():
            clocks.append(written)
        elif (offset := written.utcoffset()) or not is_feeds:  # software stamps a feed in GMT anywhere
            offsets.add((offset or timedelta()) / timedelta(hours=1))
    return meaning_shown(name, clocks, offsets, now)


def is_mangled(value: object) -> bool:
    return isinstance(value, str | int | float) and _MANGLED.fullmatch(str(value).strip()) is not None


def parse_instant(text: str | date, timezone: str = "UTC") -> datetime:
    """An option's date or time, in UTC."""
    try:
        written = DateReader(ZoneInfo(timezone)).read(text)
    except AmbiguousDateError:
        raise UsageError(f"{text!r} could have the day or the month first: write it as YYYY-MM-DD") from None
    if written is None:
        raise UsageError(f"{text!r} is not a date: write 2026-03-14 or 2026-03-14T08:30+01:00")
    return written.astimezone(UTC)


def _order_shown(first: int, second: int) -> str | None:
    return "dmy" if first > 12 >= second else "mdy" if second > 12 >= first else None


def _year(digits: str) -> int:
    """Two digits mean 1969 to 2068, as in POSIX."""
    return int(digits) if len(digits) == 4 else 1969 + (int(digits) - 69) % 100


def _with_plain_clock(text: str) -> str:
    """Writes 14.30 as 14:30, and puts midnight between a bare day and its zone."""
    if found := _DAY_AND_ZONE.fullmatch(text):
        return f"{found[1] or found[2]} 00:00{found[3]}"
    year = re.search(r"\d{4}", text)
    if not year or _CLOCK.search(text):
        return text
    return text[: year.end()] + _DOTTED_CLOCK.sub(lambda found: found[0].replace(".", ":"), text[year.end() :])


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(clock[name] or 0) for name in ("hour", "minute", "second"))
    if half := (clock["after"] or clock["before"] or "").lower():
        hour = hour % 12 + (12 if hour > 12 or half in ("p", "下午", "晚上", "午後", "오후") else 0)
    if minute > 59 or second > 60 or (hour, minute, second) > (24, 0, 0):
        raise ValueError(clock[0])
    return timedelta(hours=hour, minutes=minute, seconds=second + float(f"0.{clock['part'] or 0}"))


def _split_zone(text: str) -> tuple[tzinfo | str | None, str]:
    """The zone or the abbreviation that follows a time, and the rest."""
    if found := _OFFSET.match(text):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset), text[found.end() :]
    if (found := _ZONE_NAME.match(text)) and found[1].lower() not in ENGLISH_MONTHS:
        return found[1] if "/" in found[1] else found[1].upper(), text[found.end() :]
    return None, text
