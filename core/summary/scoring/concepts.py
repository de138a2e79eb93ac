"""Concepts are a story's distinct stems, or its distinct pairs of neighbouring stems."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Ints
from ..groups import Groups, number

NOT_IN_BODY = 1 << 30


@dataclass(frozen=True)
class Concepts:
    """Numbered as they first appear, so story by story. A mention is one concept in one dispatch."""

    sentence: Ints  # by occurrence, like the next two
    concept: Ints
    mention: Ints
    first: Ints  # by concept: its first occurrence
    stories: Groups  # of concepts
    mention_concept: Ints  # by mention, like the rest
    mention_dispatch: Ints
    in_title: Ints  # 0 or 1
    in_body: Ints  # how many times
    first_position: Ints  # of the first sentence of the body that holds it, or NOT_IN_BODY

    def __len__(self) -> int:
        return len(self.first)


def find_concepts(key: Ints, sentence: Ints, stories: Groups, dispatch: Ints, position: Ints) -> Concepts:
    """`key` tells the occurrences' concepts apart within a story. The last three arguments are by sentence."""
    concept, first = number(stories.owner[sentence], key)
    mention, opening = number(dispatch[sentence], concept)
    place = np.where(position < 0, NOT_IN_BODY, position)[sentence]
    first_position = np.full(len(opening), NOT_IN_BODY)
    np.minimum.at(first_position, mention, place)
    return Concepts(
        sentence=sentence,
        concept=concept,
        mention=mention,
        first=first,
        stories=stories.subset(sentence[first]),
        mention_concept=concept[opening],
        mention_dispatch=dispatch[sentence[opening]],
        in_title=(place[opening] == NOT_IN_BODY).astype(int),
        in_body=np.bincount(mention[place != NOT_IN_BODY], minlength=len(opening)),
        first_position=first_position,
    )
