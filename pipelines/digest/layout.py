"""What keeps a busy day a five-minute read: a dozen stories in full, and headlines for the rest."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .dates import long_time
from .editions import Edition
from .items import Article, Item

MOST_IN_FULL = 12
MOST_LISTED = 5  # articles under a story, in forms that can't fold a list away; cited ones are always listed
SHORT_EDITION = 30  # stories. Up to here, forms that can't fold a summary away print them all


class Sections(NamedTuple):
    leading: Sequence[Item]
    more: Sequence[Item]
    brief: Sequence[Item]  # from a single source


def lay_out(edition: Edition) -> Sections:
    wide = [item for item in edition.items if item.breadth.outlets > 1]
    if edition.match or not wide:
        # Nothing stands out by its number of outlets, or the reader asked for just these stories.
        return Sections(edition.items[:MOST_IN_FULL], edition.items[MOST_IN_FULL:], [])
    wide = [item for item in edition.items if item.breadth.reports > 1]
    return Sections(wide[:MOST_IN_FULL], wide[MOST_IN_FULL:], [it for it in edition.items if it.breadth.reports <= 1])


def by_topic(items: Sequence[Item]) -> list[tuple[str, list[Item]]]:
    """Topics come in the order of their best stories."""
    topics = defaultdict(list)
    for item in items:
        topics[item.topic].append(item)
    return list(topics.items())


def is_short(edition: Edition) -> bool:
    return len(edition.items) <= SHORT_EDITION


def listed(item: Item) -> Sequence[Article]:
    return item.articles[: max([MOST_LISTED, *(line.number for line in (*item.lines, *item.latest))])]


def reach(item: Item) -> str:
    outlets = len(item.outlets)
    return counted(outlets, "outlet") if outlets > 1 else counted(len(item.members), "article")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def heading(edition: Edition) -> str:
    return f"{edition.title}: {edition.match}" if edition.match else edition.title


def standfirst(edition: Edition) -> str:
    """The line under the heading: how much there is, and how recent."""
    until = f"Up to {long_time(edition.until, edition.zone)}. " if edition.until else ""
    if not edition.items:
        return until + (f"Nothing new about {edition.match}." if edition.match else "No stories.")
    stories = counted(len(edition.items) + edition.left_out, "story", "stories")
    if edition.left_out:
        return f"{until}The top {len(edition.items):,} of {stories}."
    outlets = f" in {edition.outlets:,} outlets" if edition.outlets > 1 else ""
    return f"{until}{stories} from {counted(edition.articles, 'article')}{outlets}."
