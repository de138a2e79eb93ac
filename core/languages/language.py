"""The lists that a language's file may hold."""

from typing import NamedTuple

DAY = r"(?P<day>[0-9]\d?)"
YEAR = r"(?P<year>[12][089]\d\d)(?![,.]?\d)"
ISO_DATE = rf"{YEAR}-(?P<month>[01]\d)-(?P<day>[0-3]\d)(?!\d)"


class DayPhrases(NamedTuple):
    """Lists are parted by spaces, and an item's spellings by `|`. The rest are patterns for Python's `re`."""

    months: str
    weekdays: str  # from Monday
    near_days: dict[int, str]  # by distance from the day of writing
    clues: tuple[str, ...]  # each weekday and near day holds one, and they are far quicker to look for
    date_clue: str  # likewise for dates, within their first dozen characters
    dates: tuple[str, ...]  # {month} stands for any month's name
    shifts: dict[str, str]  # words next to a day that say which one it is; "@" stands for the day
    not_a_day: str  # habits, names and bounds, likewise
    idioms: str  # the same, where the words themselves matter
    past: str
    future: str


class TollPhrases(NamedTuple):
    """Patterns for lower-case text, the surest first. `#` stands for the number."""

    numbers: str  # spelt out, from one
    dead: tuple[str, ...]
    injured: tuple[str, ...]


class Language(NamedTuple):
    """The first three lists are words parted by spaces. The rest are patterns, in the notation of `any_of`."""

    stop_words: str = ""  # function words only; where there are none, stopwordsiso's list is used
    negations: str = ""
    fact_words: str = ""  # numbers, weekdays and outcomes: a version of a report with a new one is no copy

    connectives: str = ""
    notice_openings: str = ""
    notices: str = ""
    leaning_words: str = ""
    pointers: str = ""
    harmless_pointers: str = ""
    leaning_phrases: str = ""
    sequels: str = ""
    first_person: str = ""

    days: DayPhrases | None = None
    tolls: TollPhrases | None = None

    pending: str = ""  # say that an event is still to come or still going on
    calamities: tuple[str, ...] = ()  # any case: the words for each kind of event that has a toll
