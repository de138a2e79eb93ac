"""The day that a sentence speaks of."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from ..model import UNDATED, Dispatch
from .day_mentions import Mention, find_day

_WEEKS = {"last week": -1, "this week": 0, "next week": 1}
_YEARS = {"last year": -1, "this year": 0, "next year": 1}
_DIRECTIONS = {"last": -1, "next": 1}
# Nobody writes a bare "March 3" for a day almost a year away, so within this many days it is the nearest one.
_NEAR = 45
_ANY_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def event_date(sentence: str, dispatch: Dispatch, timezone: str) -> date | None:
    """None where the sentence names no day, or where the day that it names is in doubt."""
    mention = find_day(sentence, dispatch.language)
    if mention is None:
        return None
    if mention.year and mention.month and mention.day:
        return _date(mention.year, mention.month, mention.day)
    if dispatch.date_origin != "entry" or dispatch.published == UNDATED:
        return None
    try:
        return _resolve(mention, sentence, dispatch, day_written(dispatch.published, dispatch.utc_offset, timezone))
    except OverflowError:  # past the year 9999, or before the year 1
        return None


def relative_day_words(sentence: str, language: str, weekdays: bool = True) -> str | None:
    """The words behind `event_date`, if they mean nothing without the dispatch's date: "yesterday", "mardi"."""
    mention = find_day(sentence, language)
    is_relative = mention and (mention.distance is not None or (weekdays and mention.day is None))
    return mention.words if mention and is_relative else None


def day_written(published: datetime, utc_offset: int | None, timezone: str) -> date:
    """The publisher's own day. Exactly midnight UTC is how records write a day with no time."""
    instant = published.astimezone(UTC)
    if utc_offset is not None:
        return (instant + timedelta(minutes=utc_offset)).date()
    return instant.date() if instant.time() == time.min else instant.astimezone(ZoneInfo(timezone)).date()


def _resolve(mention: Mention, sentence: str, dispatch: Dispatch, today: date) -> date | None:
    if mention.distance is not None:
        return today + timedelta(mention.distance)
    if mention.day is None:
        found = _by_weekday(mention, today)
        return None if found and _may_be_their_today(found, today, mention, dispatch) else found
    if mention.month is None:
        return _by_day_of_month(mention.day, mention.tense, today)
    found = _by_month_and_day(mention, mention.month, mention.day, today)
    if found is None or mention.weekday not in (None, found.weekday()):
        return None
    # In "In 1998, on March 3", the year is elsewhere in the sentence.
    other_year = any(int(year) < found.year for year in _ANY_YEAR.findall(sentence))
    return None if other_year and abs((found - today).days) > 7 and mention.shift not in _YEARS else found


def _by_weekday(mention: Mention, today: date) -> date | None:
    offset = (mention.weekday or 0) - today.weekday()
    if mention.shift in _WEEKS:
        return today + timedelta(offset + 7 * _WEEKS[mention.shift])
    if mention.shift in _DIRECTIONS:
        direction = _DIRECTIONS[mention.shift]
        days = (direction * offset) % 7 or 7
        # Said on a Monday, "next Tuesday" is tomorrow to some and eight days off to others.
        return today + timedelta(direction * days) if days > 1 else None
    # In "will meet the victims of Sunday's attack", the verb says nothing of the day.
    if mention.tense and not (mention.tense > 0 and mention.shift == "label"):
        return today + timedelta(mention.tense * ((mention.tense * offset) % 7))
    nearest = (offset + 3) % 7 - 3
    return today + timedelta(nearest) if abs(nearest) <= 1 else None


def _may_be_their_today(found: date, today: date, mention: Mention, dispatch: Dispatch) -> bool:
    """Late on Monday in UTC, "said Tuesday" is six days ago, or today in Asia. Only the writer's zone can tell."""
    instant = dispatch.published.astimezone(UTC)
    if abs((found - today).days) != 6 or mention.shift not in (None, "label") or dispatch.utc_offset:
        return False
    return instant.time() == time.min or (instant - timedelta(hours=9 * mention.tense)).weekday() == found.weekday()


def _by_month_and_day(mention: Mention, month: int, day: int, today: date) -> date | None:
    if mention.shift in _YEARS:
        return _date(today.year + _YEARS[mention.shift], month, day)
    candidates = [found for year in (-1, 0, 1) if (found := _date(today.year + year, month, day))]
    nearest = min(candidates, key=lambda it: abs(it - today), default=None)
    if nearest is None or mention.weekday is not None:
        return nearest
    ahead = (nearest - today).days
    if mention.shift not in _DIRECTIONS and abs(ahead) <= _NEAR:
        return None if mention.tense < 0 and ahead > 1 and mention.shift != "label" else nearest
    # "The September 11 attacks" keep their name for years.
    direction = 0 if mention.shift == "label" else _DIRECTIONS.get(mention.shift or "", mention.tense)
    that_way = [it for it in candidates if direction * (it - today).days > 0]
    found = min(that_way, key=lambda it: abs(it - today), default=None)
    return found if found == nearest or abs(ahead) > 2 * _NEAR or mention.shift in _DIRECTIONS else None


def _by_day_of_month(day: int, tense: int, today: date) -> date | None:
    """Chinese reports leave the month out for days close by."""
    distances = range(-1, 21) if tense > 0 else range(-20, 2)
    return next((found for distance in distances if (found := today + timedelta(distance)).day == day), None)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
