"""Time zones as dates abbreviate them."""

from datetime import datetime, timedelta, timezone, tzinfo

# An abbreviation with several meanings is listed under the commonest in news.
_NAMES_BY_HOURS = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "MST PDT",
    -6: "CST MDT",
    -5: "EST CDT COT PET",
    -4: "EDT AST CLT VET BOT",
    -3.5: "NST",
    -3: "ADT ART BRT CLST UYT",
    -2.5: "NDT",
    -2: "BRST",
    0: "Z UT UTC GMT WET",
    1: "CET BST WEST WAT MEZ MET",
    2: "CEST CEDT EET SAST CAT MESZ MEST",
    3: "EEST MSK EAT IDT TRT",
    3.5: "IRST",
    4: "GST MSD",
    4.5: "AFT",
    5: "PKT",
    5.5: "IST",
    5.75: "NPT",
    6.5: "MMT",
    7: "ICT WIB",
    8: "HKT SGT MYT PHT AWST WITA",
    9: "JST KST WIT",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_HOURS = {name: hours for hours, names in _NAMES_BY_HOURS.items() for name in names.split()}
_HOURS_IN_LANGUAGE = {("CST", "zh"): 8, ("IST", "he"): 2, ("IST", "ga"): 1, ("BST", "bn"): 6, ("AST", "ar"): 3}
# These follow the clocks in summer.
REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
ABBREVIATIONS = frozenset(_HOURS) | frozenset(REGIONS)


def abbreviated_zone(name: str, local: datetime, home: tzinfo | None, language: str) -> tzinfo | None:
    """`home` is the feed's own zone: "CST" in Shanghai is not "CST" in Chicago."""
    if home and home.tzname(local) == name:
        return home
    hours = _HOURS_IN_LANGUAGE.get((name, language), _HOURS.get(name))
    return None if hours is None else timezone(timedelta(hours=hours))
