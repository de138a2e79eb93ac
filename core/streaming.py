"""Stories of a stream: the batch fold, replayed from the first window that new dispatches touch."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from .durations import parse_duration
from .intake.identity import Fingerprint, Version, identify, latest_version
from .model import Dispatch, Story, Summary, Window
from .settings import Settings
from .stories import Trace
from .topics import assign_topics
from .way import find_stories

PaneTiming = Literal["early", "on_time", "late"]


class Pane(NamedTuple):
    window: Window
    revision: int  # rises with each pane of the window in its language
    timing: PaneTiming


class Firing(NamedTuple):
    """One language's windows that are due at once. `value` is their stories, and then each later stage's result."""

    language: str
    number: int  # counts the language's firings from 0, since a runner need not keep them in order
    panes: Sequence[Pane]
    remembered: Sequence[Window]  # what any other window told can be forgotten
    value: Any  # None where the panes hold no story


class Revision(NamedTuple):
    """All of a window's summaries in one language. It replaces those of any lower `revision`."""

    window: Window
    language: str
    revision: int
    timing: PaneTiming
    summaries: Sequence[Summary]


class _Given(NamedTuple):
    """A window's last pane in one language."""

    revision: int = 0
    stories: Sequence[Story] = ()


@dataclass(frozen=True)
class _LiveWindow:
    dispatches: Mapping[str, Dispatch] = field(default_factory=dict)
    given: Mapping[str, _Given] = field(default_factory=dict)  # by language
    is_closed: bool = False


class _Known(NamedTuple):
    """It outlives its window while a feed goes on listing it, or an undated entry would come back as news."""

    fingerprint: Fingerprint
    last_listed: Window


@dataclass(frozen=True)
class StreamCarry:
    """The windows that can still change, and the traces that they or later ones remember."""

    live: Mapping[Window, _LiveWindow] = field(default_factory=dict)
    traces: Sequence[Trace] = ()
    known: Mapping[str, _Known] = field(default_factory=dict)
    firings: Mapping[str, int] = field(default_factory=dict)  # how many each language has had

    def next_deadline(self, settings: Settings, lateness: timedelta) -> datetime | None:
        """When the watermark alone will next close a window or let something be forgotten."""
        deadlines = [window.end + lateness if one.is_closed else window.end for window, one in self.live.items()]
        deadlines += [_forgotten_at(window, settings, lateness) for window in _past(self.traces, self.known)]
        return min(deadlines, default=None)


def advance(
    carry: StreamCarry, entries: Iterable[Version], watermark: datetime, settings: Settings, lateness: timedelta
) -> tuple[StreamCarry, list[Firing], list[Dispatch]]:
    """Take in new entries. Also returns the dispatches that came after their window's allowed lateness.

    A language gets a firing where it has panes, or something to forget.
    """
    versions, known = _recognise(carry.known, entries, watermark, settings)
    live, changed, too_late = _take_in(carry.live, versions, watermark - lateness, settings)
    first = min(changed, default=None)
    due = [
        window
        for window in sorted(live)
        if (first is not None and window >= first) or (window.end <= watermark and not live[window].is_closed)
    ]
    earlier = [trace for trace in carry.traces if trace.window not in due]
    new, stories = find_stories((one for window in due for one in live[window].dispatches.values()), settings, earlier)
    traces = {trace.window: trace for trace in (*earlier, *new)}
    found: dict[Window, dict[str, list[Story]]] = {window: {} for window in due}
    for story in stories:
        found[story.window].setdefault(story.language, []).append(story)
    panes = _give(live, found, watermark)

    kept = {window for window in _past(traces.values(), known) if _forgotten_at(window, settings, lateness) > watermark}
    remembered = sorted(kept.intersection(traces))
    firings = []
    for language in sorted({*panes, *(carry.firings if len(remembered) < len(traces) else ())}):
        own = panes.get(language, [])
        stories = [story for pane in own for story in found[pane.window].get(language, ())]
        firings.append(Firing(language, carry.firings.get(language, 0), own, remembered, stories or None))
    after = StreamCarry(
        live={window: one for window, one in live.items() if window.end + lateness > watermark},
        traces=[traces[window] for window in remembered],
        known={dispatch_id: one for dispatch_id, one in known.items() if one.last_listed in kept},
        firings={**carry.firings, **{firing.language: firing.number + 1 for firing in firings}},
    )
    return after, firings, too_late


def _give(
    live: dict[Window, _LiveWindow], found: Mapping[Window, Mapping[str, Sequence[Story]]], watermark: datetime
) -> dict[str, list[Pane]]:
    """Each language's new panes, which it notes in `live`.

    A dispatch can change the events of other languages, so the stories decide, not the dispatch's own language.
    """
    panes: dict[str, list[Pane]] = defaultdict(list)
    changed = set()  # a summary depends on what its story told before, so these languages' later windows follow
    for window, languages in found.items():
        timing: PaneTiming = "late" if live[window].is_closed else "on_time" if window.end <= watermark else "early"
        given = dict(live[window].given)
        for language in sorted({*given, *languages}):  # an edit can take a language's last dispatch away
            last, stories = given.get(language, _Given()), languages.get(language, ())
            if stories != last.stories:
                changed.add(language)
            if language in changed or timing == "on_time":
                given[language] = _Given(last.revision + 1, stories)
                panes[language].append(Pane(window, last.revision + 1, timing))
        live[window] = replace(live[window], given=given, is_closed=timing != "early")
    return panes


def _recognise(
    before: Mapping[str, _Known], entries: Iterable[Version], watermark: datetime, settings: Settings
) -> tuple[list[tuple[Dispatch, bool]], dict[str, _Known]]:
    """Each dispatch among the entries, and whether it is new or edited."""
    known, versions = dict(before), []
    for dispatch, fingerprint in identify(entries, [one.fingerprint for one in before.values()]):
        earlier = before.get(dispatch.dispatch_id)
        versions.append((dispatch, earlier is None or earlier.fingerprint != fingerprint))
        listed = settings.calendar.window_of(max(watermark, dispatch.published))
        known[dispatch.dispatch_id] = _Known(fingerprint, listed)
    return versions, known


def _take_in(
    before: Mapping[Window, _LiveWindow],
    versions: Sequence[tuple[Dispatch, bool]],
    cutoff: datetime,
    settings: Settings,
) -> tuple[dict[Window, _LiveWindow], set[Window], list[Dispatch]]:
    current = {dispatch_id: dispatch for one in before.values() for dispatch_id, dispatch in one.dispatches.items()}
    latest = assign_topics([latest_version(current.get(one.dispatch_id), one) for one, _ in versions], settings.topics)
    added: dict[Window, dict[str, Dispatch]] = defaultdict(dict)
    too_late = []
    for dispatch, (_, is_fresh) in zip(latest, versions, strict=True):
        window = settings.calendar.window_of(dispatch.published)
        if window.end <= cutoff and window not in before:
            if is_fresh:
                too_late.append(dispatch)
        elif current.get(dispatch.dispatch_id) != dispatch:
            added[window][dispatch.dispatch_id] = dispatch
    live = dict(before)
    for window, dispatches in added.items():
        earlier = live.get(window, _LiveWindow())
        live[window] = replace(earlier, dispatches={**earlier.dispatches, **dispatches})
    return live, set(added), too_late


def _past(traces: Iterable[Trace], known: Mapping[str, _Known]) -> set[Window]:
    return {trace.window for trace in traces} | {one.last_listed for one in known.values()}


def _forgotten_at(window: Window, settings: Settings, lateness: timedelta) -> datetime:
    """When the last window that can remember this one takes no more dispatches."""
    return settings.calendar.window_of(window.end + parse_duration(settings.follow)).end + lateness
