"""The habits of words in piles of unlabelled news. Another outlet's report of the same event serves as a reference."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from scipy.sparse import csr_array

from ....core.arrays import Floats, Ints
from ....core.model import Dispatch, Story
from ....core.summary import Sentences, split_sentences
from ....core.summary.groups import number, ratio, totals
from ....core.summary.selection.pairs import pair_hash
from ....core.windows import ALL_TIME
from .lexicon import Habits

SPAN_DAYS = 2  # an item's counterpart is sought within such a span
COUNTERPART = (0.25, 0.85)  # the cosine of two reports of one event; above it, one is a copy
FEWEST_ITEMS = 10
DOUBT = 20  # sightings that count for nothing either way


def pile_habits(pile: Sequence[Dispatch]) -> Habits:
    """The pile is in one language."""
    in_order = sorted(pile, key=lambda one: one.published)
    spans = groupby(in_order, lambda one: one.published.toordinal() // SPAN_DAYS)
    found = [_tally(list(span)) for _, span in spans]
    hashes, entry = np.unique(np.concatenate([own for own, _ in found]), return_inverse=True)
    sums = {name: np.bincount(entry, np.concatenate([tallies[name] for _, tallies in found])) for name in found[0][1]}
    kept = sums["items"] >= FEWEST_ITEMS

    def lift(name: str, among: str, doubt=DOUBT) -> Floats:
        """How far its mean lies above the usual."""
        usual = sums[name].sum() / max(sums[among].sum(), 1)
        return ((sums[name] - usual * sums[among]) / (sums[among] + doubt))[kept]

    return hashes[kept], {
        "frequency": np.log1p(20_000 * sums["items"][kept] / len(pile)) / 4,
        "echoed": 3 * lift("echoed", "matched", 5),
        "newsy": 10 * lift("sentence echo", "matched"),
        "titular": 3 * lift("in title", "items"),
        "leading": 3 * lift("in first sentence", "in long body"),
        "late": 5 * lift("later", "matched"),
    }


def _tally(dispatches: Sequence[Dispatch]) -> tuple[Ints, dict[str, Floats]]:
    """By word or pair of one span, sums over the items that hold it."""
    story = Story(ALL_TIME, "", dispatches[0].language, False, dispatches, [None] * len(dispatches))
    sentences = split_sentences([story])
    words = sentences.words
    single = words.stem_hash[words.stem]
    is_whole = np.column_stack([np.ones(len(single), bool), np.diff(words.text, append=-1) == 0]).ravel()
    hashes, concept = np.unique(np.column_stack([single, pair_hash(single, np.roll(single, -1))]).ravel()[is_whole], return_inverse=True)
    sentence = np.repeat(words.text, 2)[is_whole]
    is_content = np.column_stack([~words.is_stop[words.form], np.zeros(len(single), bool)]).ravel()[is_whole]
    item, position = sentences.dispatch[sentence].astype(np.int64), sentences.position[sentence]

    counts = csr_array((np.ones(is_content.sum()), (item[is_content], concept[is_content])), (len(dispatches), len(hashes)))
    counterpart = _counterparts(counts, dispatches)
    matched = counterpart[item] >= 0
    echoed = matched & np.isin(counterpart[item] << 32 | concept, item << 32 | concept)
    echo = ratio(totals(sentence, echoed & is_content, len(sentences.text)), totals(sentence, is_content, len(sentences.text)))
    # Against the usual for its place, so that a word is not credited for standing in titles.
    place = sentences.position.clip(-1, 1) + 1
    has = counterpart[sentences.dispatch] >= 0
    echo -= ratio(totals(place, echo * has, 3), totals(place, has, 3))[place]
    hours = np.array([one.published.timestamp() for one in dispatches]) / 3600
    later = np.clip((hours - hours[counterpart]) / 6, -1, 1)
    in_long_body = (position >= 0) & (np.bincount(sentences.dispatch, sentences.position > 0) > 0)[item]
    weight = 1 / np.bincount(mention := number(item, concept)[0])[mention]
    tallies = {
        "items": 1,
        "matched": matched,
        "echoed": echoed,
        "sentence echo": matched * echo[sentence],
        "later": matched * later[item],
        "in title": position < 0,
        "in long body": in_long_body,
        "in first sentence": in_long_body & (position == 0),
    }
    return hashes, {name: np.bincount(concept, weight * column).astype(np.float32) for name, column in tallies.items()}


def _counterparts(counts: csr_array, dispatches: Sequence[Dispatch]) -> Ints:
    """By item: the likest of another outlet, or -1."""
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    cosines = (vectors @ vectors.T).tocoo()
    source = np.unique([one.source for one in dispatches], return_inverse=True)[1]
    fits = (source[cosines.row] != source[cosines.col]) & (cosines.data > COUNTERPART[0]) & (cosines.data < COUNTERPART[1])
    kept = csr_array((cosines.data[fits].round(6), (cosines.row[fits], cosines.col[fits])), cosines.shape)
    return np.where(np.diff(kept.indptr) > 0, kept.argmax(axis=1), -1)
