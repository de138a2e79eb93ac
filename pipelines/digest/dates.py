"""Days and times as a digest writes them."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo


def long_day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B} {day.year}"


def short_day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def short_time(instant: datetime, zone: ZoneInfo) -> str:
    local = instant.astimezone(zone)
    return f"{local.day} {local:%b}{_clock(local, '%H:%M')}"


def long_time(instant: datetime, zone: ZoneInfo) -> str:
    local = instant.astimezone(zone)
    return f"{long_day(local)}{_clock(local, '%H:%M %Z')}"


def _clock(local: datetime, form: str) -> str:
    # Exactly midnight is how a day with no time is stored.
    return "" if local.time() == time.min else f", {local:{form}}"
