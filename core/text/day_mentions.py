"""Finding the words that name a day in a sentence."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..languages import lists_of
from ..languages.language import DayPhrases
from .patterns import QUOTE_MARKS
from .words import UNSPACED

_CONTEXT = 30  # characters on each side
_LONGEST_SEARCH = 2000
_QUOTE_MARK = re.compile(f"[{QUOTE_MARKS}]|``|''")
_DATE_CLUE_DEPTH = 12


class Mention(NamedTuple):
    """One of `distance`, `weekday` and `day` is always given."""

    words: str
    distance: int | None = None  # "yesterday" is -1
    weekday: int | None = None
    day: int | None = None
    month: int | None = None
    year: int | None = None
    shift: str | None = None  # a key of `DayPhrases.shifts`
    tense: int = 0  # -1 for the past, 1 for the future


class DayFinder:
    """One language's phrases, compiled."""

    def __init__(self, phrases: DayPhrases, spaced: bool) -> None:
        self._spaced = spaced
        edge = r"\b" if self._spaced else ""
        self._months = _numbered(enumerate(phrases.months.split(), 1))
        self._weekdays = _numbered(enumerate(phrases.weekdays.split()))
        self._near_days = _numbered(phrases.near_days.items())
        self._clues = phrases.clues
        self._named_day = re.compile(_either([*self._weekdays, *self._near_days]) + edge)
        self._date_clue = re.compile(phrases.date_clue)
        self._dates = [re.compile(date.replace("{month}", _either(self._months))) for date in phrases.dates]
        self._shift_names = list(phrases.shifts)
        self._shift = re.compile("|".join(f"({words})" for words in phrases.shifts.values()), re.IGNORECASE)
        self._not_a_day = re.compile(phrases.not_a_day, re.IGNORECASE)
        self._idiom = re.compile(phrases.idioms, re.IGNORECASE)
        self._verb = re.compile(f"{edge}(?:(?P<future>{phrases.future})|{phrases.past}){edge}")

    def find(self, sentence: str) -> Mention | None:
        """The first day that is named. In "Tuesday, March 3" the date counts, and the weekday checks it."""
        sentence = sentence[:_LONGEST_SEARCH]
        named = self._first_named_day(sentence)
        date = self._first_date(sentence)
        if date and (not named or date.start() <= named.end() + 2):
            parts = date.groupdict()
            beside = named[0] if named and named.end() <= date.start() else ""
            month = (self._months.get(parts["month"]) or int(parts["month"])) if parts["month"] else None
            day, year = int(parts["day"] or parts["only_day"]), int(parts["year"]) if parts["year"] else None
            weekday = self._weekdays.get(beside)
            return Mention(date[0], None, weekday, day, month, year, self._shift_of(date), self._tense_at(date))
        if not named:
            return None
        if named[0] in self._near_days:
            return Mention(named[0], self._near_days[named[0]])
        weekday = self._weekdays[named[0]]
        return Mention(named[0], weekday=weekday, shift=self._shift_of(named), tense=self._tense_at(named))

    def _first_named_day(self, sentence: str) -> re.Match[str] | None:
        for clue in self._clues:
            if clue in sentence:
                return next(filter(self._is_a_day, self._named_day.finditer(sentence)), None)
        return None

    def _first_date(self, sentence: str) -> re.Match[str] | None:
        if not (clue := self._date_clue.search(sentence)):
            return None
        start = max(0, clue.start() - _DATE_CLUE_DEPTH)
        dates = [it for pattern in self._dates for it in pattern.finditer(sentence, start)]
        return next(filter(self._is_a_day, sorted(dates, key=re.Match.start)), None) if dates else None

    def _is_a_day(self, found: re.Match[str]) -> bool:
        sentence, start = found.string, found.start()
        if self._spaced and start and sentence[start - 1].isalnum():
            return False
        # A speaker's "today" may not be the writer's.
        if found[0] in self._near_days and len(_QUOTE_MARK.findall(sentence, 0, start)) % 2:
            return False
        idioms = self._idiom.finditer(sentence, max(0, start - 2 * _CONTEXT), found.end() + 2 * _CONTEXT)
        if found.re is self._named_day and any(it.start() <= start < it.end() for it in idioms):
            return False
        return not self._not_a_day.search(_around(found))

    def _shift_of(self, found: re.Match[str]) -> str | None:
        shift = self._shift.search(_around(found))
        return self._shift_names[shift.lastindex - 1] if shift and shift.lastindex else None

    def _tense_at(self, found: re.Match[str]) -> int:
        """By the last verb before the day, else the first after it. Chinese marks only the future reliably."""
        before = list(self._verb.finditer(found.string, 0, found.end()))
        verb = before[-1] if before else self._verb.search(found.string, found.end())
        if not self._spaced and verb and not before and verb.start() > found.end() + 3:
            verb = None
        if verb:
            return 1 if verb["future"] else -1
        return 0 if self._spaced else -1


@cache
def _finder(language: str) -> DayFinder | None:
    phrases = lists_of(language).days
    return DayFinder(phrases, language not in UNSPACED) if phrases else None


def find_day(sentence: str, language: str) -> Mention | None:
    finder = _finder(language)
    return finder.find(sentence) if finder else None


def _around(found: re.Match[str]) -> str:
    before, after = found.string[max(0, found.start() - _CONTEXT) : found.start()], found.string[found.end() :]
    return f"{before.replace('@', '')}@{after[:_CONTEXT].replace('@', '')}"


def _numbered(names: Iterable[tuple[int, str]]) -> dict[str, int]:
    """Each spelling, also as it stands at the start of a sentence."""
    return {
        form: number
        for number, spellings in names
        for name in spellings.split("|")
        for form in (name, name[0].upper() + name[1:])
    }


def _either(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"
