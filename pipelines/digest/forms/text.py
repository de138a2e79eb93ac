"""Plain text, for a terminal or a chat."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....core.model import OTHER_TOPIC, Dispatch, Source
from ....core.timeline import KeyDay
from ..editions import Edition
from ..items import Item, Line
from ..labels import Labels
from . import layout
from .escaping import one_line, web_link


def edition_text(edition: Edition, width: int | None) -> str:
    t, sections, page = edition.labels, layout.lay_out(edition), _Page(edition.labels, width)
    opening = filter(None, [layout.standfirst(edition), layout.feed_news(edition)])
    blocks = [[one_line(layout.heading(edition)), *map(page.prose, opening)]]
    blocks += [[*page.story(rank, item, layout.byline(item, edition))] for rank, item in enumerate(sections.leading, 1)]
    lists = [(t("more_stories").upper(), sections.more)] if sections.more else []
    for topic, items in sections.brief:
        title = t("in_brief").upper()
        lists.append((title if topic == OTHER_TOPIC else t("labelled", label=title, text=topic), items))
    for title, items in lists:
        blocks.append([one_line(title), *(line for it in items for line in page.brief(it, layout.is_short(edition)))])
    return _joined(blocks)


def results_text(items: Sequence[Item], t: Labels, width: int | None) -> str:
    page = _Page(t, width)

    def byline(item: Item) -> str:
        days = sorted({source.published.astimezone(t.zone).date() for source in item.row.sources})
        span = t("from_to", start=days[0], end=days[-1]) if days[1:] else str(days[0])
        matches = t.table("script")["matches"].format(n=len(item.matched), total=len(item.row.sources))
        return " · ".join([span, layout.reach(item, t), matches, item.story_id])

    return _joined([[*page.story(rank, item, byline(item))] for rank, item in enumerate(items, 1)]) if items else ""


def timeline_text(headline: str, days: Sequence[tuple[KeyDay, Line]], t: Labels) -> str:
    page, blocks = _Page(t, None), [[one_line(headline)]]
    for key, line in days:
        day = f"{key.day}  {t.weekday(key.day)}{page.announcement(key)}"
        blocks.append([day, page.prose(page.sentence(line), "  "), _plain(_link(line.source), "  ")])
    return _joined(blocks)


class _Page(NamedTuple):
    t: Labels
    width: int | None

    def story(self, rank: int, item: Item, byline: str) -> Iterator[str]:
        t, indent = self.t, " " * len(f"{rank}. ")
        yield self.prose(item.headline, f"{rank}. ")
        yield self.prose(byline, indent)
        if lines := item.lines:
            yield self.prose(" ".join(map(self.cited, lines)), indent)
        for key in item.key_days:
            day = t.short_day(key.day) + self.announcement(key)
            yield self.prose(t("labelled", label=day, text=self.cited(item.cite(key.sentence))), f"{indent}· ")
        yield from self.notes(item, indent)
        articles = layout.listed(item)
        for place, (source, copies) in enumerate(articles, 1):
            others = ", ".join(dict.fromkeys(copy.source for copy in copies if copy.source != source.source))
            remarks = [others and f"{t('also_in')} {others}", not source.is_sure and t("perhaps_related")]
            yield _plain(f"[{place}] {_link(source)}" + "".join(f" ({it})" for it in remarks if it), indent)
        if rest := len(item.articles) - len(articles):
            yield indent + t("more_articles", rest)
        if mention := item.mention:
            found = f"{mention.source.title} ({_link(mention.source)})"
            yield _plain(t("labelled", label=t("mentioned_in"), text=found), indent)
        yield from self.other_languages(item, indent)

    def notes(self, item: Item, indent: str) -> Iterator[str]:
        t = self.t
        for _, claims in item.disagreements:
            quoted = " ".join(f"{it.dispatch.source}: {self.cited(item.cite(it.sentence))}" for it in claims)
            yield self.prose(f"{t('differ')} — {quoted}", indent)
        if rise := item.rise:
            outlets = ", ".join(source.source for source in layout.latest_outlets(rise))
            yield self.prose(t("labelled", label=t("rising"), text=f"{layout.growth(rise, t)}: {outlets}"), indent)
        if report := item.first_report:
            lead = f"{t.short_time(report.first.published)}, {layout.head_start(report, t)} {report.second.source}"
            yield _plain(f"{t('first_report')} {report.first.source}, {lead} ({_address(report.first)})", indent)

    def brief(self, item: Item, with_summary: bool) -> Iterator[str]:
        yield self.prose(item.headline, "- ")
        if item.breadth.reports > 1:
            yield self.prose(" · ".join([*layout.own_topics(item), layout.reach(item, self.t)]), "  ")
        lines = item.lines if with_summary else []
        if lines:
            yield self.prose(" ".join(map(self.sentence, lines)), "  ")
        for link in dict.fromkeys(map(_link, [item.origin, *(line.source for line in lines)])):
            yield _plain(link, "  ")
        yield from self.other_languages(item, "  ")

    def other_languages(self, item: Item, indent: str) -> Iterator[str]:
        for other in item.others:
            label = self.t("also_in_language", language=self.t.language_name(other.language))
            yield _plain(self.t("labelled", label=label, text=f"{other.headline} ({_link(other.origin)})"), indent)

    def announcement(self, key: KeyDay) -> str:
        return f" ({self.t('announced', day=self.t.short_day(key.written))})" if key.is_announced else ""

    def cited(self, line: Line) -> str:
        return f"{self.sentence(line)} [{line.number}]"

    def sentence(self, line: Line) -> str:
        return f"{line.text} ({line.dated[0]}: {self.t.short_day(line.dated[1])})" if line.dated else line.text

    def prose(self, text: str, indent: str = "") -> str:
        if self.width is None:
            return _plain(text, indent)
        hanging = " " * len(indent)
        wrapper = textwrap.TextWrapper(self.width, indent, hanging, break_long_words=False, break_on_hyphens=False)
        return wrapper.fill(one_line(text))


def _link(source: Source) -> str:
    return (f"{source.source}: " if source.source else "") + _address(source)


def _address(article: Source | Dispatch) -> str:
    return web_link(article.url) or article.title or article.guid or article.dispatch_id


def _plain(text: str, indent: str) -> str:
    return indent + one_line(text)


def _joined(blocks: Sequence[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"
