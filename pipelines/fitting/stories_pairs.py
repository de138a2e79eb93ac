"""Labelled pairs, just as linking would meet them had it placed everything rightly so far."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from ...core.arrays import Bools, Floats, Ints
from ...core.model import Dispatch
from ...core.settings import Settings
from ...core.stories import Trace
from ...core.stories.decision import compare
from ...core.stories.linking import vectorise
from ...core.stories.neighbours import pairs_between, pairs_within
from ...core.stories.profiles import Profiles
from ...core.stories.vectors import Vectors, means
from .stories_corpora import profiled_windows

_STRANGERS, _STRANGER_DAYS = 3000, 3
_APART = timedelta(days=30)


class Pairs(NamedTuple):
    features: Floats
    same_story: Bools
    weights: Floats


def labelled_pairs(corpus: Sequence[Dispatch]) -> Pairs:
    features, left, right, weights = _neighbours(corpus)
    return Pairs(features, left == right, weights)


def stranger_pairs(pile: Sequence[Dispatch]) -> Pairs:
    """Look-alikes from an unlabelled pile: published over a month apart, so not one story, but moved to the same days.

    These teach what no labelled set holds: earnings reports, forecasts and other notices written from a template.
    """
    drawn = random.Random(0).sample(pile, min(_STRANGERS, len(pile)))
    days = [pile[0].published.date() + timedelta(days=row % _STRANGER_DAYS) for row in range(len(drawn))]
    moved = [
        one._replace(topic=str(row), published=datetime.combine(day, one.published.timetz()))
        for row, (one, day) in enumerate(zip(drawn, days, strict=True))
    ]
    features, left, right, weights = _neighbours(moved)
    times = np.array([one.published.timestamp() for one in drawn])
    apart = abs(times[left.astype(int)] - times[right.astype(int)]) > _APART.total_seconds()
    return Pairs(features[apart], np.zeros(apart.sum(), bool), weights[apart])


def _neighbours(corpus: Sequence[Dispatch]) -> tuple[Floats, Ints, Ints, Floats]:
    """By pair: its features, the story of each end, and a weight that grows with the dispatches that it decides on."""
    settings, found = Settings(), []
    carry: list[Trace] = []
    for window, profiles in profiled_windows(corpus, settings):
        carry = [trace for trace in carry if settings.remembers(trace.window, window)]
        rows = Profiles.from_table(profiles)
        vectors, frequencies = vectorise(rows, carry)
        stories, groups = np.unique(rows.topics, return_inverse=True)
        left, right = pairs_within(vectors, np.ones(len(groups), bool))
        features = compare(vectors, left, vectors, right)
        found.append((features, stories[groups[left]], stories[groups[right]], np.ones(len(left))))
        vectors = means(vectors, groups)
        if carry:
            earlier = Vectors.stack([trace.vectors for trace in carry])
            earlier_stories = np.concatenate([trace.story_ids for trace in carry])
            left, right = pairs_between(vectors, earlier)
            weights = np.sqrt(vectors.sizes[left] * earlier.sizes[right])
            found.append((compare(vectors, left, earlier, right), stories[left], earlier_stories[right], weights))
        carry.append(Trace(window, stories.tolist(), [], vectors, frequencies))
    features, left, right, weights = map(np.concatenate, zip(*found, strict=True))
    return features, left, right, weights
