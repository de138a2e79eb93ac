"""Time zones as dates abbreviate them."""

from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

# These follow the clocks in summer.
_REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
# The usual ones need no library, and dateparser has the last two wrong for news.
_HOURS = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "PST": -8, "PDT": -7, "IST": 5.5, "VET": -4}
_HOURS_IN_LANGUAGE = {("CST", "zh"): 8, ("IST", "he"): 2, ("IST", "ga"): 1, ("BST", "bn"): 6, ("AST", "ar"): 3}


def named_zone(name: str, local: datetime, home: tzinfo | None, language: str) -> tzinfo | None:
    """`home` is the feed's own zone: "CST" in Shanghai is not "CST" in Chicago."""
    if "/" in name or name in _REGIONS:
        return ZoneInfo(_REGIONS.get(name, name))
    if home and home.tzname(local) == name:
        return home
    hours = _HOURS_IN_LANGUAGE.get((name, language), _HOURS.get(name))
    return abbreviated_zone(name) if hours is None else timezone(timedelta(hours=hours))


@lru_cache(maxsize=1024)
def abbreviated_zone(name: str) -> tzinfo | None:
    import dateparser

    found = dateparser.parse(f"2000-01-01 00:00 {name}", languages=["en"], settings={"STRICT_PARSING": True})
    return timezone(found.utcoffset()) if found and found.tzinfo else None
