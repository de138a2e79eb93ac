"""Labelled pairs, just as linking would meet them had it placed everything rightly so far."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import Bools, Floats
from ...core.model import Dispatch
from ...core.settings import Settings
from ...core.stories.decision import compare
from ...core.stories.linking import vectorise
from ...core.stories.neighbours import pairs_between, pairs_within
from ...core.stories.profiles import Profiles
from ...core.stories.trace import Trace
from ...core.stories.vectors import Vectors, means
from .stories_corpora import profiled_windows


class Pairs(NamedTuple):
    features: Floats
    same_story: Bools
    weights: Floats  # greater where a pair decides on more dispatches


def labelled_pairs(corpus: Sequence[Dispatch]) -> Pairs:
    settings, found = Settings(), []
    carry: list[Trace] = []
    for window, profiles in profiled_windows(corpus, settings):
        carry = [trace for trace in carry if settings.remembers(trace.window, window)]
        rows = Profiles.from_table(profiles)
        vectors, frequencies = vectorise(rows, carry)
        stories, groups = np.unique(rows.topics, return_inverse=True)
        left, right = pairs_within(vectors, np.ones(len(groups), bool))
        features = compare(vectors, left, vectors, right)
        found.append(Pairs(features, groups[left] == groups[right], np.ones(len(left))))
        vectors = means(vectors, groups)
        if carry:
            earlier = Vectors.stack([trace.vectors for trace in carry])
            earlier_stories = np.concatenate([trace.story_ids for trace in carry])
            left, right = pairs_between(vectors, earlier)
            weights = np.sqrt(vectors.sizes[left] * earlier.sizes[right])
            found.append(
                Pairs(compare(vectors, left, earlier, right), stories[left] == earlier_stories[right], weights)
            )
        carry.append(Trace(window, stories.tolist(), [], vectors, frequencies))
    return joined(found)


def joined(parts: Sequence[Pairs]) -> Pairs:
    return Pairs(*map(np.concatenate, zip(*parts, strict=True)))
