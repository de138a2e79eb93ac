"""Topics with reference summaries, and their summaries by this program."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from ..errors import InputError
from ..intake.options import ReadOptions
from ..intake.records import adopt
from ..model import UNDATED, Dispatch, ReadResult, Story, Summary, Window
from ..settings import Settings
from ..summary import summarize_stories
from ..summary.fitted import Model
from ..summary.scoring.reading import TEASER_WORDS

_AFTER_ALL = datetime(3000, 1, 1, tzinfo=UTC)  # so that no date is refused for lying in the future


class CorpusTopic(NamedTuple):
    name: str
    language: str
    words: int
    dispatches: Sequence[Dispatch]
    references: Sequence[str]
    headlines: Sequence[str] = ()  # the dispatches whose titles make good ones, by id

    @property
    def subject(self) -> str:
        """What its name has before any slash. Topics of one subject are never parted for validation."""
        return self.name.partition("/")[0]

    @property
    def is_teased(self) -> bool:
        return sum(len(one.text.split()) for one in self.dispatches) < TEASER_WORDS * len(self.dispatches)


def topic_of(record: Any) -> CorpusTopic:
    """From a line: `topic`, `language`, `budget_words`, `documents`, `references` and any `headlines`."""
    kinds = {"topic": str, "language": str, "budget_words": int, "documents": list, "references": list}
    for field, kind in kinds.items():
        if not isinstance(record, dict) or type(record.get(field)) is not kind or not record[field]:
            raise InputError(f"`{field}` is missing, empty or not of type {kind.__name__}")
    if not all(isinstance(reference, str) and reference.strip() for reference in record["references"]):
        raise InputError("a reference is not a text")
    try:
        words = Settings(words=record["budget_words"]).words
    except ValueError as error:
        raise InputError(str(error)) from None
    result = dispatches_of(record["documents"], record["language"])
    if result.rejects:
        raise InputError(f"a document cannot be read: {result.rejects[0].detail}")
    named = [one._replace(dispatch_id=f"{at:06}") for at, one in enumerate(result.dispatches)]
    dispatches = sorted(named, key=lambda one: one.published)
    if not isinstance(good := record.get("headlines", []), list):
        raise InputError("`headlines` is not a list")
    headlines = [one.dispatch_id for one in named if one.guid in good]
    return CorpusTopic(record["topic"], dispatches[0].language, words, dispatches, record["references"], headlines)


def dispatches_of(records: Sequence[Any], language: str | None = None) -> ReadResult:
    return adopt(records, ReadOptions(now=_AFTER_ALL, language=language))


def story_of(topic: CorpusTopic, story_id: str, day: int = 0) -> Story:
    """After day 0, the story is an update."""
    window = Window(UNDATED + timedelta(day), UNDATED + timedelta(day + 1))
    return Story(window, story_id, topic.language, day > 0, topic.dispatches, [None] * len(topic.dispatches))


def summarize_topics(
    topics: Sequence[CorpusTopic], settings: Settings, earlier: Sequence[CorpusTopic] = (), model: Model | None = None
) -> list[Summary]:
    """Each topic's summary, at its own length. The `earlier` topics of the same name are told on the days before."""
    batches: dict[tuple[str, int], list[Story]] = defaultdict(list)
    for number, topic in enumerate(topics):
        days = [*(one for one in earlier if (one.name, one.language) == (topic.name, topic.language)), topic]
        batches[topic.language, topic.words] += [story_of(one, str(number), day) for day, one in enumerate(days)]
    latest = {
        summary.story_id: summary
        for (_, words), stories in batches.items()
        for summary in summarize_stories(stories, replace(settings, words=words), model=model)[1]
    }
    return [latest[str(number)] for number in range(len(topics))]
