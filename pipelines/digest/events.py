"""An event is its stories in every language. This joins them, and puts the events in order."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress

from ...core.model import Summary
from ...core.query import Query, matches, relevance, weights
from ...core.topics import searchable_texts
from .stories import SpanStory, breadth_of

Event = Sequence[SpanStory]  # the one that stands for it first


def events_of(stories: Sequence[SpanStory], language: str | None) -> list[Event]:
    """The most widely covered first. In each, the story in the reader's language leads, or else the widest."""
    language = language or _commonest_language(stories)
    last_rows = {story.story_id: story.last_row for story in stories}
    events = defaultdict(list)
    for story in stories:
        events[_latest_event(story.last_row, last_rows)].append(story)
    for event in events.values():
        if len(event) > 1:
            event.sort(key=lambda story: (story.language != language, _rank([story])))
    return sorted(events.values(), key=_rank)


def matching_dispatches(events: Sequence[Event], query: Query) -> dict[str, int]:
    """The weights of those that answer the query, by id."""
    members = [member for event in events for story in event for member in story.members]
    texts = searchable_texts([member.dispatch for member in members])
    answers = matches(query, texts)
    found = [member.source for member in compress(members, answers)]
    weighed = weights(query, texts.filter(answers), [source.is_sure for source in found]).tolist()
    return {source.dispatch_id: weight for source, weight in zip(found, weighed, strict=True)}


def most_relevant(events: Sequence[Event], matched: Mapping[str, int]) -> list[Event]:
    """Those with a matching dispatch. Each counts by its best story, since a query is in one language."""

    def score(event: Event) -> float:
        totals = [sum(matched.get(source.dispatch_id, 0) for source in story.sources) for story in event]
        return float(relevance(totals, [len(story.members) for story in event]).max())

    found = (event for event in events if any(it.dispatch_id in matched for story in event for it in story.sources))
    return sorted(found, key=score, reverse=True)


def _commonest_language(stories: Sequence[SpanStory]) -> str:
    """By articles."""
    counts = Counter(story.language for story in stories for source in story.sources if source.is_sure)
    return min(counts, key=lambda language: (-counts[language], language), default="")


def _latest_event(row: Summary, last_rows: Mapping[str, Summary]) -> str:
    """An event is named after one of its stories. One that has gone quiet follows that story into a later event."""
    while (namesake := last_rows.get(row.event_id)) and namesake.window_end > row.window_end:
        row = namesake
    return row.event_id or row.story_id


def _rank(event: Event) -> tuple[int, int, float, str]:
    """The same whichever of its stories leads."""
    outlets, reports = breadth_of(source for story in event for source in story.sources)
    newest = max(member.time for story in event for member in story.reports)
    return -outlets, -reports, -newest.timestamp(), min(story.story_id for story in event)
