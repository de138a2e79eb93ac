"""Feeds of a few items, drawn from a crowded corpus. There a rare word proves less, as nothing says that it is rare."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta

from ....core.model import Dispatch
from ....core.text.words import UNSPACED
from .corpora import Corpus
from .rewriting import naming, sharing_a_name, shortened, with_roundups, with_templates, with_twins, with_versions

FEED_SIZES = (2, 2, 2, 2, 2, 2, 3, 3, 4, 6, 10, 16, 30)


def local_feed(corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """Its items, of a few days, all name one town, and share a stray word."""
    size = draw.choice((2, 2, 4, 4, 10, 30))
    feed = sharing_a_name(shortened(_by_story(corpus, draw)[:size], draw), 1 if size < 10 else 0.4, draw)
    stray = draw.choice(["", *draw.choice(feed).text.split()]).lower()
    feed = naming(feed, stray, 1, draw, in_titles=draw.random() < 0.3)
    source = draw.choice(("", "one", None))
    feed = [one._replace(source=one.source if source is None else source) for one in feed]
    days = draw.choice((1, 2, 3))
    return [one._replace(published=one.published + timedelta(draw.randrange(days))) for one in feed]


def feed_with_roundup(corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    return with_roundups(_by_story(corpus, draw, told_again_share=1)[:8], 2, draw)


def any_feed(corpus: Corpus, sources: Sequence[str], draw: random.Random) -> list[Dispatch]:
    feed = draw.choice((_by_story, _by_story, _by_subject))(corpus, draw)
    if draw.random() < 0.4:
        feed = shortened(feed, draw)
    if draw.random() < 0.2:
        feed = with_versions(feed[: 1 + len(feed) // 2], 0.6, sources, draw)
    if draw.random() < 0.25:
        feed = with_twins(feed[: 1 + len(feed) // 2], 0.8, draw)
    if draw.random() < 0.7:
        source = draw.choice(("", "one", "one", None))
        feed = [
            one._replace(feed="feed", feed_kind="feed", source=one.source if source is None else source) for one in feed
        ]
    if draw.random() < 0.5:
        feed = sharing_a_name(feed, draw.choice((0.4, 1, 1, 1)), draw)
    if draw.random() < 0.5:
        feed = with_templates(feed, corpus, draw)
    return feed


def _near(corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """One language's dispatches of a day or two."""
    first, days = draw.choice(corpus), draw.choice((1, 1, 2))
    return [
        one
        for one in corpus
        if one.language == first.language and 0 <= (one.published.date() - first.published.date()).days < days
    ]


def _by_story(corpus: Corpus, draw: random.Random, told_again_share: float = 0.15) -> list[Dispatch]:
    """Drawn story by story: drawn one by one, they would hardly ever share one."""
    stories = defaultdict(list)
    for one in _near(corpus, draw):
        stories[one.topic].append(one)
    told_again = [members for members in stories.values() if len(members) > 1]
    size = draw.choice(FEED_SIZES)
    feed: dict[str, Dispatch] = {}
    for _ in range(size):
        members = draw.choice(told_again if told_again and draw.random() < told_again_share else list(stories.values()))
        feed |= {one.dispatch_id: one for one in draw.sample(members, min(len(members), draw.randint(2, 4)))}
    return list(feed.values())[:size]


def _by_subject(corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """As a search for one word of a title gives it."""
    near = _near(corpus, draw)
    pattern = r"\w{3}" if near[0].language in UNSPACED else r"\w{5,}"
    counts = Counter(word for one in near for word in dict.fromkeys(re.findall(pattern, one.title)))
    word = draw.choice([word for word, count in counts.items() if count > 2] or [""])
    found = [one for one in near if word in one.title]
    return draw.sample(found, min(len(found), draw.choice(FEED_SIZES)))
