"""One step of following stories: group a window, fold its copies, continue earlier stories, and join languages."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..arrays import Floats, Ints
from ..model import Correction, Window
from ..networks import Inputs
from ..settings import Settings
from ..text.words import UNSPACED
from .belonging import belonging
from .copies import find_originals
from .corrections import constraints_among, corrected_events, corrected_stories
from .events import RECENT_DAYS, Stories, join_events, recent_stories
from .fitted import Model, packaged_model
from .following import Arrival, arrivals, follow
from .grouping import Grouping
from .members import Members
from .pairs import Edges, find_candidates
from .profiles import Profiles, by_language
from .trace import Placed, Trace, past_of
from .weighing import term_inputs, unweighed, weigh


class Placement(NamedTuple):
    """Where a dispatch belongs."""

    dispatch_id: str
    story_id: str
    is_update: bool  # the story had an earlier window
    duplicate_of: str | None  # a dispatch of the same story and window, itself no copy
    event_id: str
    belonging: float


class _Found(NamedTuple):
    """One language's dispatches of one window."""

    start: int  # how many the past has
    members: Members
    stories: Ints  # by dispatch, like the rest: the first dispatch of its story, counting the past's too
    originals: Ints
    belonging: Floats


def link(
    carry: Sequence[Trace],
    window: Window,
    profiles: pa.Table,
    settings: Settings,
    model: Model | None = None,
    corrections: Sequence[Correction] = (),
) -> tuple[list[Trace], list[Placement]]:
    """Place one window's dispatches, of every language. The new carry ends with this window's trace.

    Of two `corrections` that contradict each other, the later holds. Topics are not corrected.
    """
    model = model or packaged_model()
    carry = [trace for trace in carry if settings.remembers(trace.window, window)]
    by_topic = settings.group_by == "topic"
    last_seen = int(profiles["seen"].to_numpy().astype(np.int64).max())
    instant = sight(last_seen, profiles["dispatch_id"].to_pylist(), settings, corrections)
    known = [trace.known_at(instant) for trace in carry]
    languages, found = {}, dict[str, _Found]()
    for own in by_language(profiles):
        past = past_of(known, own.language)
        one = found[own.language] = _topics(own, past, model) if by_topic else _stories(own, past, model, corrections)
        names, events = [*past.story_ids, *own.ids], dict(zip(past.story_ids, past.event_ids, strict=True))
        story_ids = [names[story] for story in one.stories.tolist()]
        event_ids = [events.get(story, story) for story in story_ids]
        languages[own.language] = Placed(one.members, own.ids, story_ids, event_ids, own.topics if by_topic else [])
    trace = Trace(window, languages) if by_topic else _in_events(known, Trace(window, languages), model, corrections)
    return [*carry, trace], list(chain.from_iterable(map(_placements, trace.languages.values(), found.values())))


def sight(last_seen: int, ids: Iterable[str], settings: Settings, corrections: Sequence[Correction]) -> int:
    """The instant, in microseconds, as of which a window with these dispatches sees the earlier ones.

    So a late item leaves alone the windows that were complete before it came. A user's word holds for late ones too.
    """
    named = {name for one in corrections for name in (one.first, one.second)}
    return sys.maxsize if settings.group_by == "topic" or not named.isdisjoint(ids) else last_seen


def _placements(placed: Placed, found: _Found) -> Iterator[Placement]:
    is_update = (found.stories < found.start).tolist()
    copied = [placed.ids[first] if first != row else None for row, first in enumerate(found.originals.tolist())]
    return map(Placement, placed.ids, placed.story_ids, is_update, copied, placed.event_ids, found.belonging.tolist())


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
        members = _weighed(own, list(arrivals(own, len(past), np.arange(len(own)))), past, model)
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


def _weighed(profiles: Profiles, arrived: Sequence[Arrival], past: Members, model: Model) -> Members:
    everyone = Members.stack([past, unweighed(profiles)])
    return Members.stack(
        [weigh(one, everyone, term_inputs(one, everyone, profiles.language, model), model) for one in arrived]
    )


def _stories(profiles: Profiles, past: Placed, model: Model, corrections: Sequence[Correction]) -> _Found:
    def judge(grouping: Grouping, inputs: Inputs) -> Floats:
        return model.network("merge", grouping.graph.crowd).chance(inputs)

    start, originals = len(past.members), find_originals(profiles, np.zeros(len(profiles), int), model)
    arrived = list(arrivals(profiles, start, originals))
    members = _weighed(profiles, arrived, past.members, model)
    compared = Members.stack([past.members, members]).essence()
    edges = [find_candidates(compared, one.known, one.crowd).edges(model.network("pair", one.crowd)) for one in arrived]
    parts = stories = follow(compared, past.stories, zip(arrived, edges, strict=True), judge)
    every_edge = Edges.stack(edges)
    if corrections and (wanted := constraints_among([*past.ids, *profiles.ids], corrections)):
        stories = corrected_stories(stories, originals, every_edge, wanted)
        originals = find_originals(profiles, stories[start:], model)
        # The model would doubt all that a user has joined, so each part is judged on its own.
        parts = np.unique(parts * len(parts) + stories, return_inverse=True)[1]
    degrees = belonging(compared, parts, every_edge, originals, model.networks["member"])
    return _Found(start, members, stories[start:], originals, degrees)


def _topics(profiles: Profiles, past: Placed, model: Model) -> _Found:
    firsts, start = dict(zip(past.topics, past.stories.tolist(), strict=True)), len(past.members)
    stories = np.array([firsts.setdefault(topic, row) for row, topic in enumerate(profiles.topics, start)])
    originals = find_originals(profiles, stories, model)
    return _Found(start, Members.blank(len(profiles)), stories, originals, np.ones(len(profiles)))
