"""The page and the search file of each day. Only the days that changed are read again."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from ....core.model import Window
from ....transforms.io.store import Store, archive_stamps, window_name
from ..editions import Edition, edition_of
from ..forms.templating import render
from ..members import MemberReader
from ..selection import Selection
from .folder import SiteFolder
from .pages import Navigation, Period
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
    following: list[Period] = []  # the days that can continue this one's stories
    rewritten = set()
    for earlier, day, later in reversed([*zip([None, *days], days, [*days[1:], None], strict=False)]):
        following = [it for it in following if store.settings.remembers(day.windows[-1], it.windows[0])]
        continued = {story for it in following for story in record[it.name].continued}
        contents = [(window_name(it), stamps[it], _content_hash(store, it)) for it in day.windows]
        fingerprint = fingerprint_of(contents, [it and it.name for it in (earlier, later)])
        page = reusable.get(day.name)
        if page is None or page.fingerprint != fingerprint:
            page = None
            rewritten.add(day.name)
        elif any(it.name in rewritten for it in following) and continued & _story_ids(store, day) != {*page.followed}:
            page = None
        links = Navigation("../", earlier, later)
        record[day.name] = page or _write_day(store, site, day, links, selection, continued, fingerprint)
        following.append(day)
    return dict(reversed(record.items()))


def write_edition(site: SiteFolder, name: str, edition: Edition, links: Navigation) -> list[str]:
    """Returns the stories whose pages it links to."""
    site.write(name, render("edition.html", edition.labels, edition=edition, site=links))
    return [story.story_id for item in edition.items for story in item.stories if story.story_id in links.stories]


def fingerprint_of(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]


def _write_day(
    store: Store,
    site: SiteFolder,
    day: Period,
    links: Navigation,
    selection: Selection,
    later: set[str],
    fingerprint: str,
) -> PageRecord:
    members = MemberReader(store, day.windows).published_in(day.span)
    edition = edition_of(store, members, day.span, day.title, selection)
    continued = {member.row.story_id for member in members if member.row.is_update}
    followed = later.intersection(member.row.story_id for member in members)
    linked = write_edition(site, day.name, edition, links._replace(stories=continued | followed))
    site.write(day.search_file, search_file(day, edition, continued | followed))
    headlines = [[item.headline, item.language] for item in edition.items[:_HEADLINES]]
    counts = [len(edition.items), sum(len(story.members) for item in edition.items for story in item.stories)]
    return PageRecord(fingerprint, sorted(continued), sorted(followed), linked, headlines, counts)


def _content_hash(store: Store, window: Window) -> str | None:
    return marker.content_hash if (marker := store.marker(window)) else None


def _story_ids(store: Store, day: Period) -> set[str]:
    return {id for window in day.windows for id in store.summary_table(window, ["story_id"])["story_id"].to_pylist()}
