"""Checks of what a user says about reading, for the transforms and the command alike."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from ...core.errors import UsageError
from ...core.intake.dates import parse_instant
from ...core.intake.fields import FIELDS
from ...core.intake.languages import language_code
from ...core.intake.options import ReadOptions
from ...core.settings import check_timezone

DATE_ORDERS = ("dmy", "mdy")


def checked_language(name: str) -> str:
    if not (code := language_code(str(name))):
        raise UsageError(f"{name!r} is not a language code such as en, fr or zh")
    return code


def checked_reading(given: Mapping[str, Any]) -> ReadOptions:
    """From the keywords of `ReadOptions`. Times may be text."""
    zone = check_timezone(given.get("timezone", "UTC"))
    times = {name: parse_instant(given[name], zone) for name in ("now", "since", "until") if given.get(name)}
    options = ReadOptions(**{**given, "now": datetime.now(UTC), **times})
    if options.since and options.until and options.since >= options.until:
        raise UsageError(f"since {given['since']} is not before until {given['until']}")
    if options.date_order not in (None, *DATE_ORDERS):
        raise UsageError(f"date_order: {options.date_order!r} is not one of {', '.join(DATE_ORDERS)}")
    if not isinstance(options.columns, Mapping) or not set(options.columns) <= set(FIELDS):
        raise UsageError(f"columns: {options.columns!r} must map some of {', '.join(FIELDS)} to columns' names")
    for name in (*options.columns.values(), *options.keep):
        if not isinstance(name, str) or not name.strip():
            raise UsageError(f"{name!r} is not a column's name")
    return replace(options, language=checked_language(options.language) if options.language else None)
