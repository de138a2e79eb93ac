"""Plain text, for a terminal or a mail."""

import textwrap
from collections.abc import Iterator, Sequence

from ...core.model import OTHER_TOPIC
from ...core.timeline import KeyDay
from .dates import short_day, short_time
from .editions import Edition
from .escaping import one_line, web_link
from .items import Article, Item, Line
from .language_names import language_name
from .layout import by_topic, counted, heading, is_short, lay_out, listed, reach, standfirst


def edition_text(edition: Edition, width: int | None) -> str:
    layout = lay_out(edition)
    blocks = [[one_line(heading(edition)), _fill(standfirst(edition), "", width)]]
    blocks += [list(_story(rank, item, edition, width)) for rank, item in enumerate(layout.leading, 1)]
    for title, items in (("MORE STORIES", layout.more), ("IN BRIEF", layout.brief)):
        for topic, members in by_topic(items):
            blocks.append([one_line(title if topic == OTHER_TOPIC else f"{title}: {topic}")])
            blocks[-1] += [line for item in members for line in _brief(item, is_short(edition), width)]
    return _joined(blocks)


def timeline_text(headline: str, days: Sequence[tuple[KeyDay, Line]]) -> str:
    blocks = [[one_line(headline)]]
    for key, line in days:
        link = _fill(_link(Article(line.source, ())), "  ")
        blocks.append([f"{key.day}  {key.day:%A}", _fill(_sentence(line), "  "), link])
    return _joined(blocks)


def _story(rank: int, item: Item, edition: Edition, width: int | None) -> Iterator[str]:
    number = f"{rank}. "
    indent = " " * len(number)
    yield _fill(item.headline, number, width)
    state = "Continuing" if item.began_earlier else "New"
    topic = "" if item.topic == OTHER_TOPIC else f"{item.topic} · "
    yield _fill(f"{topic}{state} · {reach(item)} · {short_time(item.newest.published, edition.zone)}", indent, width)
    for label, lines in (("", item.lines), ("Latest: ", item.latest)):
        if lines:
            yield _fill(label + " ".join(f"{_sentence(line)} [{line.number}]" for line in lines), indent, width)
    articles = listed(item)
    for place, article in enumerate(articles, 1):
        yield _fill(f"[{place}] {_link(article)}{'' if article.source.is_sure else ' (perhaps related)'}", indent)
    if rest := len(item.articles) - len(articles):
        yield f"{indent}and {counted(rest, 'more article')}"
    if item.mention:
        yield _fill(f"Mentioned in: {item.mention.source.title} ({_link(Article(item.mention.source, ()))})", indent)
    yield from _other_languages(item, indent)


def _brief(item: Item, with_summary: bool, width: int | None) -> Iterator[str]:
    yield _fill(item.headline, "- ", width)
    lines = [*item.lines, *item.latest] if with_summary else []
    if lines:
        yield _fill(" ".join(map(_sentence, lines)), "  ", width)
    for source in {it.dispatch_id: it for it in [item.origin, *(line.source for line in lines)]}.values():
        yield _fill(_link(Article(source, ())), "  ")
    yield from _other_languages(item, "  ")


def _other_languages(item: Item, indent: str) -> Iterator[str]:
    for other in item.others:
        link = _link(Article(other.origin, ()))
        yield _fill(f"Also in {language_name(other.language)}: {other.headline} ({link})", indent)


def _sentence(line: Line) -> str:
    return f"{line.text} ({line.dated[0]}: {short_day(line.dated[1])})" if line.dated else line.text


def _link(article: Article) -> str:
    source = article.source
    copies = ", ".join(dict.fromkeys(copy.source for copy in article.copies if copy.source != source.source))
    where = web_link(source.url) or source.title or source.guid or source.dispatch_id
    return (f"{source.source}: " if source.source else "") + where + (f" (also in {copies})" if copies else "")


def _fill(text: str, indent: str, width: int | None = None) -> str:
    if width is None:
        return indent + one_line(text)
    hanging = " " * len(indent)
    wrapper = textwrap.TextWrapper(width, indent, hanging, break_long_words=False, break_on_hyphens=False)
    return wrapper.fill(one_line(text))


def _joined(blocks: Sequence[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"
