"""Spans of time as users write them: 15m, 6h, 7d, 2y."""

import re
from datetime import timedelta
from functools import cache

from .errors import UsageError

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400, "y": 365 * 86400}
_LONGEST = timedelta(days=200 * 365)


@cache
def parse_duration(text: str) -> timedelta:
    # A capital M may mean months, so it is not read as minutes.
    match = re.fullmatch(r"([0-9]{1,9})\s*([smhdwySHDWY])", text.strip())
    if not match:
        raise UsageError(f"{text!r} is not a span of time: write a whole number and s, m, h, d, w or y, as in 6h")
    seconds = int(match[1]) * _SECONDS[match[2].lower()]
    if seconds > _LONGEST.total_seconds():
        raise UsageError(f"{text!r} is longer than the limit of 200y")
    return timedelta(seconds=seconds)


def format_duration(span: timedelta) -> str:
    """The one spelling of a span, so that 24h and 1d are the same setting."""
    seconds = int(span.total_seconds())
    unit = next(unit for unit in "dhms" if seconds % _SECONDS[unit] == 0)
    return f"{seconds // _SECONDS[unit]}{unit}"
