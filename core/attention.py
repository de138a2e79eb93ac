"""Who reported a story first, and whether more outlets are taking it up. Both go by a story's own reports."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple

from .model import Dispatch, Source

RISING_SPANS = (timedelta(hours=6), timedelta(hours=24))
RISING_BASELINE = timedelta(hours=24)
_FEWEST_RISING = 3  # outlets


class FirstReport(NamedTuple):
    first: Dispatch
    second: Dispatch  # the next outlet's


class Rise(NamedTuple):
    span: timedelta
    recent: Sequence[Source]  # an article for each outlet in that span
    before: int  # outlets in the day before it


def first_report(dispatches: Sequence[Dispatch]) -> FirstReport | None:
    """Given a story from its beginning, copies too. None unless the publishers' own times settle it."""
    if not dispatches:
        return None
    first, *rest = sorted(dispatches, key=lambda it: (it.published, it.dispatch_id))
    second = next((it for it in rest if it.source != first.source), None)
    if not second or not first.source or second.published - first.published < timedelta(minutes=1):
        return None
    # One whose time is unknown may have come at any hour of its day.
    near = (it for it in dispatches if it.published - first.published < timedelta(days=1))
    return FirstReport(first, second) if all(map(is_timed, near)) else None


def is_timed(dispatch: Dispatch) -> bool:
    """Its publisher gave it a time of day, and not one that had yet to come when it was read."""
    local = dispatch.published + timedelta(minutes=dispatch.utc_offset or 0)
    is_bare_day = time.min in (local.time(), dispatch.published.time())
    return dispatch.date_origin == "entry" and not is_bare_day and dispatch.published <= last_read(dispatch)


def last_read(dispatch: Dispatch) -> datetime:
    return max(dispatch.seen, dispatch.arrived)


def rise(reports: Sequence[Source], end: datetime) -> Rise | None:
    """At least three outlets lately, and twice as many as in the whole day before, when it had some."""
    for span in RISING_SPANS:
        start = end - span
        recent = {it.source: it for it in reports if start <= it.published < end}
        before = {it.source for it in reports if start - RISING_BASELINE <= it.published < start}
        if before and len(recent) >= max(_FEWEST_RISING, 2 * len(before)):
            return Rise(span, list(recent.values()), len(before))
    return None
