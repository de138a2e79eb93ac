"""The whole way, as one function call, for dispatches that are known to tell one story."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .errors import InputError
from .identity import identify, versions_of
from .intake.options import ReadOptions
from .intake.records import adopt
from .model import UNDATED, Dispatch, Story, Summary
from .settings import Settings
from .summary import summarize_stories
from .topics import assign_topics
from .way import find_stories
from .windows import ALL_TIME

# The core has no clock. Seen from this far ahead, no date is in the future.
_NO_CLOCK = ALL_TIME.end


def summarize(
    dispatches: Iterable[Dispatch | Mapping[str, Any]], *, language: str | None = None, **options: Any
) -> Summary:
    """One summary of all the dispatches. The options are those of `Settings`, such as `words`, `method` and `order`."""
    settings = Settings(**{**options, "window": "all", "group_by": "topic"})
    result = adopt(list(dispatches), ReadOptions(now=_NO_CLOCK, timezone=settings.timezone, language=language))
    if result.rejects:
        raise InputError(f"a dispatch cannot be summarized: {result.rejects[0].detail}")
    if not result.dispatches:
        raise InputError("there is no dispatch to summarize")
    dated = [one._replace(published=UNDATED) if one.published == _NO_CLOCK else one for one in result.dispatches]
    found = identify(versions_of(result._replace(dispatches=dated)))
    members = assign_topics([one.current for one in found if one.current], settings.topics)
    _, (summary,) = summarize_stories([as_one_story(members, settings)], settings)
    return summary


def as_one_story(dispatches: Sequence[Dispatch], settings: Settings) -> Story:
    """As a run finds it under one topic, in their commonest language: with its copies folded."""
    commonest, _ = Counter(sorted(dispatch.language for dispatch in dispatches)).most_common(1)[0]
    alike = [dispatch._replace(language=commonest, topic="") for dispatch in dispatches]
    _, (story,) = find_stories(alike, replace(settings, window="all", group_by="topic"))
    by_id = {dispatch.dispatch_id: dispatch for dispatch in dispatches}
    return story._replace(dispatches=[by_id[one.dispatch_id] for one in story.dispatches])
