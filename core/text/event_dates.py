"""The day that a sentence speaks of."""

from datetime import date

from ..model import Dispatch


def event_date(sentence: str, dispatch: Dispatch, timezone: str) -> date | None:
    """None where the sentence names no day, or the dispatch has no date of its own to count from."""
    return None
