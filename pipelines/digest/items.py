"""One story as a reader gets it: a summary, with its articles numbered for citing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from ...core.attention import FirstReport, Rise
from ...core.disagreements import Disagreement
from ...core.model import Sentence, Source, Summary
from ...core.text.event_dates import relative_day_words
from ...core.text.joining import with_full_stop
from ...core.timeline import KeyDay
from .members import Member
from .stories import Breadth, breadth_of, is_report


class Line(NamedTuple):
    """A cited sentence. `number` is its article's place in the item's list."""

    text: str
    source: Source
    number: int
    dated: tuple[str, date] | None  # a word such as "yesterday", and the day that it means


class Article(NamedTuple):
    source: Source
    copies: Sequence[Source]


class MatchedArticle(NamedTuple):
    source: Source
    language: str


class Item(NamedTuple):
    row: Summary
    origin: Source  # where the headline comes from
    articles: Sequence[Article]  # the cited ones first, the doubtful ones last
    newest: datetime
    topics: Sequence[str]
    continuing: bool
    members: Sequence[Member] = ()
    others: Sequence["Item"] = ()  # the event's other stories, where this one stands for it
    matched: Sequence[MatchedArticle] = ()  # by a query, in any language, the best first
    key_days: Sequence[KeyDay] = ()
    first_report: FirstReport | None = None
    rise: Rise | None = None
    disagreements: Sequence[Disagreement] = ()

    @property
    def story_id(self) -> str:
        return self.row.story_id

    @property
    def language(self) -> str:
        return self.row.language

    @property
    def headline(self) -> str:
        return self.row.headline or self.row.summary

    @property
    def lines(self) -> list[Line]:
        return [self.cite(sentence) for sentence in self.row.sentences if sentence.text != self.headline]

    @property
    def stories(self) -> list["Item"]:
        return [self, *self.others]

    @property
    def breadth(self) -> Breadth:
        """In every language."""
        return breadth_of(source for story in self.stories for source in story.row.sources)

    @property
    def own_outlets(self) -> list[str]:
        reports = (article.source for article in self.articles if is_report(article.source))
        return list(dict.fromkeys(source.source for source in reports if source.source))

    @property
    def began_earlier(self) -> bool:
        """In any language."""
        return any(story.continuing for story in self.stories)

    @property
    def mention(self) -> MatchedArticle | None:
        """Why a query found the story, where the cited articles don't show it."""
        cited = {self.origin.dispatch_id, *(sentence.dispatch_id for sentence in self.row.sentences)}
        is_shown = any(one.source.dispatch_id in cited for one in self.matched)
        return self.matched[0] if self.matched and not is_shown else None

    def number(self, dispatch_id: str) -> int:
        return next(at for at, article in enumerate(self.articles, 1) if article.source.dispatch_id == dispatch_id)

    def cite(self, sentence: Sentence) -> Line:
        number = self.number(sentence.dispatch_id)
        return cite(sentence, self.articles[number - 1].source, self.language, number)


def make_item(row: Summary, also_cited: Iterable[str] = ()) -> Item:
    """`also_cited` names dispatches that get a number after those of the summary."""
    origin = origin_of(row)
    cited = [*(sentence.dispatch_id for sentence in row.sentences), origin.dispatch_id, *also_cited]
    articles = _articles({source.dispatch_id: source for source in row.sources}, cited)
    newest = max(source.published for source in row.sources)
    return Item(row, origin, articles, newest, [row.topic], row.is_update)


def cite(sentence: Sentence, source: Source, language: str, number: int) -> Line:
    day = sentence.event_date
    words = relative_day_words(sentence.text, language, weekdays=False) if day else None
    return Line(with_full_stop(sentence.text, language), source, number, (words, day) if words and day else None)


def best_matches(stories: Iterable[Item], weights: Mapping[str, int]) -> list[MatchedArticle]:
    listed = (MatchedArticle(source, story.language) for story in stories for source in story.row.sources)
    found = (one for one in listed if one.source.dispatch_id in weights)
    return sorted(found, key=lambda one: -weights[one.source.dispatch_id])


def origin_of(row: Summary) -> Source:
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
