"""Time zones as dates name them. "CST" in Shanghai is not "CST" in Chicago."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

# These follow the clocks in summer.
_REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
# The usual ones need no library, and dateparser has the last one out of date.
_HOURS = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CDT": -5, "PDT": -7, "VET": -4}
# Each meaning in hours, the commonest in news first, with the domains and the languages that point to it.
_MEANINGS: dict[str, dict[float, str]] = {
    "CST": {-6: ".us .ca .mx", 8: ".cn .tw .hk .mo zh", -5: ".cu"},
    "IST": {5.5: ".in .lk hi", 1: ".ie ga", 2: ".il he"},
    "BST": {1: ".uk .gb", 6: ".bd bn"},
    "AST": {-4: ".ca .pr .do", 3: ".sa .iq .kw .qa .bh .ye ar"},
    "PST": {-8: ".us .ca", 8: ".ph tl"},
}
_IN_THE_OTHER_SEASON: dict[tuple[str, float], float] = {
    ("CST", -6): -5,
    ("IST", 1): 0,
    ("IST", 2): 3,
    ("PST", -8): -7,
    ("AST", -4): -3,
}
_CLOCKS_DIFFER = timedelta(minutes=15)
_COUNTRY = re.compile(r"https?://[^/?#]*(\.[a-z]{2})(?:[:/?#]|$)")


def places_in(url: str | None, language_tag: str = "") -> list[str]:
    """The countries that a link's domain and a tag such as "en-IE" name. Software writes "en-US" everywhere."""
    region = re.findall(r"[-_](?!us)([a-z]{2})$", language_tag.lower())
    return _COUNTRY.findall((url or "").lower())[:1] + [f".{code}" for code in region]


def named_zone(
    name: str,
    local: datetime,
    home: tzinfo | None,
    signs: Callable[[], Sequence[str]],
    settle: Callable[[str], float | None],
) -> tzinfo | None:
    """`signs` are countries and languages, best first. Where they don't tell, `settle` may."""
    if "/" in name or name in _REGIONS:
        return ZoneInfo(_REGIONS.get(name, name))
    if home and home.tzname(local) == name:
        return home
    hours: float | None = _HOURS.get(name)
    if meanings := _MEANINGS.get(name):
        shown = (hours for sign in signs() for hours, places in meanings.items() if sign in places.split())
        hours = next(shown, None) or settle(name) or next(iter(meanings))
    return _known_to_dateparser(name) if hours is None else timezone(timedelta(hours=hours))


def meaning_shown(name: str, clocks: Iterable[datetime], offsets: Collection[float], now: datetime) -> float | None:
    """By the `offsets` of a document's other dates, or by its `clocks` in this zone: news is not from the future."""
    meanings = _MEANINGS[name]
    for hours in meanings:
        if hours in offsets or _IN_THE_OTHER_SEASON.get((name, hours), hours) in offsets:
            return hours
    if not (latest := max((clock.replace(tzinfo=UTC) for clock in clocks), default=None)):
        return None
    ages = {hours: now - latest + timedelta(hours=hours) for hours in meanings}
    possible = [hours for hours, age in ages.items() if age > -_CLOCKS_DIFFER]
    # A feed that is built for each request is stamped with the time of the poll.
    return next((hours for hours in possible if ages[hours] < _CLOCKS_DIFFER), next(iter(possible), None))


@lru_cache(maxsize=1024)
def _known_to_dateparser(name: str) -> tzinfo | None:
    import dateparser

    found = dateparser.parse(f"2000-01-01 00:00 {name}", languages=["en"], settings={"STRICT_PARSING": True})
    return timezone(found.utcoffset()) if found and found.tzinfo else None
