"""From events to items: each one's summary, its key days, and what comparing its outlets shows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import groupby

from ...core.attention import RISING_BASELINE, RISING_SPANS, FirstReport, first_report, rise
from ...core.disagreements import Disagreement, find_disagreements
from ...core.model import Sentence, Source, Summary, Window
from ...core.settings import Settings
from ...core.timeline import KeyDay, key_days
from .events import Event
from .items import Item, best_matches, make_item, origin_of
from .members import MemberReader
from .selection import Selection
from .stories import SpanStory, as_story, breadth_of, is_report, narrowed, summarize

MOST_IN_FULL = 12
_KEY_DAYS = 5
_SHORTEST_REVIEW = timedelta(days=2)  # a story that spans less gets no key days


def tell(events: Sequence[Event], settings: Settings, matched: Mapping[str, int]) -> list[Item]:
    stories = [story for event in events for story in event]
    summaries = summarize(stories, settings)
    # A topic holds many events, so its outlets' times and figures say nothing.
    are_events = settings.group_by == "story"
    disagreements = _disagreements(stories) if are_events else {}
    items = []
    for rank, event in enumerate(events):
        row = summaries[event[0].story_id]
        days = _key_days(event[0], row, settings) if rank < MOST_IN_FULL else []
        lead, *others = (
            _item(story, summaries[story.story_id], days if story is event[0] else [], disagreements) for story in event
        )
        first = _first_report(event) if are_events else None
        items.append(lead._replace(others=others, first_report=first, matched=best_matches([lead, *others], matched)))
    return items


def with_rises(items: Sequence[Item], members: MemberReader, end: datetime, selection: Selection) -> list[Item]:
    reports: dict[str, list[Source]] = defaultdict(list)
    for row in members.rows(Window(end - max(RISING_SPANS) - RISING_BASELINE, end)):
        reports[row.story_id] += (it for it in row.sources if is_report(it) and selection.allows_source(it.source))
    return [
        it._replace(rise=rise([one for story in it.stories for one in reports[story.story_id]], end)) for it in items
    ]


def _item(
    story: SpanStory, row: Summary, days: Sequence[KeyDay], disagreements: Mapping[str, Sequence[Disagreement]]
) -> Item:
    own = disagreements.get(story.story_id, ())
    quoted = [*(day.sentence for day in days), *(claim.sentence for one in own for claim in one.claims)]
    return make_item(row, (sentence.dispatch_id for sentence in quoted))._replace(
        newest=max(member.time for member in story.reports),
        topics=story.topics,
        continuing=story.continuing,
        members=story.members,
        key_days=days,
        disagreements=own,
    )


def _key_days(story: SpanStory, summary: Summary, settings: Settings) -> list[KeyDay]:
    """From its windows' own rows, without what the span's summary has said, or days before the span."""
    first, last = story.reports[0].source.published, story.reports[-1].source.published
    if last - first < _SHORTEST_REVIEW:
        return []
    sources = {source.dispatch_id: source for source in story.sources}
    said = {summary.headline, *(sentence.text for sentence in summary.sentences)}
    earliest = settings.calendar.day_of(first) - timedelta(days=1)
    rows = []
    for row in (narrowed(row, sources) for row in story.rows):
        fresh = [it for it in _lines_for_days(row) if it.text not in said and (it.event_date or earliest) >= earliest]
        rows.append(row._replace(sentences=fresh))
    return key_days(rows, _KEY_DAYS, settings, with_latest=True)


def _lines_for_days(row: Summary) -> list[Sentence]:
    """The headline tells a day best. Past the first sentence, only one that names its day can stand for it."""
    origin = origin_of(row)
    is_title = row.headline and row.headline in origin.title
    headline = [Sentence(row.headline, origin.dispatch_id, -1, 0.0, None)] if is_title else []
    return [*headline, *row.sentences[:1], *(it for it in row.sentences[1:] if it.event_date)]


def _first_report(event: Event) -> FirstReport | None:
    if any(story.continuing for story in event):
        return None
    return first_report([member.dispatch for story in event for member in story.members if member.source.is_sure])


def _disagreements(stories: Iterable[SpanStory]) -> dict[str, list[Disagreement]]:
    wide = sorted((story for story in stories if breadth_of(story.sources).outlets > 1), key=lambda it: it.language)
    found: dict[str, list[Disagreement]] = {}
    for _, alike in groupby(wide, lambda it: it.language):
        found |= find_disagreements([as_story(story, story.reports) for story in alike])
    return found
