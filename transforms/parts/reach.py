"""How far a change goes: which later windows must be computed again, now that a window's carry is another."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from ...core.model import Correction, Window
from ...core.settings import Settings
from ...core.stories import Trace, sight
from ..io.store import Carry

_ALWAYS, _NEVER = range(-sys.maxsize, sys.maxsize + 1), range(0)


class CarryChange(NamedTuple):
    window: Window
    stories: frozenset[str]  # that tell something else now
    unnoticed: range  # the instants as of which its trace is what it was


def change_of(window: Window, before: Carry | None, after: Carry) -> CarryChange | None:
    if before is None:
        return CarryChange(window, frozenset(), _NEVER)
    was, now = ({one.story_id: one for one in carry.told} for carry in (before, after))
    stories = frozenset(name for name in was | now if was.get(name) != now.get(name))
    if before.trace == after.trace:
        return CarryChange(window, stories, _ALWAYS) if stories else None
    if before.trace and after.trace:
        old, new = Trace.from_bytes(window, before.trace), Trace.from_bytes(window, after.trace)
        if len(new.seen) > len(old.seen) and new.known_at(int(old.seen[-1])) == old:  # it gained just a trickle
            return CarryChange(window, stories, range(new.trickle.start, new.seen[len(old.seen)]))
    return CarryChange(window, stories, _NEVER)


def is_reached(
    window: Window,
    carry: Carry | None,
    changes: Sequence[CarryChange],
    settings: Settings,
    corrections: Sequence[Correction],
) -> bool:
    if carry is None or carry.trace is None:
        return True
    trace = Trace.from_bytes(window, carry.trace)
    ids = (name for placed in trace.languages.values() for name in placed.ids)
    instant = sight(int(trace.seen[-1]), ids, settings, corrections)
    return any(
        instant not in change.unnoticed or not change.stories.isdisjoint(one.story_id for one in carry.told)
        for change in changes
        if settings.remembers(change.window, window)
    )
