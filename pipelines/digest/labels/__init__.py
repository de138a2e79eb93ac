"""The digest's own words, and its days and numbers, in the reader's language. A language is one file here."""

import tomllib
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from ....core.durations import format_duration
from ....core.model import OTHER_TOPIC

if TYPE_CHECKING:
    from babel import Locale


@dataclass(frozen=True)
class Labels:
    language: str
    zone: ZoneInfo

    @classmethod
    def of(cls, language: str | None, zone: ZoneInfo) -> "Labels":
        """English stands in for a language that has no file."""
        return cls(language if language and _texts(language) else "en", zone)

    def __call__(self, key: str, n: int | None = None, **values: object) -> str:
        """A label that counts has a form for one and a form for many, unless its language needs just one."""
        text = _texts(self.language)[key]
        if isinstance(text, list):
            text = text[_locale(self.language).plural_form(n or 0) != "one"]
        return str(text).format(n=None if n is None else self.number(n), **values)

    def table(self, name: str) -> dict[str, Any]:
        return dict(_texts(self.language)[name])

    def number(self, value: int) -> str:
        from babel.numbers import format_decimal

        return str(value) if value < 1000 else format_decimal(value, locale=_locale(self.language))

    def language_name(self, code: str) -> str:
        return str(_locale(self.language).languages.get(code, code.upper()))

    def topic(self, name: str) -> str:
        return self("other_topic") if name == OTHER_TOPIC else name

    def duration(self, span: timedelta) -> str:
        count, unit = _count_and_unit(span)
        return self(f"count_{unit}", count)

    def last(self, span: timedelta) -> str:
        count, unit = _count_and_unit(span)
        return self(f"last_{unit}", count)

    def long_day(self, day: date) -> str:
        return _day(day, self("long_day"), self.language)

    def short_day(self, day: date) -> str:
        return _day(day, self("short_day"), self.language)

    def weekday(self, day: date) -> str:
        return _day(day, "EEEE", self.language)

    def day_and_month(self, day: date) -> str:
        return _day(day, self("day_and_month"), self.language)

    def month(self, day: date) -> str:
        return _day(day, self("month"), self.language)

    def short_time(self, instant: datetime) -> str:
        local = instant.astimezone(self.zone)
        return self._with_clock(self.day_and_month(local.date()), local, "%H:%M")

    def long_time(self, instant: datetime, midnight_ends_a_day: bool = False) -> str:
        local = instant.astimezone(self.zone)
        day = local.date() - timedelta(days=midnight_ends_a_day and local.time() == time.min)
        return self._with_clock(self.long_day(day), local, "%H:%M %Z")

    def _with_clock(self, day: str, local: datetime, form: str) -> str:
        # Exactly midnight is how a day with no time is stored.
        return day if local.time() == time.min else self("day_and_time", day=day, time=f"{local:{form}}")


@cache
def _texts(language: str) -> dict[str, Any]:
    file = files(__package__).joinpath(f"{language}.toml")
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


@cache
def _locale(language: str) -> "Locale":
    from babel import Locale

    return Locale(language)


@lru_cache(maxsize=4096)
def _day(day: date, pattern: str, language: str) -> str:
    from babel.dates import format_date

    return format_date(day, pattern, _locale(language))


def _count_and_unit(span: timedelta) -> tuple[int, str]:
    spelt = "24h" if span == timedelta(days=1) else format_duration(span)
    return int(spelt[:-1]), spelt[-1]
