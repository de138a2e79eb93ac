"""One step of following stories: group a window, fold its copies, continue earlier stories, and join languages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..arrays import Floats, Ints
from ..model import Window
from ..settings import Settings
from .belonging import accompanied, degrees, member_inputs
from .copies import find_originals
from .events import RECENT_DAYS, Stories, join_events, recent_stories
from .fitted import Model, packaged_model
from .following import continued_stories, founders, graph_of
from .members import Members
from .merging import merge
from .pairs import find_pairs
from .profiles import Profiles, by_language
from .trace import Placed, Trace, past_of
from .weighing import term_inputs, weigh


class Placement(NamedTuple):
    """Where a dispatch belongs."""

    dispatch_id: str
    story_id: str
    is_update: bool  # the story had an earlier window
    duplicate_of: str | None  # a dispatch of the same story and window, itself no copy
    event_id: str
    belonging: float


class _Found(NamedTuple):
    """One language's stories in one window."""

    groups: Ints  # by dispatch, like the next two
    originals: Ints
    belonging: Floats
    continued: Mapping[int, str]  # by group: the earlier story, if any


def link(
    carry: Sequence[Trace], window: Window, profiles: pa.Table, settings: Settings, model: Model | None = None
) -> tuple[list[Trace], list[Placement]]:
    """Place one window's dispatches, of every language. The new carry ends with this window's trace."""
    model = model or packaged_model()
    carry = [trace for trace in carry if settings.remembers(trace.window, window)]
    by_topic = settings.group_by == "topic"
    languages, placements = {}, []
    for own in by_language(profiles):
        past = past_of(carry, own.language)
        members = weigh(own, term_inputs(own, past.members, model), model)
        groups, originals, belonging, continued = (_topics if by_topic else _stories)(own, members, past, model)
        ids, events = founders(own, groups) | dict(continued), dict(zip(past.story_ids, past.event_ids, strict=True))
        story_ids = [ids[group] for group in groups.tolist()]
        event_ids = [events.get(story_id, story_id) for story_id in story_ids]
        languages[own.language] = Placed(members, story_ids, event_ids, own.topics if by_topic else [])
        is_update = [group in continued for group in groups.tolist()]
        copied = [own.ids[first] if first != row else None for row, first in enumerate(originals.tolist())]
        placements += map(Placement, own.ids, story_ids, is_update, copied, event_ids, belonging.tolist())

    if not by_topic and (stories := comparable_stories(carry, Trace(window, languages))):
        events = join_events(stories, model.networks["event"])
        placements = [one._replace(event_id=events.get(one.story_id, one.event_id)) for one in placements]
        for language in stories.keys() & languages.keys():
            placed = languages[language]
            languages[language] = replace(placed, event_ids=[events[story_id] for story_id in placed.story_ids])
    return [*carry, Trace(window, languages)], placements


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
        members = weigh(own, term_inputs(own, past_of(carry, own.language).members, model), model)
        stories = [story_ids[dispatch_id] for dispatch_id in own.ids]
        topics = own.topics if settings.group_by == "topic" else []
        languages[own.language] = Placed(members, stories, [event_ids[story] for story in stories], topics)
    return Trace(window, languages)


def comparable_stories(carry: Sequence[Trace], trace: Trace) -> dict[str, Stories]:
    """By language, where at least two have recent stories."""
    start = trace.window.start
    traces = [*(one for one in carry if (start - one.window.end).days < RECENT_DAYS), trace]
    languages = sorted({language for one in traces for language in one.languages})
    if len(languages) < 2:
        return {}
    new = {language: len(placed.members) for language, placed in trace.languages.items()}
    return {language: recent_stories(past_of(traces, language), new.get(language, 0)) for language in languages}


def _stories(profiles: Profiles, members: Members, past: Placed, model: Model) -> _Found:
    pairs = find_pairs(members, past.members)
    originals = find_originals(profiles, members, pairs, np.zeros(len(members), int), model)
    edges = pairs.edges(model.networks["pair"].chance(pairs.inputs))
    graph, start, recalled = graph_of(members, edges, originals, past)
    grouping, vectors = merge(graph, start, lambda _, inputs: model.networks["merge"].chance(inputs))

    groups, chances = grouping.groups[: len(members)], np.ones(len(members))
    if len(judged := accompanied(grouping)):
        chances[judged] = model.networks["member"].chance(member_inputs(grouping, vectors, judged))
    return _Found(groups, originals, degrees(chances, groups, originals), continued_stories(grouping, recalled, past))


def _topics(profiles: Profiles, members: Members, past: Placed, model: Model) -> _Found:
    numbers = {topic: number for number, topic in enumerate(dict.fromkeys(profiles.topics))}
    groups = np.array([numbers[topic] for topic in profiles.topics])
    originals = find_originals(profiles, members, find_pairs(members, Members.stack([])), groups, model)
    known = dict(zip(past.topics, past.story_ids, strict=True))
    continued = {number: known[topic] for topic, number in numbers.items() if topic in known}
    return _Found(groups, originals, np.ones(len(members)), continued)
