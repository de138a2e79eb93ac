"""The clustering stage: CBSEAS's lexical classes, and the local centrality of sentences."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .groups import Groups, ratio, totals
from .relations import across, diagonal, pairs_where, shared
from .scoring.score import Scored

WORDS_PER_CLASS = 22
_MOST_ROUNDS = 3  # of reassigning, after each new class


@dataclass(frozen=True)
class Clustered:
    scored: Scored
    similarity: Floats  # a relation between candidates
    lexical_class: Ints  # by candidate, like the next: the candidate at the centre of its class
    local_centrality: Floats


def class_count(words: int) -> int:
    return max(1, round(words / WORDS_PER_CLASS))


def cluster(scored: Scored, classes: int) -> Clustered:
    weight = scored.reading.words.stories.scaled(scored.tf_idf)
    similarity = weighted_jaccard(scored.stories, *scored.content_words, np.ceil(1024 * weight))
    return Clustered(scored, similarity, *fast_global_k_means(scored.stories, similarity, classes))


def weighted_jaccard(stories: Groups, candidate: Ints, word: Ints, weight: Floats) -> Floats:
    """The weight of the words that two sentences share, over that of the words in either."""
    both = shared(stories, candidate, word, weight)
    own = diagonal(stories, both)
    similarity: Floats = both / np.maximum(own[:, None] + across(stories, own) - both, 1)
    similarity[np.arange(len(own)), stories.slot] = 1
    return similarity


def fast_global_k_means(stories: Groups, similarity: Floats, classes: int) -> tuple[Ints, Floats]:
    """Each candidate's medoid, and its mean similarity to its class."""
    every = np.arange(len(stories.owner))
    one, other = pairs_where(stories, similarity)
    alike = similarity[one, stories.slot[other]].astype(float)

    def closeness(medoid: Ints) -> Floats:
        return totals(one, alike * (medoid[one] == medoid[other]), len(every)).round(6)

    def recentre(medoid: Ints) -> Ints:
        by_class = np.argsort(medoid, kind="stable")
        centres = by_class[Groups(medoid[by_class], len(every)).best(closeness(medoid)[by_class])]
        centre_of = np.empty_like(every)
        centre_of[medoid[centres]] = centres
        return centre_of[medoid]

    def reassign(medoid: Ints) -> Ints:
        """A candidate moves only to a medoid that is strictly nearer."""
        is_medoid = medoid == every
        nearer = np.flatnonzero(is_medoid[other])
        nearer = nearer[alike[nearer] > similarity[every, stories.slot[medoid]][one[nearer]]]
        taken = nearer[Groups(one[nearer], len(every)).best(alike[nearer])]
        moved = medoid.copy()
        moved[one[taken]] = other[taken]
        return moved

    medoid = recentre(stories.offsets[stories.owner])
    for _ in range(min(classes, stories.width) - 1):
        fit = similarity[every, stories.slot[medoid]]
        worst = stories.best(-fit)
        seeds = worst[fit[worst] < 1]
        medoid[seeds] = seeds
        for _ in range(_MOST_ROUNDS):
            before, medoid = medoid, recentre(reassign(medoid))
            if np.array_equal(before, medoid):
                break
    return medoid, ratio(closeness(medoid), np.bincount(medoid)[medoid])
