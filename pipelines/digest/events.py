"""An event as a reader gets it: one of its stories, with those in other languages behind it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ...core.model import Summary
from .items import Item, breadth_of


def commonest_language(stories: Iterable[Item]) -> str:
    """By articles."""
    counts = Counter[str]()
    for story in stories:
        counts[story.language] += len(story.current)
    return min(counts, key=lambda language: (-counts[language], language), default="")


def events_of(stories: Sequence[Item], language: str) -> list[Item]:
    """The most widely covered first."""
    last_rows = {story.story_id: story.rows[-1] for story in stories}
    events = defaultdict(list)
    for story in stories:
        events[_latest_event(story.rows[-1], last_rows)].append(story)
    return sorted((as_event(members, language) for members in events.values()), key=_rank)


def as_event(stories: Sequence[Item], language: str) -> Item:
    """The story in the reader's language leads, or else the most widely covered."""
    if len(stories) == 1:
        return stories[0]
    first, *others = sorted(stories, key=lambda story: (story.language != language, _rank(story)))
    return first._replace(others=others, breadth=breadth_of([it for story in stories for it in story.current]))


def _latest_event(row: Summary, last_rows: Mapping[str, Summary]) -> str:
    """An event is named after one of its stories. One that has gone quiet follows that story into a later event."""
    while (namesake := last_rows.get(row.event_id)) and namesake.window_end > row.window_end:
        row = namesake
    return row.event_id or row.story_id


def _rank(item: Item) -> tuple[float, float, float, float, str]:
    """The same whichever of its stories leads."""
    # `importance` compares the stories of one whole window; breadth also holds across windows and parts of them.
    importance = max(row.importance for story in item.stories for row in story.rows)
    newest = max(story.newest.published for story in item.stories)
    outlets, reports = item.breadth
    return -outlets, -reports, -importance, -newest.timestamp(), min(story.story_id for story in item.stories)
