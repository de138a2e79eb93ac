"""A job's `[digest]` table: the site to keep, and the briefings to send."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from ....core.errors import NewsbeamError
from ....core.model import UNDATED
from ....transforms.io.store import Store, last_sent, save_sent
from ..selection import Selection
from ..site import refresh_site
from .sending import Destination, send_briefing


@dataclass(frozen=True)
class Publication:
    selection: Selection
    site: str | None = None
    destinations: Sequence[Destination] = ()
    reader: str = ""
    format: str | None = None
    at: Sequence[time] = ()  # on the store's clock
    every: timedelta | None = None

    def is_due(self, sent: datetime | None, now: datetime, zone: ZoneInfo) -> bool:
        """Times that were missed make one briefing. The first waits for one of today's."""
        if self.every:
            return not sent or (now - UNDATED) // self.every != (sent - UNDATED) // self.every
        today = now.astimezone(zone).date()
        days = [today, today - timedelta(days=1)] if sent else [today]
        times = (datetime.combine(day, at, zone) for day in days for at in self.at)
        return any(one <= now and (not sent or sent < one) for one in times)


def publish(store: Store, publications: Sequence[Publication], site: str | None, now: datetime) -> list[str]:
    """Returns what went wrong. What could not be sent is still due in the next round.

    The job's own `site` is that of the first publication, unless that one names another.
    """
    sites = {site: Selection()} if site else {}
    sites |= {folder: one.selection for at, one in enumerate(publications) if (folder := one.site or (not at and site))}
    tasks = [partial(refresh_site, store, folder, selection) for folder, selection in sites.items()]
    tasks += [partial(_send, store, one, at, now) for one in publications for at in range(len(one.destinations))]
    faults = []
    for task in tasks:
        try:
            task()
        except (NewsbeamError, OSError) as error:
            faults.append(str(error))
    return faults


def _send(store: Store, publication: Publication, destination: int, now: datetime) -> None:
    # Each destination has a place of its own, or one that is down would make the others repeat themselves.
    reader = f"{publication.reader} {destination + 1}" if destination else publication.reader
    if publication.is_due(last_sent(store, reader), now, store.settings.calendar.zone):
        send_briefing(store, publication.selection, [publication.destinations[destination]], reader, publication.format)
        save_sent(store, reader, now)
