"""The user's corrections of the grouping, which every later computation obeys."""

import re
from collections.abc import Iterable
from dataclasses import asdict

import pyarrow.compute as pc

from ....core.errors import NewsbeamError, UsageError
from ....core.model import Correction, Dispatch
from .plan import with_followers
from .queries import Store
from .stale import record_stale
from .tables import to_rows

_SHORTEST_PREFIX = 6


def add_correction(store: Store, first: str, second: str, together: bool) -> int:
    """The ids may be cut short. Returns the correction's number."""
    if store.settings.group_by != "story":
        raise UsageError(f"{store.root} is grouped by topic, so it has no stories to correct")
    earlier, later = sorted((find_dispatch(store, first), find_dispatch(store, second)), key=lambda one: one.published)
    if earlier == later:
        raise UsageError(f"both ids name the dispatch {earlier.dispatch_id}")
    windows = [store.settings.calendar.window_of(one.published) for one in (earlier, later)]
    if windows[0] != windows[1] and not store.settings.remembers(*windows):
        raise UsageError(
            f"they were published further apart than --follow {store.settings.follow}: "
            "name a later dispatch of the earlier story, or an earlier one of the later"
        )
    corrections = store.corrections()
    number = max(corrections, default=0) + 1
    _save(store, corrections | {number: Correction(earlier.dispatch_id, later.dispatch_id, together)})
    return number


def undo_correction(store: Store, number: int) -> None:
    corrections = store.corrections()
    if number not in corrections:
        raise UsageError(f"{store.root} has no correction {number}: see `newsbeam correct {store.root} --list`")
    _save(store, {other: one for other, one in corrections.items() if other != number})


def find_dispatch(store: Store, start: str) -> Dispatch:
    found = {one.dispatch_id: one for one in find_dispatches(store, [start])}
    if start in found or len(found) == 1:
        return found.get(start) or found.popitem()[1]
    if found:
        raise UsageError(f"{len(found)} dispatches have an id that begins with {start!r}: give more of it")
    raise NewsbeamError(f"the archive of {store.root} has no dispatch {start!r}")


def find_dispatches(store: Store, starts: Iterable[str]) -> list[Dispatch]:
    """Those with an id that is among these, or begins with one."""
    pattern = "|".join(re.escape(one) + ("" if len(one) >= _SHORTEST_PREFIX else "$") for one in starts)
    found = []
    for day in store.days() if pattern else ():
        is_wanted = pc.match_substring_regex(
            store.dispatch_table(day, ["dispatch_id"])["dispatch_id"], f"^(?:{pattern})"
        )
        if pc.any(is_wanted).as_py():
            found += to_rows(store.dispatch_table(day).filter(is_wanted), Dispatch)
    return found


def _save(store: Store, corrections: dict[int, Correction]) -> None:
    """Corrections imply others, a with b and b with c, so all that are linked to a changed one are stale."""
    before = store.corrections()
    pairs = [{one.first, one.second} for one in (before | corrections).values()]
    changed = [(before | corrections)[number] for number in before.keys() ^ corrections.keys()]
    ids = {dispatch_id for one in changed for dispatch_id in (one.first, one.second)}
    while linked := [pair for pair in pairs if len(pair & ids) == 1]:
        ids = ids.union(*linked)
    windows = {store.settings.calendar.window_of(one.published) for one in find_dispatches(store, ids)}
    record_stale(store, "corrected", with_followers(store, windows))
    store.note("corrections").write({number: asdict(one) for number, one in corrections.items()})
