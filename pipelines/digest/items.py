"""One story as a reader gets it: its rows in a span of time, folded into one item."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ...core.model import Sentence, Source, Summary, Window
from ...core.summary.rows import with_full_stop
from ...core.text.event_dates import relative_day_words

LATEST_SENTENCES = 2


class Line(NamedTuple):
    """A cited sentence. `number` is its article's place in the item's list."""

    text: str
    source: Source
    number: int
    dated: tuple[str, date] | None  # a word such as "yesterday", and the day that it means


class Article(NamedTuple):
    source: Source
    copies: Sequence[Source]


class Breadth(NamedTuple):
    """How widely a story was covered. Copies and doubtful members don't count."""

    outlets: int
    reports: int


class MatchedArticle(NamedTuple):
    source: Source
    language: str


class Item(NamedTuple):
    story_id: str
    topic: str
    language: str
    headline: str
    origin: Source  # where the headline comes from
    lines: Sequence[Line]
    latest: Sequence[Line]  # what came after `lines`
    articles: Sequence[Article]  # the cited ones first, the doubtful ones last
    newest: Source
    current: Sequence[Source]  # its sure members in the span
    breadth: Breadth  # with that of `others`
    continuing: bool
    rows: Sequence[Summary]
    others: Sequence["Item"] = ()  # the event's other stories, where this one stands for it
    mention: MatchedArticle | None = None  # where the cited articles do not show the match

    @property
    def sources(self) -> list[Source]:
        return [source for article in self.articles for source in (article.source, *article.copies)]

    @property
    def stories(self) -> list["Item"]:
        return [self, *self.others]

    @property
    def members(self) -> list[Source]:
        """The sure ones, in every language."""
        return [source for story in self.stories for source in story.sources if source.is_sure]

    @property
    def outlets(self) -> list[str]:
        """In every language."""
        return _outlets(self.members)

    @property
    def own_outlets(self) -> list[str]:
        return _outlets([source for source in self.sources if source.is_sure])

    @property
    def began_earlier(self) -> bool:
        """In any language."""
        return any(story.continuing for story in self.stories)


def sources_in(span: Window, row: Summary) -> list[Source]:
    return [source for source in row.sources if span.start <= source.published < span.end]


def fold(rows: Sequence[Summary], span: Window) -> Item:
    """The rows are one story's, in order, and each has a dispatch in the span.

    A story's last row may be one late follow-up, and its first a bare flash. So the reader gets the most widely
    covered row, and after it the newest development.
    """
    main = _main_row(rows, span)
    current = [source for row in rows for source in _sure_in(span, row)]
    newest = max(
        current or [source for source in main.sources if source.is_sure],
        key=lambda source: (source.duplicate_of is None, source.published, source.dispatch_id),
    )
    last = next((row for row in reversed(rows) if _sure_in(span, row)), main)
    headline = main.headline or main.summary
    sentences = [sentence for sentence in main.sentences if sentence.text != headline]
    said = {headline, *(sentence.text for sentence in sentences)}
    later = [sentence for sentence in _later(main, last, span, newest) if sentence.text not in said]

    sources = {source.dispatch_id: source for row in rows for source in row.sources}
    shown = [*sentences, *later]
    origin = _origin(main)
    articles = _articles(sources, [*(sentence.dispatch_id for sentence in shown), origin.dispatch_id])
    numbers = {article.source.dispatch_id: number for number, article in enumerate(articles, 1)}
    lines = [cite(it, sources[it.dispatch_id], main.language, numbers[it.dispatch_id]) for it in shown]
    return Item(
        story_id=main.story_id,
        topic=main.topic,
        language=main.language,
        headline=headline,
        origin=origin,
        lines=lines[: len(sentences)],
        latest=lines[len(sentences) :],
        articles=articles,
        newest=newest,
        current=current,
        breadth=breadth_of(current),
        continuing=rows[0].is_update or any(it.is_sure and it.published < span.start for it in rows[0].sources),
        rows=rows,
    )


def cite(sentence: Sentence, source: Source, language: str, number: int) -> Line:
    day = sentence.event_date
    words = relative_day_words(sentence.text, language, weekdays=False) if day else None
    return Line(with_full_stop(sentence.text, language), source, number, (words, day) if words and day else None)


def breadth_of(sources: Sequence[Source]) -> Breadth:
    outlets = [source.source for source in sources if source.duplicate_of is None]
    return Breadth(len(set(outlets)), len(outlets))


def _sure_in(span: Window, row: Summary) -> list[Source]:
    return [source for source in sources_in(span, row) if source.is_sure]


def _outlets(sources: Sequence[Source]) -> list[str]:
    return list(dict.fromkeys(source.source for source in sources if source.source))


def _main_row(rows: Sequence[Summary], span: Window) -> Summary:
    breadths = [breadth_of(_sure_in(span, row)) for row in rows]
    best = max(breadths)
    widest = [row for row, breadth in zip(rows, breadths, strict=True) if breadth == best]
    # Of equals, the last has the current figures. But of lone reports, only the first is sure to tell the event.
    return widest[-1 if best.reports > 1 else 0]


def _later(main: Summary, last: Summary, span: Window, newest: Source) -> Sequence[Sentence]:
    if last is not main:
        sure = {source.dispatch_id for source in last.sources if source.is_sure}
        return [sentence for sentence in last.sentences if sentence.dispatch_id in sure][:LATEST_SENTENCES]
    # A long window's summary may all date from before the span. Then the newest title says what is new.
    current = {source.dispatch_id for source in _sure_in(span, main)}
    if current and newest.title and not any(sentence.dispatch_id in current for sentence in main.sentences):
        return [Sentence(newest.title, newest.dispatch_id, -1, 0.0, None)]
    return []


def _origin(row: Summary) -> Source:
    cited = {sentence.dispatch_id for sentence in row.sentences[:1]}
    return min(
        row.sources,
        key=lambda it: (
            row.headline not in it.title,
            not it.is_sure,
            bool(it.duplicate_of),
            it.dispatch_id not in cited,
        ),
    )


def _articles(sources: dict[str, Source], cited: Sequence[str]) -> list[Article]:
    """The cited articles in order, then the sure and the doubtful ones, from the newest.

    A copy stands alone only if it is cited.
    """
    first = dict.fromkeys(cited)
    others = sorted((source for key, source in sources.items() if key not in first), key=lambda it: it.published)
    uncited = sorted((it for it in reversed(others) if it.duplicate_of not in sources), key=lambda it: not it.is_sure)
    originals = [*(sources[key] for key in first), *uncited]
    copies = defaultdict(list)
    for source in others:
        copies[source.duplicate_of].append(source)
    return [Article(source, copies.get(source.dispatch_id, ())) for source in originals]
