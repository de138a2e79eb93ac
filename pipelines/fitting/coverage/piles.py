"""The habits of words in piles of unlabelled news. Another outlet's report of the same event serves as a reference."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from ....core.arrays import Floats, Ints
from ....core.evaluation.corpus import CorpusTopic
from ....core.model import Dispatch, Story
from ....core.summary import split_sentences
from ....core.summary.groups import Groups, Numbers, ratio, totals
from ....core.summary.selection.pairs import pair_hash
from ....core.windows import ALL_TIME
from .lexicon import Habits

SPAN_DAYS = 2  # an item's counterpart is sought within such a span
COUNTERPART = (0.25, 0.85)  # the cosine of two reports of one event; above it, one is a copy
FEWEST_ITEMS = 5  # that hold a word or pair, for it to be listed
MOST_ENTRIES = 60_000  # of one language: the commonest
DOUBT = 20  # sightings that count for nothing either way
HOURS_APART = 6  # at which an item is fully the later of two


def background_of(pile: Sequence[Dispatch], topics: Sequence[CorpusTopic]) -> dict[str, Habits]:
    """By language. What came out within a day of a topic is left out, as new text will not be in the pile either."""
    taken = {
        (topic.language, one.published.toordinal() + step)
        for topic in topics
        for one in topic.dispatches
        for step in (-1, 0, 1)
    }
    kept = [one for one in pile if (one.language, one.published.toordinal()) not in taken]
    kept.sort(key=lambda one: (one.language, one.published))
    return {language: _habits(list(own)) for language, own in groupby(kept, lambda one: one.language)}


def _habits(pile: Sequence[Dispatch]) -> Habits:
    found = [_tally(list(span)) for _, span in groupby(pile, lambda one: one.published.toordinal() // SPAN_DAYS)]
    hashes, entry = np.unique(np.concatenate([own for own, _ in found]), return_inverse=True)
    sums = {name: np.bincount(entry, np.concatenate([tallies[name] for _, tallies in found])) for name in found[0][1]}
    items = sums["items"].round()
    kept = items >= max(FEWEST_ITEMS, np.sort(items)[-MOST_ENTRIES:].min(initial=np.inf))

    def lift(name: str, among: str, doubt: float = DOUBT) -> Floats:
        """How far its mean lies above the usual."""
        usual = sums[name].sum() / max(sums[among].sum(), 1)
        above: Floats = (sums[name] - usual * sums[among]) / (sums[among] + doubt)
        return above[kept]

    return hashes[kept], {
        "frequency": np.log1p(20_000 * sums["items"][kept] / len(pile)) / 4,
        "echoed": 3 * lift("echoed", "matched", DOUBT / 4),
        "newsy": 10 * lift("sentence echo", "matched"),
        "titular": 3 * lift("in title", "items"),
        "leading": 3 * lift("in first sentence", "in long body"),
        "late": 5 * lift("later", "matched"),
    }


def _tally(items: Sequence[Dispatch]) -> tuple[Ints, dict[str, Floats]]:
    """By word or pair of one span, sums over the items that hold it."""
    sentences = split_sentences([Story(ALL_TIME, "", items[0].language, False, items, [None] * len(items))])
    words = sentences.words
    # Each token is an occurrence of its word, and then of the pair that it starts, unless it ends its sentence.
    single, starts = words.stem_hash[words.stem], np.flatnonzero(np.diff(words.text) == 0)
    hashes, concept = np.unique(np.append(single, pair_hash(single[starts], single[starts + 1])), return_inverse=True)
    sentence = np.append(words.text, words.text[starts])
    item, position = sentences.dispatch[sentence].astype(np.int64), sentences.position[sentence]
    content = np.flatnonzero(~words.is_stop[words.form])

    counts = csr_array((np.ones(len(content)), (item[content], concept[content])), (len(items), len(hashes)))
    counterpart = _counterparts(counts, items)
    is_matched = counterpart[item] >= 0
    is_echoed = is_matched & np.isin(counterpart[item] << 32 | concept, item << 32 | concept)
    echo = Groups(sentence[content], len(sentences.text)).mean(is_echoed[content])
    # Against the usual for a title, a first sentence or a later one, so that a word gains nothing by its place.
    place, counted = sentences.position.clip(-1, 1) + 1, counterpart[sentences.dispatch] >= 0
    echo -= ratio(totals(place, echo * counted, 3), totals(place, counted, 3))[place]

    hours = np.array([one.published.timestamp() for one in items]) / 3600
    in_long_body = (position >= 0) & (totals(sentences.dispatch, sentences.position > 0, len(items)) > 0)[item]
    tallies: dict[str, Numbers] = {
        "items": np.ones(len(item)),
        "matched": is_matched,
        "echoed": is_echoed,
        "sentence echo": is_matched * echo[sentence],
        "later": is_matched * np.clip((hours - hours[counterpart]) / HOURS_APART, -1, 1)[item],
        "in title": position < 0,
        "in long body": in_long_body,
        "in first sentence": in_long_body & (position == 0),
    }
    _, mention, uses = np.unique(item << 32 | concept, return_inverse=True, return_counts=True)
    return hashes, {
        name: totals(concept, column / uses[mention], len(hashes)).astype(np.float32)
        for name, column in tallies.items()
    }


def _counterparts(counts: csr_array, items: Sequence[Dispatch]) -> Ints:
    """By item: the likest of another outlet, or -1."""
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    cosines = (vectors @ vectors.T).tocoo()
    source = np.unique([one.source for one in items], return_inverse=True)[1]
    least, copy = COUNTERPART
    fits = (source[cosines.row] != source[cosines.col]) & (least < cosines.data) & (cosines.data < copy)
    kept = csr_array((cosines.data[fits].round(6), (cosines.row[fits], cosines.col[fits])), cosines.shape)
    return np.where(np.diff(kept.indptr) > 0, kept.argmax(axis=1), -1)
