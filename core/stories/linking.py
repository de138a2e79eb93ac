"""Following stories through windows: group each, fold its copies, continue earlier stories, and join languages."""

import sys
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..model import Correction, Window
from ..settings import Settings
from ..text.words import UNSPACED
from .arrivals import arrivals
from .corrections import constraints_among, corrected_events
from .events import RECENT_DAYS, Stories, join_events, recent_stories
from .fitted import Model, packaged_model
from .placing import Found, place_in_stories, place_in_topics
from .profiles import Profiles, by_language
from .trace import Placed, Trace, past_of
from .weighing import weighed

_STRETCH = 1000  # dispatches, with which the cost of a call no longer counts


class Placement(NamedTuple):
    """Where a dispatch belongs."""

    dispatch_id: str
    story_id: str
    is_update: bool  # the story had an earlier window
    duplicate_of: str | None  # a dispatch of the same story and window, itself no copy
    event_id: str
    belonging: float


class _Waiting(NamedTuple):
    window: Window
    profiles: pa.Table
    last_seen: int
    sight: int


def link(
    traces: Iterable[Trace],
    windows: Iterable[tuple[Window, pa.Table]],
    settings: Settings,
    model: Model | None = None,
    corrections: Sequence[Correction] = (),
) -> Iterator[tuple[Trace, list[Placement]]]:
    """Places the dispatches of each window, in order. `traces` are those of other windows, before or between them.

    Of two `corrections` that contradict each other, the later holds. Topics are not corrected.
    """
    saved, waiting, carry = deque(sorted(traces, key=lambda trace: trace.window)), deque[_Waiting](), list[Trace]()
    for window, profiles in windows:
        last_seen = int(profiles["seen"].to_numpy().astype(np.int64).max())
        instant = sight(last_seen, profiles["dispatch_id"].to_pylist(), settings, corrections)
        waiting.append(_Waiting(window, profiles, last_seen, instant))
    while waiting:
        while saved and saved[0].window < waiting[0].window:
            carry.append(saved.popleft())
        carry = _remembered(carry, waiting[0].window, settings)
        known = [trace.known_at(waiting[0].sight) for trace in carry]
        stretch = _take_stretch(waiting, carry, saved[0].window if saved else None)
        for trace, placements in _link_stretch(known, stretch, settings, model or packaged_model(), corrections):
            carry.append(trace)
            yield trace, placements


def _take_stretch(waiting: deque[_Waiting], carry: Sequence[Trace], bound: Window | None) -> list[_Waiting]:
    """The next windows before the bound that each see the whole of the earlier ones, or else just one."""
    stretch, size = [waiting.popleft()], 0
    latest = max((int(trace.seen[-1]) for trace in carry), default=-sys.maxsize)
    is_alone = stretch[0].sight < latest
    while waiting and not is_alone and not (bound and bound < waiting[0].window):
        size += len(stretch[-1].profiles)
        if size >= _STRETCH or waiting[0].sight < (latest := max(latest, stretch[-1].last_seen)):
            break
        stretch.append(waiting.popleft())
    return stretch


def _link_stretch(
    known: list[Trace], stretch: Sequence[_Waiting], settings: Settings, model: Model, corrections: Sequence[Correction]
) -> Iterator[tuple[Trace, list[Placement]]]:
    by_topic, events = settings.group_by == "topic", dict[str, dict[str, str]]()
    placings: list[dict[str, Iterator[Found]]] = [{} for _ in stretch]  # by window, then by language
    for own in by_language(*(one.profiles for one in stretch)):
        past, places = past_of(known, own.language), own.numbers["window"][own.windows[:-1]].tolist()
        oldest = _oldest_remembered(known, own, [stretch[at].window for at in places], settings)
        events[own.language] = dict(zip(past.story_ids, past.event_ids, strict=True))
        placing = (
            place_in_topics(own, past, oldest, model)
            if by_topic
            else place_in_stories(own, past, oldest, model, corrections)
        )
        for at in places:
            placings[at][own.language] = placing

    for waiting, languages in zip(stretch, placings, strict=True):
        known = _remembered(known, waiting.window, settings)
        found = {language: next(placing) for language, placing in languages.items()}
        trace = Trace(waiting.window, {name: one.placed.with_events(events[name]) for name, one in found.items()})
        known.append(trace := trace if by_topic else _in_events(known, trace, model, corrections))
        for language, placed in trace.languages.items():
            events[language].update(zip(placed.story_ids, placed.event_ids, strict=True))
        yield trace, list(chain.from_iterable(map(_placements, trace.languages.values(), found.values())))


def _remembered(carry: Sequence[Trace], window: Window, settings: Settings) -> list[Trace]:
    """Of earlier traces, in order."""
    return list(carry[bisect_left(carry, True, key=lambda trace: settings.remembers(trace.window, window)) :])


def _oldest_remembered(
    known: Sequence[Trace], own: Profiles, windows: Sequence[Window], settings: Settings
) -> list[int]:
    """By window of the profiles: how many of the known dispatches in their language it has forgotten."""
    past = [trace for trace in known if own.language in trace.languages]
    every = [*(trace.window for trace in past), *windows]
    starts = [0, *accumulate([*(len(trace.languages[own.language].ids) for trace in past), *np.diff(own.windows)])]
    return [
        int(starts[bisect_left(every, True, hi=at, key=lambda earlier: settings.remembers(earlier, every[at]))])
        for at in range(len(past), len(every))
    ]


def sight(last_seen: int, ids: Iterable[str], settings: Settings, corrections: Sequence[Correction]) -> int:
    """The instant, in microseconds, as of which a window with these dispatches sees the earlier ones.

    So a late item leaves alone the windows that were complete before it came. A user's word holds for late ones too.
    """
    named = {name for one in corrections for name in (one.first, one.second)}
    return sys.maxsize if settings.group_by == "topic" or not named.isdisjoint(ids) else last_seen


def _placements(placed: Placed, found: Found) -> Iterator[Placement]:
    copied = [placed.ids[first] if first != row else None for row, first in enumerate(found.originals.tolist())]
    return map(
        Placement, placed.ids, placed.story_ids, found.is_update, copied, placed.event_ids, found.belonging.tolist()
    )


def remember(
    carry: Sequence[Trace],
    window: Window,
    profiles: pa.Table,
    story_ids: Mapping[str, str],
    event_ids: Mapping[str, str],
    settings: Settings,
) -> Trace:
    """The trace of a window whose stories are given, by dispatch, and their events, by story."""
    model, languages = packaged_model(), {}
    carry = [trace for trace in carry if settings.remembers(trace.window, window)]
    for own in by_language(profiles):
        past = past_of(carry, own.language).members
        members = weighed(own, list(arrivals(own, len(past), np.arange(len(own)))), past, model)
        stories = [story_ids[dispatch_id] for dispatch_id in own.ids]
        topics = own.topics if settings.group_by == "topic" else []
        languages[own.language] = Placed(members, own.ids, stories, [event_ids[story] for story in stories], topics)
    return Trace(window, languages)


def comparable_stories(carry: Sequence[Trace], trace: Trace) -> dict[str, Stories]:
    """By language, where at least two that can be joined have recent stories."""
    start = trace.window.start
    traces = [*(one for one in carry if (start - one.window.end).days < RECENT_DAYS), trace]
    languages = sorted({language for one in traces for language in one.languages} - UNSPACED)
    if len(languages) < 2:
        return {}
    new = {language: len(placed.members) for language, placed in trace.languages.items()}
    return {language: recent_stories(past_of(traces, language), new.get(language, 0)) for language in languages}


def _in_events(carry: Sequence[Trace], trace: Trace, model: Model, corrections: Sequence[Correction]) -> Trace:
    parted, wanted = list[tuple[str, str]](), None
    if corrections:
        everyone = Placed.stack([placed for one in (*carry, trace) for placed in one.languages.values()])
        wanted = constraints_among(everyone.ids, corrections)
        parted = [(everyone.story_ids[one], everyone.story_ids[other]) for one, other in wanted.apart]
    if stories := comparable_stories(carry, trace):
        trace = trace.with_events(join_events(stories, model.networks["event"], parted))
    return trace.with_events(corrected_events(carry, trace, wanted)) if wanted else trace
