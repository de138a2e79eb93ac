"""Days and times as a digest writes them."""

from datetime import date, datetime
from zoneinfo import ZoneInfo


def long_day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B} {day.year}"


def short_day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def short_time(instant: datetime, zone: ZoneInfo) -> str:
    local = instant.astimezone(zone)
    return f"{local.day} {local:%b}, {local:%H:%M}"


def long_time(instant: datetime, zone: ZoneInfo) -> str:
    local = instant.astimezone(zone)
    return f"{long_day(local)}, {local:%H:%M %Z}"
