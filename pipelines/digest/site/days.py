"""The page and the search file of each day. Only the days that changed are read again."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from ....core.model import Window
from ....transforms.io.store import Store, archive_stamps, window_name
from ..editions import Edition, edition_of
from ..forms.templating import render
from ..members import Members
from ..selection import Selection
from .folder import SiteFolder
from .pages import Links, Period
from .search_files import search_file

_HEADLINES = 3  # of each day, in the list of days


class PageRecord(NamedTuple):
    """What the site's record holds of a page."""

    fingerprint: str  # of what the page was made from
    continued: Sequence[str]  # its stories that began in an earlier window
    followed: Sequence[str]  # its stories that go on in a later day
    linked: Sequence[str]  # the stories whose pages it links to
    headlines: Sequence[Sequence[str]]  # each with its language
    counts: Sequence[int]  # of stories and of articles


Record = dict[str, PageRecord]


def refresh_days(
    store: Store, site: SiteFolder, days: Sequence[Period], selection: Selection, reusable: Mapping[str, PageRecord]
) -> Record:
    """From the newest back, since a day links to the pages of the stories that later days continue."""
    stamps = archive_stamps(store, [window for day in days for window in day.windows])
    record: Record = {}
    continued: set[str] = set()
    nearest_change: Window | None = None
    for earlier, day, later in reversed([*zip([None, *days], days, [*days[1:], None], strict=False)]):
        markers = [
            (window_name(it), stamps[it], (marker := store.marker(it)) and marker.content_hash) for it in day.windows
        ]
        fingerprint = fingerprint_of(markers, [it and it.name for it in (earlier, later)])
        page = reusable.get(day.name)
        if page is None or page.fingerprint != fingerprint:
            page, nearest_change = None, day.windows[0]
        elif nearest_change and store.settings.remembers(day.windows[-1], nearest_change):
            ids = (id for it in day.windows for id in store.summary_table(it, ["story_id"])["story_id"].to_pylist())
            page = page if continued.intersection(ids) == set(page.followed) else None
        record[day.name] = page or _write_day(
            store, site, day, Links("../", earlier, later), selection, continued, fingerprint
        )
        continued.update(record[day.name].continued)
    return dict(reversed(record.items()))


def write_edition(site: SiteFolder, name: str, edition: Edition, links: Links) -> list[str]:
    """Returns the stories whose pages it links to."""
    site.write(name, render("edition.html", edition.labels, edition=edition, site=links))
    return [story.story_id for item in edition.items for story in item.stories if story.story_id in links.stories]


def fingerprint_of(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]


def _write_day(
    store: Store, site: SiteFolder, day: Period, links: Links, selection: Selection, later: set[str], fingerprint: str
) -> PageRecord:
    members = Members(store, day.windows).published_in(day.span)
    edition = edition_of(store, members, day.span, day.title, selection)
    continued = {member.row.story_id for member in members if member.row.is_update}
    followed = later.intersection(member.row.story_id for member in members)
    linked = write_edition(site, day.name, edition, links._replace(stories=continued | followed))
    site.write(day.search_file, search_file(day, edition, continued | followed))
    headlines = [[item.headline, item.language] for item in edition.items[:_HEADLINES]]
    counts = [len(edition.items), sum(len(story.members) for item in edition.items for story in item.stories)]
    return PageRecord(fingerprint, sorted(continued), sorted(followed), linked, headlines, counts)
