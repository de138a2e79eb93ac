"""A story's part of a span: the dispatches that the reader asked for, and one summary of them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ...core.model import OTHER_TOPIC, Source, Story, Summary, Window
from ...core.settings import Settings
from ...core.topics import named_topics
from ...core.windows import ALL_TIME
from .members import Member
from .selection import Selection

_TOPIC_SHARE = 1 / 3  # of a story's reports, for it to stand under a topic besides its commonest


class Breadth(NamedTuple):
    """How widely a story was covered. Copies and doubtful members don't count."""

    outlets: int
    reports: int


class SpanStory(NamedTuple):
    members: Sequence[Member]  # in order of time
    continuing: bool

    @property
    def last_row(self) -> Summary:
        return self.members[-1].row

    @property
    def story_id(self) -> str:
        return self.last_row.story_id

    @property
    def language(self) -> str:
        return self.last_row.language

    @property
    def sources(self) -> list[Source]:
        return [member.source for member in self.members]

    @property
    def reports(self) -> list[Member]:
        return [member for member in self.members if is_report(member.source)]

    @property
    def rows(self) -> list[Summary]:
        return list({member.row.window_start: member.row for member in self.members}.values())

    @property
    def topics(self) -> list[str]:
        counts = Counter(topic for member in self.reports for topic in member.topics)
        first, *rest = sorted(counts, key=lambda topic: (-counts[topic], topic == OTHER_TOPIC))
        topics = [first, *(topic for topic in rest if counts[topic] >= _TOPIC_SHARE * len(self.reports))]
        return [topic for topic in topics if topic != OTHER_TOPIC] or topics


def is_report(source: Source) -> bool:
    return source.is_sure and source.duplicate_of is None


def breadth_of(sources: Iterable[Source]) -> Breadth:
    outlets = [source.source for source in sources if is_report(source)]
    return Breadth(len(set(outlets)), len(outlets))


def with_topics(members: Sequence[Member], settings: Settings) -> list[Member]:
    named = named_topics([member.dispatch for member in members], settings.topics)
    return [
        member._replace(topics=[*dict.fromkeys([member.dispatch.topic or OTHER_TOPIC, *names])])
        for member, names in zip(members, named, strict=True)
    ]


def span_stories(members: Sequence[Member], span: Window, selection: Selection) -> list[SpanStory]:
    by_story = defaultdict(list)
    for member in sorted(members, key=lambda it: (it.source.published, it.source.dispatch_id)):
        by_story[member.row.story_id].append(member)
    stories = []
    for own in by_story.values():
        if allowed := [member for member in own if _is_allowed(member, selection)]:
            stories.append(SpanStory(_standing_alone(allowed), _began_earlier(own, span)))
    return stories


def summarize(stories: Sequence[SpanStory], settings: Settings) -> dict[str, Summary]:
    """By story. Where its part of the span is just one window's row, that row is the summary."""
    from ...core.summary import summarize_stories  # a search starts sooner without it

    summaries = {story.story_id: story.last_row for story in stories if story.sources == story.last_row.sources}
    others = sorted((story for story in stories if story.story_id not in summaries), key=lambda it: it.language)
    for _, alike in groupby(others, lambda it: it.language):
        _, rows = summarize_stories([as_story(story, story.members) for story in alike], settings)
        summaries |= {row.story_id: row for row in rows}
    return summaries


def as_story(story: SpanStory, members: Sequence[Member]) -> Story:
    return Story(
        ALL_TIME,
        story.story_id,
        story.language,
        is_update=False,
        dispatches=[member.dispatch for member in members],
        duplicate_of=[member.source.duplicate_of for member in members],
        belonging=[member.source.belonging for member in members],
        event_id=story.last_row.event_id,
    )


def narrowed(row: Summary, sources: Mapping[str, Source]) -> Summary:
    """The row without a word from any dispatch but those."""
    kept = [sources[source.dispatch_id] for source in row.sources if source.dispatch_id in sources]
    if len(kept) == len(row.sources):
        return row
    sentences = [sentence for sentence in row.sentences if sentence.dispatch_id in sources]
    titles = [source.title for source in sorted(kept, key=lambda it: not is_report(it)) if source.title]
    headline = row.headline if any(row.headline in title for title in titles) else next(iter(titles), "")
    return row._replace(sources=kept, sentences=sentences, headline=headline, summary="", keywords=[])


def _is_allowed(member: Member, selection: Selection) -> bool:
    return (
        selection.allows_source(member.source.source)
        and selection.allows_language(member.row.language)
        and selection.allows_topics([*member.topics, member.dispatch.folder or ""])
    )


def _began_earlier(members: Sequence[Member], span: Window) -> bool:
    first, own = members[0].row, {member.source.dispatch_id for member in members}
    others = (source for source in first.sources if source.dispatch_id not in own)
    return first.is_update or any(source.is_sure and source.published < span.end for source in others)


def _standing_alone(members: Sequence[Member]) -> list[Member]:
    """A copy takes the place of an original that was left out. With no report left, the surest member becomes one."""
    originals = {member.source.dispatch_id: member.source.dispatch_id for member in members}
    mended = []
    for member in members:
        source = member.source
        if source.duplicate_of and source.duplicate_of != (
            original := originals.setdefault(source.duplicate_of, source.dispatch_id)
        ):
            source = source._replace(duplicate_of=None if original == source.dispatch_id else original)
        mended.append(member if source is member.source else member._replace(source=source))
    if not any(is_report(member.source) for member in mended):
        at = max(range(len(mended)), key=lambda at: (not mended[at].source.duplicate_of, mended[at].source.belonging))
        mended[at] = mended[at]._replace(source=mended[at].source._replace(belonging=1.0))
    return mended
