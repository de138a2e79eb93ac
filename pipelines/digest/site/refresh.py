"""Bringing a site up to date. A refresh reads again only the days that changed, and what depends on them."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from functools import cache
from hashlib import sha256
from importlib.resources import files as package_files
from pathlib import Path

from ....core.errors import NewsbeamError
from ....core.windows import ALL_TIME
from ....transforms.io import files
from ....transforms.io.store import Store, known_sites, remember_site
from ..editions import labels_for, read_edition
from ..forms.atom import edition_feed
from ..forms.templating import PACKAGE, render, static_file
from ..freshness import feed_health
from ..selection import Selection
from .days import PageRecord, Record, fingerprint_of, refresh_days, write_edition
from .folder import FEED, FRONT, SiteFolder
from .pages import Navigation, Period, period_at, periods
from .timelines import Pages, refresh_stories

STATIC = ("newsbeam.css", "newsbeam.js", "query.js", "search.js")


def refresh_known_sites(store: Store) -> list[str]:
    """Bring each site that was written from the store up to date, unless it was deleted. Returns their folders."""
    refreshed, faults = [], []
    for folder, options, _ in known_sites(store):
        try:
            if SiteFolder(folder).exists():
                refresh_site(store, folder, Selection(**options))
                refreshed.append(folder)
        except (NewsbeamError, OSError) as error:
            faults.append(f"the site in {folder} may still show what has left the store: {error}")
    if faults:
        raise NewsbeamError("\n".join(faults))
    return refreshed


def refresh_site(store: Store, folder: str, selection: Selection | None = None, now: datetime | None = None) -> None:
    """Write the pages that changed, and remove those that no longer apply. Other files are left alone."""
    site, selection = SiteFolder(folder), selection or Selection()
    labels = labels_for(store, selection)
    present = site.pages() | ({FRONT} if all([site.read(FRONT), site.read(FEED)]) else set())
    remember_site(store, files.absolute(folder), asdict(selection))
    recipe = fingerprint_of(_design_version(), store, selection)
    saved = site.read_record(recipe)
    before = {name: PageRecord(*page) for name, page in saved.get("pages", {}).items()}
    days = periods(store.windows(), store.settings.calendar, labels)
    whole = {day.name for day in days if {day.name, day.search_file} <= present}

    record = refresh_days(store, site, days, selection, {name: before[name] for name in before.keys() & whole})
    record[FRONT] = _refresh_front(
        store, site, days, selection, now, record, before.get(FRONT) if FRONT in present else None
    )
    site.write("days/index.html", render("days.html", labels, days=days[::-1], record=record, site=Navigation("../")))
    # The fingerprint keeps a browser from searching a copy that it fetched earlier.
    scripts = [f"{day.search_file}?{fingerprint_of(record[day.name])[:8]}" for day in reversed(days)]
    site.write("search.html", render("search.html", labels, scripts=scripts, site=Navigation("")))
    for name in STATIC:
        site.write(name, static_file(name))
    others = present - {name for day in days for name in (day.name, day.search_file)} - {FRONT}
    moved = refresh_stories(store, site, days, selection, Pages(before, record, others, saved.get("moved", {})))
    site.save_record(recipe, {"pages": record, "moved": dict(sorted(moved.items()))})


def _refresh_front(
    store: Store,
    site: SiteFolder,
    days: Sequence[Period],
    selection: Selection,
    now: datetime | None,
    record: Record,
    before: PageRecord | None,
) -> PageRecord:
    fingerprint = fingerprint_of(record, feed_health(store), now)
    if before and before.fingerprint == fingerprint:
        return before
    edition = read_edition(store, selection, now)
    stories = [story for item in edition.items for story in item.stories]
    with_pages = {story for page in record.values() for story in page.linked}
    with_pages |= {story.story_id for story in stories if story.continuing}
    today = period_at(days, edition.until or max((story.newest for story in stories), default=ALL_TIME.end))
    linked = write_edition(
        site, FRONT, edition, Navigation("", days[today - 1] if today > 0 else None, None, with_pages)
    )
    site.write(FEED, edition_feed(edition, site.read(FEED), in_site=True))
    return PageRecord(fingerprint, [], [], linked, [], [])


@cache
def _design_version() -> str:
    """Changes with the code, templates and styles that shape a page."""
    parts = (part for part in Path(str(package_files(PACKAGE))).rglob("*") if part.suffix != ".pyc")
    return sha256(b"".join(sorted(part.read_bytes() for part in parts if part.is_file()))).hexdigest()
