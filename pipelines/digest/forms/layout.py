"""What keeps a busy day a five-minute read: a dozen stories in full, and headlines for the rest."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from ....core.attention import FirstReport, Rise
from ....core.model import OTHER_TOPIC, Source
from ..editions import Edition
from ..items import Article, Item
from ..labels import Labels
from ..telling import MOST_IN_FULL

MOST_LISTED = 5  # articles under a story, in forms that can't fold a list away; cited ones are always listed
SHORT_EDITION = 30  # stories. Up to here, forms that can't fold a summary away print them all


class Sections(NamedTuple):
    """Rank never rises from one to the next."""

    leading: Sequence[Item]
    more: Sequence[Item]
    brief: Sequence[tuple[str, Sequence[Item]]]  # stories of one article, by topic


def lay_out(edition: Edition) -> Sections:
    items = edition.items
    if edition.selection.match or not any(item.breadth.outlets > 1 for item in items):
        # Nothing stands out by its number of outlets, or the reader asked for just these stories.
        return Sections(items[:MOST_IN_FULL], items[MOST_IN_FULL:], [])
    wide = sum(item.breadth.reports > 1 for item in items)
    return Sections(items[:wide][:MOST_IN_FULL], items[MOST_IN_FULL:wide], by_topic(items[wide:]))


def shown_order(edition: Edition) -> list[Item]:
    leading, more, brief = lay_out(edition)
    return list({it.story_id: it for it in (*leading, *more, *(it for _, own in brief for it in own))}.values())


def by_topic(items: Sequence[Item]) -> list[tuple[str, list[Item]]]:
    """Topics come in the order of their best stories, and Other last. A story stands under each of its own."""
    topics = defaultdict(list)
    for item in items:
        for topic in item.topics:
            topics[topic].append(item)
    return sorted(topics.items(), key=lambda it: it[0] == OTHER_TOPIC)


def is_short(edition: Edition) -> bool:
    return len(edition.items) <= SHORT_EDITION


def listed(item: Item) -> Sequence[Article]:
    claims = (claim.sentence for one in item.disagreements for claim in one.claims)
    cited = [*item.row.sentences, *(day.sentence for day in item.key_days), *claims]
    return item.articles[: max([MOST_LISTED, *(item.number(sentence.dispatch_id) for sentence in cited)])]


def own_topics(item: Item) -> list[str]:
    return [topic for topic in item.topics if topic != OTHER_TOPIC]


def reach(item: Item, t: Labels) -> str:
    """The count by which it is ranked."""
    outlets, reports = item.breadth
    return t("outlets", outlets) if outlets > 1 else t("articles", reports)


def state(item: Item, edition: Edition) -> str:
    """The key of its label. Nothing is new in an old edition."""
    return "continuing" if item.began_earlier else "" if edition.is_old else "new"


def byline(item: Item, edition: Edition) -> str:
    t, key = edition.labels, state(item, edition)
    return " · ".join(filter(None, [*own_topics(item), key and t(key), reach(item, t), t.short_time(item.newest)]))


def head_start(report: FirstReport, t: Labels) -> str:
    minutes = (report.second.published - report.first.published) // timedelta(minutes=1)
    return t("ahead_of", span=t("count_m", minutes) if minutes < 120 else t("count_h", minutes // 60))


def growth(rise: Rise, t: Labels) -> str:
    return t("rise", rise.before, outlets=t("outlets", len(rise.recent)), span=t.duration(rise.span))


def latest_outlets(rise: Rise) -> list[Source]:
    return sorted(rise.recent, key=lambda source: source.published, reverse=True)[:MOST_LISTED]


def heading(edition: Edition, title: str | None = None) -> str:
    title, selection = title or edition.title, edition.selection
    subject = "; ".join(filter(None, [selection.match, ", ".join(selection.topics), ", ".join(selection.sources)]))
    title = title[:1].upper() + title[1:]
    return edition.labels("labelled", label=title, text=subject) if subject else title


def standfirst(edition: Edition) -> str:
    """The line under the heading: how recent the news is, and how much there is."""
    t = edition.labels
    return f"{t('up_to', time=t.long_time(edition.until))} {_totals(edition)}" if edition.until else _totals(edition)


def feed_news(edition: Edition) -> str:
    if not (feeds := edition.feeds):
        return ""
    t = edition.labels
    read = t("feeds_read", time=t.long_time(feeds.last_read)) if feeds.last_read else t("feeds_never_read")
    return f"{read} {t('feeds_failing', feeds.failing, total=t.number(feeds.total))}" if feeds.failing else read


def _totals(edition: Edition) -> str:
    t, match = edition.labels, edition.selection.match
    if not edition.items:
        nothing = t("nothing_about", query=match) if match else t("no_stories")
        return f"{nothing} {t('near_misses', edition.near_misses)}" if edition.near_misses else nothing
    stories = t("stories", len(edition.items) + edition.left_out)
    if edition.left_out:
        return t("top_of", len(edition.items), stories=stories)
    sources = [source for item in edition.items for story in item.stories for source in story.row.sources]
    outlets = len({source.source for source in sources if source.source})
    counts = {"stories": stories, "articles": t("articles", len(sources)), "outlets": t("outlets", outlets)}
    return t("totals_in_outlets" if outlets > 1 else "totals", None, **counts)
