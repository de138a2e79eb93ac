"""Stories of a stream: the batch fold, replayed from the first window that new dispatches touch."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from .durations import parse_duration
from .identity import Fingerprint, History, Version, identify
from .model import Dispatch, Story, Summary, Window
from .settings import Settings
from .stories import Trace
from .topics import assign_topics
from .way import find_stories

PaneTiming = Literal["early", "on_time", "late"]


class Pane(NamedTuple):
    window: Window
    revision: int  # counts the panes of the window in its language
    timing: PaneTiming


class Firing(NamedTuple):
    """One language's windows that are due at once. `value` is their stories, and later their summaries."""

    language: str
    number: int  # counts the language's firings from 0, since a runner need not keep them in order
    panes: Sequence[Pane]
    remembered: Sequence[Window]  # what any other window told can be forgotten
    value: Any  # None where the panes hold no story
    partition: str = ""
    revision: int = 0  # that of its `Revision`s


class Revision(NamedTuple):
    """All of a window's summaries in one language and partition. It replaces those of any lower `revision`."""

    window: Window
    language: str
    revision: int
    timing: PaneTiming
    summaries: Sequence[Summary]
    partition: str = ""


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

    fingerprints: Sequence[Fingerprint]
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
    current = {name: dispatch for one in carry.live.values() for name, dispatch in one.dispatches.items()}
    fingerprints = (fingerprint for one in carry.known.values() for fingerprint in one.fingerprints)
    histories = identify(entries, fingerprints, lambda one: current.get(one.dispatch_id))
    known = dict(carry.known)
    for history in histories:
        listed = settings.calendar.window_of(max(watermark, history.current_fingerprint.published))
        known[history.dispatch_id] = _Known(history.fingerprints, listed)
    live, changed, too_late = _take_in(carry.live, current, histories, watermark - lateness, settings)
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


def _take_in(
    before: Mapping[Window, _LiveWindow],
    current: Mapping[str, Dispatch],
    histories: Sequence[History],
    cutoff: datetime,
    settings: Settings,
) -> tuple[dict[Window, _LiveWindow], set[Window], list[Dispatch]]:
    """Also returns the windows that changed, and the dispatches that came too late."""
    window_of, too_late = settings.calendar.window_of, []
    changed: dict[Window, dict[str, Dispatch]] = {}

    def dispatches_in(window: Window) -> dict[str, Dispatch]:
        if window not in changed:
            changed[window] = dict(before.get(window, _LiveWindow()).dispatches)
        return changed[window]

    for dispatch in assign_topics(
        [one.current for one in histories if one.is_changed and one.current], settings.topics
    ):
        window, earlier = window_of(dispatch.published), current.get(dispatch.dispatch_id)
        if earlier:
            del dispatches_in(window_of(earlier.published))[earlier.dispatch_id]
        if window.end <= cutoff and window not in before:
            too_late.append(dispatch)
        else:
            dispatches_in(window)[dispatch.dispatch_id] = dispatch
    live = {window: replace(before.get(window, _LiveWindow()), dispatches=changed[window]) for window in changed}
    return {**before, **live}, set(changed), too_late


def _past(traces: Iterable[Trace], known: Mapping[str, _Known]) -> set[Window]:
    return {trace.window for trace in traces} | {one.last_listed for one in known.values()}


def _forgotten_at(window: Window, settings: Settings, lateness: timedelta) -> datetime:
    """When the last window that can remember this one takes no more dispatches."""
    return settings.calendar.window_of(window.end + parse_duration(settings.follow)).end + lateness
