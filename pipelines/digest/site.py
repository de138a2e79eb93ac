"""The static site. A refresh reads again only the windows whose markers changed, and what depends on them."""

from collections.abc import Sequence
from datetime import date, timedelta
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from ...core.model import Window
from ...core.windows import ALL_TIME
from ...transforms.io import files
from ...transforms.io.store import Store, known_sites, remember_site, window_name
from .editions import Edition, Selection, read_edition, read_span
from .folder import SiteFolder
from .formats import render_edition
from .pages import Links, Period, periods, story_name
from .templating import design_version, render, static_file
from .timelines import LOOK_BACK, timeline_files

FRONT = "index.html"
FEED = "feed.atom"
STATIC = ("newsbeam.css", "newsbeam.js")


class PageRecord(NamedTuple):
    """What the site's record holds of a page."""

    fingerprint: str  # of everything that the page was made from
    stories: Sequence[str]  # those whose timelines it links to


Record = dict[str, PageRecord]


def refresh_known_sites(store: Store) -> list[str]:
    """Bring each site that was written from the store up to date, unless it was deleted. Returns their folders."""
    sites = [site for site in known_sites(store) if SiteFolder(site.folder).pages()]
    for folder, saved, _ in sites:
        times = {"last": timedelta(seconds=saved["last"]), "day": saved["day"] and date.fromisoformat(saved["day"])}
        refresh_site(store, folder, Selection(**{**saved, **times}))
    return [site.folder for site in sites]


def refresh_site(store: Store, folder: str, selection: Selection | None = None) -> None:
    """Write the pages that changed, and remove those that no longer apply. Other files are left alone."""
    site, selection = SiteFolder(folder), selection or Selection()
    has_front = all([site.read(FRONT), site.read(FEED)])
    times = {"last": selection.last.total_seconds(), "day": selection.day and str(selection.day)}
    remember_site(store, files.absolute(folder), selection._asdict() | times)
    recipe = _hash(design_version(), store, selection)
    before = {name: PageRecord(*page) for name, page in site.read_record(recipe).items()}
    present = site.pages() | ({FRONT} if has_front else set())
    # Keywords are matched in the archive, of which the markers say nothing.
    reusable = {} if selection.match else {name: before[name] for name in before.keys() & present}
    windows = store.windows()
    days = periods(windows, store.settings.calendar)

    record: Record = {}
    for earlier, day, later in zip([None, *days], days, [*days[1:], None], strict=False):
        fingerprint = _fingerprint(store, day.windows, [it and it.name for it in (earlier, later)])
        if (page := reusable.get(day.name)) is None or page.fingerprint != fingerprint:
            edition = read_span(store, day.windows, day.span, day.title, selection)
            page = PageRecord(fingerprint, _write_page(site, day.name, edition, Links("../", earlier, later)))
        record[day.name] = page

    fingerprint = _hash(record)
    if (page := reusable.get(FRONT)) is None or page.fingerprint != fingerprint:
        edition = read_edition(store, selection, windows)
        page = PageRecord(fingerprint, _write_page(site, FRONT, edition, Links("", days[-1] if days else None)))
        site.write(FEED, render_edition(edition, "atom"))
    record[FRONT] = page

    site.write("days/index.html", render("days.html", months=_by_month(days), site=Links("../")))
    for name in STATIC:
        site.write(name, static_file(name))

    # A story's timeline runs to the end of the last page that links to it.
    page_ends = {day.name: day.span.end for day in days} | {FRONT: ALL_TIME.end}
    ends = {story: page_ends[name] for name, page in record.items() for story in page.stories}
    wanted = {story_name(story) + suffix: story for story in ends for suffix in (".html", ".svg")}
    stale = _stale_stories(days, before, record) | {wanted[name] for name in wanted.keys() - present}
    for name, text in timeline_files(store, windows, {story: ends[story] for story in stale & ends.keys()}):
        site.write(name, text)

    for name in present - record.keys() - wanted.keys():
        site.remove(name)
    site.save_record(recipe, record)


def _write_page(site: SiteFolder, name: str, edition: Edition, links: Links) -> list[str]:
    site.write(name, render("edition.html", edition=edition, site=links))
    return [story.story_id for item in edition.items for story in item.stories if story.continuing]


def _stale_stories(days: Sequence[Period], before: Record, record: Record) -> set[str]:
    """The stories whose timelines may take in a day that changed. A day that goes changes its neighbours."""
    changed = {name for name in before.keys() | record.keys() if before.get(name) != record.get(name)}
    reached, last_change = set(changed), None
    for day in days:
        last_change = day if day.name in changed else last_change
        if last_change and day.span.start - last_change.span.end <= LOOK_BACK:
            reached.add(day.name)
    return {story for pages in (before, record) for name in reached & pages.keys() for story in pages[name].stories}


def _fingerprint(store: Store, windows: Sequence[Window], neighbours: object) -> str:
    markers = [store.marker(window) for window in windows]
    return _hash(neighbours, [*map(window_name, windows)], [marker and marker.content_hash for marker in markers])


def _by_month(days: Sequence[Period]) -> list[tuple[str, list[Period]]]:
    return [(month, list(members)[::-1]) for month, members in groupby(reversed(days), lambda day: day.month)]


def _hash(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]
