"""A corpus as other users would have it: other feeds, frequent polls, templates, another kind of language."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from statistics import median
from typing import NamedTuple

from ....core.model import Dispatch
from ....core.text.words import UNSPACED
from .corpora import Corpus, is_crowded, is_labelled, split_by_date
from .look_alikes import look_alikes, strangers

SPARSE_WEIGHT = 2.0
# Full articles of different stories are seldom taken for one, so there the misses are most of the error.
ARTICLE, ARTICLES_JOINING = 1000, 1.8
SMALL_FEEDS, SMALL_WEIGHT = 150, 24
FEED_SIZES = (2, 2, 2, 2, 2, 2, 3, 3, 4, 6, 10, 16, 30)
PILE_WEIGHT, STRANGERS_WEIGHT = 0.25, 0.3
OCCASION_WEIGHT = 0.7
HUGE_STORY = 600
LOCAL_FEEDS = 80
POLL_HOURS = 2
TEASER_WORDS = (0, 15, 25, 35, 50, 100, 100)


class Variant(NamedTuple):
    dispatches: Corpus
    weight: float = 1
    unlisted: float = 0  # the share of terms that the table of usual rates lacks, as it lacks a trade's jargon
    joining: float = 1  # how much worse it is to miss a true join than to make a false one


def variants_of(corpus: Corpus) -> Iterator[Variant]:
    variants = _of_pile if not is_labelled(corpus) else _of_crowded if is_crowded(corpus) else _of_sparse
    return variants(corpus, random.Random(len(corpus)))


def _of_pile(pile: Corpus, draw: random.Random) -> Iterator[Variant]:
    yield from (Variant(run, PILE_WEIGHT) for run in look_alikes(pile, draw))
    for unlisted in (0, 0.6):
        if dispatches := strangers(pile, draw):
            yield Variant(dispatches, STRANGERS_WEIGHT, unlisted)


def _of_sparse(corpus: Corpus, draw: random.Random) -> Iterator[Variant]:
    """Only its earlier dates teach. Each weighs the same, whatever its size."""
    earlier, _ = split_by_date(corpus)
    weight = SPARSE_WEIGHT * (1000 / len(earlier)) ** 0.4
    yield Variant(
        earlier, weight, joining=ARTICLES_JOINING if median(len(one.text) for one in earlier) > ARTICLE else 1
    )
    # As teasers, and each story moved to begin within the same few weeks: look-alikes, all of them labelled.
    shifts: dict[str, timedelta] = {}
    for one in earlier:
        shifts.setdefault(one.topic, timedelta((one.published - earlier[0].published).days // 56 * 56))
    teasers = [one._replace(text=_cut(one.text, draw.choice(TEASER_WORDS))) for one in earlier]
    yield Variant([one._replace(published=one.published - shifts[one.topic]) for one in teasers], weight / 8)


def _of_crowded(corpus: Corpus, draw: random.Random) -> Iterator[Variant]:
    def some(share: float) -> list[Dispatch]:
        return [one for one in corpus if draw.random() < share]

    sources = sorted({one.source for one in corpus})
    few = draw.sample(sources, 1 + len(sources) // 4)
    yield Variant(corpus)
    yield Variant([_polled(one, draw) for one in some(0.8)], 0.5)
    yield Variant([one for one in corpus if one.source in few], 0.4)
    yield Variant(some(0.12), 0.7)
    yield Variant([one._replace(source="") for one in some(0.3)], 0.4)
    yield Variant([one._replace(title=one.title.lower(), text=one.text.lower()) for one in some(0.4)], 0.4)
    yield Variant(some(0.3), 0.3, unlisted=1)
    yield Variant(some(0.4), 0.3, unlisted=0.3)
    yield Variant(_with_templates(some(0.35), corpus, draw), 0.4)
    yield Variant(_with_versions(some(0.15), 0.15, sources, draw), 0.3)
    yield Variant(_local(_local(some(0.6), 0.1, draw), 0.03, draw), OCCASION_WEIGHT)
    yield Variant([*some(0.1), *_huge_story(corpus, draw)], 0.1)
    for _ in range(LOCAL_FEEDS):
        feed = _local(_shortened(_small_feed(corpus, draw)[:4], draw), 1, draw)
        stray = draw.choice(["", *draw.choice(feed).text.split()]).lower()
        yield Variant([one._replace(source="", text=f"{one.text} {stray}") for one in feed], SMALL_WEIGHT / len(feed))
    for _ in range(SMALL_FEEDS):
        feed = draw.choice((_small_feed, _small_feed, _subject_feed))(corpus, draw)
        if draw.random() < 0.4:
            feed = _shortened(feed, draw)
        if draw.random() < 0.25:
            feed = _with_versions(feed[: 1 + len(feed) // 2], 0.6, sources, draw)
        if draw.random() < 0.7:
            source = draw.choice(("", "", "", None))
            feed = [
                one._replace(feed="feed", feed_kind="feed", source=one.source if source is None else source)
                for one in feed
            ]
        if draw.random() < 0.5:
            feed = _local(feed, draw.choice((0.4, 1, 1, 1)), draw)
        if draw.random() < 0.4:
            feed = _with_templates(feed, corpus, draw)
        yield Variant(feed, SMALL_WEIGHT / len(feed), unlisted=draw.random() < 0.1)


def _polled(one: Dispatch, draw: random.Random) -> Dispatch:
    hour = one.published.hour or draw.randrange(24)  # some feeds give no time of day
    return one._replace(
        seen=one.published.replace(hour=hour // POLL_HOURS * POLL_HOURS, minute=0, second=0, microsecond=0)
    )


def _near(corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """One language's dispatches of a day or two."""
    first, days = draw.choice(corpus), draw.choice((1, 1, 2))
    return [
        one
        for one in corpus
        if one.language == first.language and 0 <= (one.published.date() - first.published.date()).days < days
    ]


def _small_feed(corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """Drawn story by story: drawn one by one, they would hardly ever share one."""
    stories = defaultdict(list)
    for one in _near(corpus, draw):
        stories[one.topic].append(one)
    told_again = [members for members in stories.values() if len(members) > 1]
    size = draw.choice(FEED_SIZES)
    feed: dict[str, Dispatch] = {}
    for _ in range(size):
        members = draw.choice(told_again if told_again and draw.random() < 0.15 else list(stories.values()))
        feed |= {one.dispatch_id: one for one in draw.sample(members, min(len(members), draw.randint(2, 4)))}
    return list(feed.values())[:size]


def _subject_feed(corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """As a search for one word of a title gives it."""
    near = _near(corpus, draw)
    pattern = r"\w{3}" if near[0].language in UNSPACED else r"\w{5,}"
    counts = Counter(word for one in near for word in dict.fromkeys(re.findall(pattern, one.title)))
    word = draw.choice([word for word, count in counts.items() if count > 2] or [""])
    found = [one for one in near if word in one.title]
    return draw.sample(found, min(len(found), draw.choice(FEED_SIZES)))


def _local(feed: Corpus, share: float, draw: random.Random) -> list[Dispatch]:
    """Unrelated stories share a rare name, as a local paper's share its town, or a holiday's news the holiday."""
    place = " ".join(_name(draw).title() for _ in range(draw.choice((1, 1, 2, 3))))

    def naming(text: str) -> str:
        words = text.split()
        if draw.random() < 0.9:
            words.insert(draw.randrange(1 + min(len(words), 12)), place)
        return " ".join(words)

    return [
        one._replace(title=naming(one.title), text=naming(one.text)) if draw.random() < share else one for one in feed
    ]


def _with_versions(dispatches: Corpus, share: float, sources: Sequence[str], draw: random.Random) -> list[Dispatch]:
    """Some are issued again, or by other outlets, with a new figure."""
    versions = [
        one._replace(
            dispatch_id=f"{one.dispatch_id}/{number}",
            text=f"{one.text} {draw.randrange(1000)}",
            source=draw.choice((one.source, draw.choice(sources))),
            published=one.published + timedelta(hours=draw.uniform(0, draw.choice((4, 4, 120)))),
        )
        for one in dispatches
        if draw.random() < share
        for number in range(draw.choice((1, 1, 1, 1, 1, 2, 4, len(dispatches) // 5)))
    ]
    return [*dispatches, *versions]


def _huge_story(corpus: Corpus, draw: random.Random) -> Iterator[Dispatch]:
    """The biggest story of a day as hundreds of outlets would tell it, each in a mix of its members' words."""
    stories = defaultdict(list)
    for one in corpus:
        stories[one.topic, one.language, one.published.date()].append(one)
    members = max((members for members in stories.values() if members[0].topic), key=len)
    members, has_sources = draw.sample(members, min(len(members), draw.choice((4, 10, 100)))), draw.random() < 0.5

    def mix(texts: Sequence[str]) -> str:
        first, second = (re.split("(?<=[ ，。])", draw.choice(texts)) for _ in range(2))
        words = [*first[: 1 + len(first) // 2], *second[len(second) // 2 :], _name(draw)]
        return "".join(word for word in words if draw.random() < 0.8)

    for number in range(HUGE_STORY):
        title, text = mix([one.title for one in members]), mix([one.text for one in members])
        source = str(draw.randrange(100)) * has_sources
        yield draw.choice(members)._replace(dispatch_id=f"huge {number}", title=title, text=text, source=source)


def _shortened(feed: Corpus, draw: random.Random) -> list[Dispatch]:
    return [
        one._replace(title=_cut(one.title, draw.randint(4, 12)), text=_cut(one.text, draw.randint(6, 25)))
        for one in feed
    ]


def _cut(text: str, words: int) -> str:
    return " ".join(text.split()[:words])


def _name(draw: random.Random) -> str:
    return "".join(draw.choices("aeioubdfklmnprstv", k=draw.randint(4, 10)))


def _with_templates(dispatches: Corpus, corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """Each feed, or else source, wraps its texts in a template of its own."""
    templates: dict[tuple[str, str], Callable[[Dispatch], Dispatch]] = {}
    for origin, language in sorted({(one.feed or one.source, one.language) for one in dispatches}):
        texts = [one.text for one in corpus if one.language == language and one.text]
        templates[origin, language] = _template(texts or ["-"], language, draw)
    return [templates[one.feed or one.source, one.language](one) for one in dispatches]


def _template(texts: Sequence[str], language: str, draw: random.Random) -> Callable[[Dispatch], Dispatch]:
    """Fixed words around a slot for a figure, the title, one of a few names, or some tags; perhaps a title's label."""

    def words(least: int, most: int) -> str:
        text, count = draw.choice(texts), draw.randint(least, most)
        if language in UNSPACED:
            return text[draw.randrange(len(text)) :][: 2 * count]
        return " ".join(text.split()[draw.randrange(1 + len(text.split()) // 2) :][:count])

    def name() -> str:
        return draw.choice((str.title, str.lower))(_name(draw))

    opening, closing = (
        words(0, draw.choice((0, 6))),
        f"{words(1, draw.choice((1, 2, 6, 25)))} {draw.choice(('', name()))}",
    )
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

    label = draw.choice(("", "", "", names[0].title(), words(1, 3)))

    def wrap(one: Dispatch) -> Dispatch:
        parts = [one.text * keeps_text, f"{opening} {slot(one)} {closing}" * (draw.random() < share)]
        title = " - ".join(filter(None, [one.title, label][::order]))
        return one._replace(title=title, text=separator.join(filter(None, parts[::order])))

    return wrap
