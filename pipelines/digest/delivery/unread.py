"""What a reader has not been told yet.

A reader's place is the set of dispatches that they have passed, and not a time: late items have old dates, an imported
archive brings old times of reading, and several runs may share one `--now`.
"""

from datetime import datetime

from ....core.windows import ALL_TIME
from ....transforms.io.store import Passed, Place, Store, key_of, read_place, window_stamps
from ..editions import Edition, edition_of, labels_for, read_edition
from ..freshness import feed_health
from ..members import TICK, Member, MemberReader
from ..selection import Selection
from ..telling import with_rises


def read_unread(store: Store, reader: str, selection: Selection, now: datetime | None) -> tuple[Edition, Place]:
    """Also gives the place to save once the reader has it. A first briefing tells the selection's span."""
    before = read_place(store, reader)
    # The place is taken first, so that what arrives meanwhile is told twice at worst.
    place, unread = _compare(store, before, now)
    if before is None:
        return read_edition(store, selection, now), place
    edition = edition_of(store, unread, ALL_TIME, labels_for(store, selection)("since_last_briefing"), selection)
    if edition.items:
        end = max(member.time for member in unread) + TICK
        edition = edition._replace(items=with_rises(edition.items, MemberReader(store), end, selection))
    return edition._replace(feeds=feed_health(store)), place


def _compare(store: Store, before: Place | None, now: datetime | None) -> tuple[Place, list[Member]]:
    """Only the windows that have changed are read. Nothing can arrive in a pruned one."""
    horizon, known = store.horizon(), before or {}
    passed = frozenset[bytes]().union(*(one.keys for one in known.values()))
    place, unread = {}, list[Member]()
    for window, stamp in window_stamps(store, [it for it in store.windows() if it.end > horizon]).items():
        if window in known and known[window].stamp == stamp:
            place[window] = known[window]
            continue
        members = {key_of(it.dispatch): it for it in MemberReader(store, [window]).published_in(window)}
        due = {key: it for key, it in members.items() if key in passed or not now or it.time <= now}
        place[window] = Passed(stamp if len(due) == len(members) else "", frozenset(due))
        if before is not None:
            unread += (member for key, member in due.items() if key not in passed)
    return place, unread
