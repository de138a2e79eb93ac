"""The static site, kept up to date at a cost that follows what changed.

A record in the folder holds, for each page, a fingerprint of its windows' markers and the stories whose timelines it
links to. The record is removed before the first change and written after the last, so the refresh that follows a kill
finds none and checks every page.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from ...core.model import Window
from ...core.windows import ALL_TIME
from ...transforms.store.layout import Store, window_name
from ...transforms.store.markers import read_marker
from ...transforms.store.summaries import summary_windows
from .editions import Edition, Selection, read_edition, read_span
from .folder import MARK, SiteFolder
from .formats import render_edition
from .pages import Links, Period, periods, story_name
from .templating import design_version, render, static_file
from .timelines import LOOK_BACK, timeline_files

FRONT = "index.html"
RECORD = ".newsbeam-site.json"
STATIC = ("newsbeam.css", "newsbeam.js")


class Noted(NamedTuple):
    """The record's entry for a page."""

    fingerprint: str
    stories: Sequence[str]


def refresh_site(store: Store, folder: str, selection: Selection | None = None) -> None:
    """Write the pages that changed, and remove those that no longer apply. Other files are left alone."""
    site, selection = SiteFolder(folder), selection or Selection()
    site.check(FRONT)
    windows = summary_windows(store)
    days = periods(windows, store.settings.calendar)
    recipe = _hash(design_version(), store, selection)
    # Keywords are matched in the archive, of which the markers say nothing.
    before = {} if selection.match else _read_record(site, recipe)
    if not before:
        site.sweep()
    site.remove(RECORD)

    present = site.pages()
    noted, changed = {}, []
    for earlier, day, later in zip([None, *days], days, [*days[1:], None], strict=False):
        fingerprint = _fingerprint(store, day.windows, [it and it.name for it in (earlier, later)])
        if day.name in present and day.name in before and before[day.name].fingerprint == fingerprint:
            noted[day.name] = before[day.name]
        else:
            edition = read_span(store, day.windows, day.span, day.title, selection)
            noted[day.name] = Noted(fingerprint, _write_page(site, day.name, edition, Links("../", earlier, later)))
            changed.append(day)

    for name in STATIC:
        site.write(name, static_file(name))
    site.write("days/index.html", render("days.html", months=_by_month(days), site=Links("../")))
    fingerprint = _hash(list(noted.values()))
    if FRONT in before and before[FRONT].fingerprint == fingerprint and site.check(FRONT) and site.check("feed.atom"):
        noted[FRONT] = before[FRONT]
    else:
        edition = read_edition(store, selection, windows)
        noted[FRONT] = Noted(fingerprint, _write_page(site, FRONT, edition, Links("", days[-1] if days else None)))
        site.write("feed.atom", render_edition(edition, "atom"))

    # A story's timeline runs to the end of the last page that links to it.
    page_ends = {day.name: day.span.end for day in days} | {FRONT: ALL_TIME.end}
    ends = {story: page_ends[name] for name, page in noted.items() for story in page.stories}
    wanted = {story_name(story) + suffix: story for story in ends for suffix in (".html", ".svg")}
    stale = _stale_stories(days, changed, before, noted) | {wanted[name] for name in wanted.keys() - present}
    for name, text in timeline_files(store, windows, {story: ends[story] for story in stale & ends.keys()}):
        site.write(name, text)

    for name in present - noted.keys() - wanted.keys():
        site.remove(name)
    site.write(RECORD, json.dumps({"note": MARK.decode(), "recipe": recipe, "pages": noted}))


def _write_page(site: SiteFolder, name: str, edition: Edition, links: Links) -> list[str]:
    site.write(name, render("edition.html", edition=edition, site=links))
    return [item.story_id for item in edition.items if item.continuing]


def _stale_stories(
    days: Sequence[Period], changed: Sequence[Period], before: dict[str, Noted], noted: dict[str, Noted]
) -> set[str]:
    """The stories whose timelines may take in a day that changed. A day that goes changes its neighbours' links."""
    pages = [name for name in before.keys() | noted.keys() if before.get(name) != noted.get(name)]
    names, last_change = {day.name for day in changed}, None
    for day in days:
        last_change = day if day.name in names else last_change
        if last_change and day.span.start - last_change.span.end <= LOOK_BACK:
            pages.append(day.name)
    return {story for record in (before, noted) for name in pages if name in record for story in record[name].stories}


def _fingerprint(store: Store, windows: Sequence[Window], neighbours: object) -> str:
    markers = [read_marker(store, window) for window in windows]
    return _hash(neighbours, [*map(window_name, windows)], [marker and marker.content_hash for marker in markers])


def _read_record(site: SiteFolder, recipe: str) -> dict[str, Noted]:
    with suppress(ValueError, KeyError, TypeError):  # it is only a cache
        record = json.loads(site.check(RECORD) or b"")
        if record["recipe"] == recipe:
            return {name: Noted(*page) for name, page in record["pages"].items()}
    return {}


def _by_month(days: Sequence[Period]) -> list[tuple[str, list[Period]]]:
    return [(month, list(members)[::-1]) for month, members in groupby(reversed(days), lambda day: day.month)]


def _hash(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]
