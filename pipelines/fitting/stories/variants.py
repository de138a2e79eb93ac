"""A crowded corpus as other users would have it: fewer feeds, shorter windows, templates, another kind of language."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from ....core.model import Dispatch
from ....core.text.words import UNSPACED
from .corpora import Corpus

SMALL_FEEDS = 24
FEED_SIZES = (2, 3, 4, 6, 10, 16, 30)


class Variant(NamedTuple):
    dispatches: Corpus
    weight: float = 1
    window: str = "1d"
    has_table: bool = True


def variants_of(corpus: Corpus) -> Iterator[Variant]:
    draw = random.Random(len(corpus))

    def some(share: float) -> list[Dispatch]:
        return [one for one in corpus if draw.random() < share]

    sources = sorted({one.source for one in corpus})
    few = draw.sample(sources, 1 + len(sources) // 4)
    first_hours = [one for one in some(0.7) if one.published - corpus[0].published < timedelta(hours=40)]
    yield Variant(corpus)
    yield Variant([one for one in corpus if one.source in few], 0.4)
    yield Variant(some(0.12), 0.7)
    yield Variant([one._replace(source="") for one in some(0.3)], 0.4)
    yield Variant([one._replace(title=one.title.lower(), text=one.text.lower()) for one in some(0.4)], 0.4)
    yield Variant(some(0.3), 0.4, has_table=False)
    yield Variant(_with_templates(some(0.35), corpus, draw), 0.4)
    yield Variant(first_hours, 0.4, window="2h")
    for number in range(SMALL_FEEDS):
        feed = _small_feed(corpus, draw)
        if number % 3:
            feed = [one._replace(feed="feed", feed_kind="feed", source=one.source * (number % 2)) for one in feed]
            feed = _with_templates(feed, corpus, draw) if number % 3 == 1 or draw.random() < 0.5 else feed
        yield Variant(feed, 0.7, has_table=draw.random() < 0.85)


def _small_feed(corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """Some of one day's dispatches in one language. Drawn one by one, they would hardly ever share a story."""
    first, stories = draw.choice(corpus), defaultdict(list)
    for one in corpus:
        if (one.language, one.published.date()) == (first.language, first.published.date()):
            stories[one.topic].append(one)
    told_again = [members for members in stories.values() if len(members) > 1]
    size = draw.choice(FEED_SIZES)
    feed: dict[str, Dispatch] = {}
    for _ in range(size):
        members = draw.choice(told_again if told_again and draw.random() < 0.3 else list(stories.values()))
        feed |= {one.dispatch_id: one for one in draw.sample(members, min(len(members), draw.randint(2, 4)))}
    return list(feed.values())[:size]


def _with_templates(dispatches: Corpus, corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """Each feed, or else source, wraps its texts in a template of its own."""
    templates: dict[tuple[str, str], Callable[[Dispatch], str]] = {}
    for origin, language in sorted({(one.feed or one.source, one.language) for one in dispatches}):
        texts = [one.text for one in corpus if one.language == language and one.text]
        templates[origin, language] = _template(texts or ["-"], language, draw)
    return [one._replace(text=templates[one.feed or one.source, one.language](one)) for one in dispatches]


def _template(texts: Sequence[str], language: str, draw: random.Random) -> Callable[[Dispatch], str]:
    """Fixed words around a slot for a figure, the title, one of a few names, or some tags."""

    def words(least: int, most: int) -> str:
        text, count = draw.choice(texts), draw.randint(least, most)
        if language in UNSPACED:
            return text[draw.randrange(len(text)) :][: 2 * count]
        return " ".join(text.split()[draw.randrange(1 + len(text.split()) // 2) :][:count])

    def name() -> str:
        return draw.choice((str.title, str.lower))("".join(draw.choices("aeioubdfklmnprstv", k=8)))

    opening, closing = words(0, 6), f"{words(1, draw.choice((2, 6, 25)))} {draw.choice(('', name()))}"
    names = [" ".join(name() for _ in range(draw.randint(1, 2))) for _ in range(draw.randint(2, 8))]
    tags = [draw.choice((name(), words(1, 1))) for _ in range(6)]
    slot: Callable[[Dispatch], str] = draw.choice(
        [
            lambda _: "",
            lambda _: str(draw.randrange(3000)),
            lambda one: one.title,
            lambda _: draw.choice(names),
            lambda _: " ".join(draw.sample(tags, 3)),
        ]
    )
    keeps_text, separator, share = draw.random() < 0.6, draw.choice(("\n\n", "\n\n", " ")), draw.choice((1, 1, 0.5))
    order = draw.choice((1, 1, 1, -1))

    def wrap(one: Dispatch) -> str:
        parts = [one.text * keeps_text, f"{opening} {slot(one)} {closing}" * (draw.random() < share)]
        return separator.join(filter(None, parts[::order]))

    return wrap
