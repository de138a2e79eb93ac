"""A corpus as other users would have it: other feeds, frequent polls, templates, another kind of language."""

import random
from collections.abc import Iterator
from datetime import timedelta
from statistics import median
from typing import NamedTuple

from ....core.model import Dispatch
from .corpora import Corpus, is_crowded, is_labelled, split_by_date
from .look_alikes import look_alikes, strangers
from .rewriting import first_words, huge_story, sharing_a_name, with_roundups, with_templates, with_twins, with_versions
from .small_feeds import any_feed, feed_with_roundup, local_feed

SPARSE_WEIGHT = 2.0
# In a sparse corpus of full articles most errors are misses, and in one of teasers most are false joins.
ARTICLE, ARTICLES_JOINING, TEASERS_JOINING = 1000, 1.4, 0.3
LOCAL_FEEDS, ROUNDUP_FEEDS, SMALL_FEEDS, SMALL_WEIGHT = 85, 20, 170, 9
SMALL_JOINING = 0.55
PILE_WEIGHT, STRANGERS_WEIGHT = 0.25, 0.3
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
    """Only its earlier dates teach. A small corpus weighs more by the dispatch, or it would not count."""
    earlier, _ = split_by_date(corpus)
    weight = SPARSE_WEIGHT * (1000 / len(earlier)) ** 0.5
    yield Variant(
        earlier,
        weight,
        joining=ARTICLES_JOINING if median(len(one.text) for one in earlier) > ARTICLE else TEASERS_JOINING,
    )
    # As teasers, and each story moved to begin within the same few weeks: look-alikes, all of them labelled.
    shifts: dict[str, timedelta] = {}
    for one in earlier:
        shifts.setdefault(one.topic, timedelta((one.published - earlier[0].published).days // 56 * 56))
    teasers = [one._replace(text=first_words(one.text, draw.choice(TEASER_WORDS))) for one in earlier]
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
    yield Variant(with_templates(some(0.35), corpus, draw), 0.4)
    yield Variant(with_versions(some(0.15), 0.15, sources, draw), 0.3)
    yield Variant(sharing_a_name(sharing_a_name(some(0.6), 0.1, draw), 0.03, draw), 0.7)
    yield Variant([*some(0.1), *huge_story(corpus, 600, 1, draw)], 0.1)
    yield Variant([*some(draw.choice((0, 0.1))), *huge_story(corpus, 200, 12, draw)], 0.3)
    yield Variant(with_roundups(with_twins(some(0.3), 0.1, draw), 40, draw), 0.4)
    for feed in (
        *(local_feed(corpus, draw) for _ in range(LOCAL_FEEDS)),
        *(feed_with_roundup(corpus, draw) for _ in range(ROUNDUP_FEEDS)),
    ):
        yield Variant(feed, SMALL_WEIGHT / len(feed), joining=SMALL_JOINING)
    for _ in range(SMALL_FEEDS):
        feed = any_feed(corpus, sources, draw)
        yield Variant(feed, SMALL_WEIGHT / len(feed), draw.random() < 0.1, SMALL_JOINING)


def _polled(one: Dispatch, draw: random.Random) -> Dispatch:
    hour = one.published.hour or draw.randrange(24)  # some feeds give no time of day
    return one._replace(
        seen=one.published.replace(hour=hour // POLL_HOURS * POLL_HOURS, minute=0, second=0, microsecond=0)
    )
