"""Bringing a site up to date. A refresh reads again only the days that changed, and what depends on them."""

from collections.abc import Mapping, Sequence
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
from ..histories import LOOK_BACK, histories
from ..selection import Selection
from .days import PageRecord, Record, fingerprint_of, refresh_days, write_edition
from .folder import FEED, FRONT, SiteFolder
from .pages import Links, Period, period_at, periods, story_name
from .timelines import timeline_files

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
    site.write("days/index.html", render("days.html", labels, days=days[::-1], record=record, site=Links("../")))
    # The fingerprint keeps a browser from searching a copy that it fetched earlier.
    scripts = [f"{day.search_file}?{fingerprint_of(record[day.name])[:8]}" for day in reversed(days)]
    site.write("search.html", render("search.html", labels, scripts=scripts, site=Links("")))
    for name in STATIC:
        site.write(name, static_file(name))

    # A story's timeline runs to the end of the last page that links to it.
    page_ends = {day.name: day.span.end for day in days} | {FRONT: ALL_TIME.end}
    ends = {story: page_ends[name] for name, page in record.items() for story in page.linked}
    wanted = {story_name(story) + suffix: story for story in ends for suffix in (".html", ".svg")}
    stale = _stale_stories(days, before, record) | {wanted[name] for name in wanted.keys() - present}
    spare = present - wanted.keys() - {name for day in days for name in (day.name, day.search_file)} - {FRONT}
    moved = {name: story for name, story in saved.get("moved", {}).items() if name in spare and story in ends}
    for history in histories(store, store.windows(), {story: ends[story] for story in stale & ends.keys()}):
        for name, text in timeline_files(store, history, days, selection).items():
            site.write(name, text)
        # A story is named after one of its dispatches, so an old name leads to the story that holds that one.
        names = (f"{story_name(source.dispatch_id)}.html" for row in history for source in row.sources)
        moved |= dict.fromkeys(spare.intersection(names), history[0].story_id)
    for name in spare:
        if name not in moved:
            site.remove(name)
        elif moved[name] != saved.get("moved", {}).get(name):
            site.write(name, render("moved.html", labels, target=f"../{story_name(moved[name])}.html"))
    site.save_record(recipe, {"pages": record, "moved": dict(sorted(moved.items()))})


def _refresh_front(
    store: Store,
    site: SiteFolder,
    days: Sequence[Period],
    selection: Selection,
    now: datetime | None,
    record: Mapping[str, PageRecord],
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
    linked = write_edition(site, FRONT, edition, Links("", days[today - 1] if today > 0 else None, None, with_pages))
    site.write(FEED, edition_feed(edition, site.read(FEED), in_site=True))
    return PageRecord(fingerprint, [], [], linked, [], [])


def _stale_stories(days: Sequence[Period], before: Record, record: Record) -> set[str]:
    """The stories whose timelines may take in a day that changed. A day that goes changes its neighbours."""
    changed = {name for name in before.keys() | record.keys() if before.get(name) != record.get(name)}
    reached, last_change = set(changed), None
    for day in days:
        last_change = day if day.name in changed else last_change
        if last_change and day.span.start - last_change.span.end <= LOOK_BACK:
            reached.add(day.name)
    return {story for pages in (before, record) for name in reached & pages.keys() for story in pages[name].linked}


@cache
def _design_version() -> str:
    """Changes with the code, templates and styles that shape a page."""
    parts = (part for part in Path(str(package_files(PACKAGE))).rglob("*") if part.suffix != ".pyc")
    return sha256(b"".join(sorted(part.read_bytes() for part in parts if part.is_file()))).hexdigest()
