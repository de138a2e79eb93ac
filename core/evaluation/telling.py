"""Does a summary open as the references do, and tell things in their order?"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import sentencex

from .rouge import stems

LEAST_MATCH = 0.2  # below this overlap, a sentence has no counterpart in the reference


@lru_cache(maxsize=4096)
def reference_sentences(reference: str, language: str) -> tuple[str, ...]:
    return tuple(sentence for sentence in sentencex.segment(language, reference.strip()) if sentence.strip())


def overlap(one: str, other: str, language: str) -> float:
    """The F-score of their distinct stems, short ones left out."""
    ours, theirs = _content(one, language), _content(other, language)
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def lead_match(sentence: str, references: Sequence[str], language: str) -> float:
    leads = [reference_sentences(reference, language)[0] for reference in references]
    return sum(overlap(sentence, lead, language) for lead in leads) / len(leads)


def ordered_pairs(sentences: Sequence[str], references: Sequence[str], language: str) -> list[tuple[int, int]]:
    """For each reference, the pairs of sentences that it tells in different places, the earlier told first."""
    pairs = []
    for reference in references:
        theirs, places = reference_sentences(reference, language), {}
        for at, sentence in enumerate(sentences):
            overlaps = [overlap(sentence, one, language) for one in theirs]
            if max(overlaps) >= LEAST_MATCH:
                places[at] = overlaps.index(max(overlaps))
        pairs += [
            (a, b) if places[a] < places[b] else (b, a) for a, b in combinations(places, 2) if places[a] != places[b]
        ]
    return pairs


@lru_cache(maxsize=8192)
def _content(text: str, language: str) -> frozenset[str]:
    return frozenset(stem for stem in stems(text, language) if len(stem) > 3 or not stem.isascii() or stem.isdigit())
