"""ROUGE-1, ROUGE-2 and ROUGE-W, on stems, with stop words kept, averaged over the references."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import Stemmer

from ..text.words import UNSPACED

MEASURES = ("ROUGE-1", "ROUGE-2", "ROUGE-W")
RUN_EXPONENT = 1.2


class Score(NamedTuple):
    recall: float
    precision: float
    f: float


@lru_cache(maxsize=8192)
def stems(text: str, language: str) -> tuple[str, ...]:
    """As the published evaluations take them: Porter's stems for English, none for short words, letters for Chinese."""
    words = re.findall(r"[^\W_]" if language in UNSPACED else r"[^\W_]+", text.lower())
    try:
        stemmer = Stemmer.Stemmer("porter" if language == "en" else language)
    except KeyError:
        return tuple(words)
    return tuple(stemmer.stemWord(word) if len(word) > 3 else word for word in words)


def rouge(summary: str, references: Sequence[str], language: str) -> dict[str, Score]:
    ours, wanted = stems(summary, language), [stems(reference, language) for reference in references]
    found = [(rouge_n(ours, theirs, 1), rouge_n(ours, theirs, 2), rouge_w(ours, theirs)) for theirs in wanted]
    return dict(zip(MEASURES, map(mean_score, zip(*found, strict=True)), strict=True))


def rouge_n(ours: Sequence[str], theirs: Sequence[str], n: int) -> Score:
    given, wanted = (Counter(zip(*(text[at:] for at in range(n)), strict=False)) for text in (ours, theirs))
    return _score((given & wanted).total(), given.total(), wanted.total())


def rouge_w(ours: Sequence[str], theirs: Sequence[str]) -> Score:
    """Lin's weighted longest common subsequence, in which a run of k words counts k to the power 1.2."""
    above, runs_above = [0.0] * (len(theirs) + 1), [0] * (len(theirs) + 1)
    for word in ours:
        row, runs = [0.0], [0]
        for at, other in enumerate(theirs):
            run = runs_above[at] + 1 if word == other else 0
            row.append(
                above[at] + run**RUN_EXPONENT - (run - 1) ** RUN_EXPONENT if run else max(above[at + 1], row[at])
            )
            runs.append(run)
        above, runs_above = row, runs
    return _score(above[-1] ** (1 / RUN_EXPONENT), len(ours), len(theirs))


def mean_score(scores: Sequence[Score]) -> Score:
    return Score(*np.mean(scores, axis=0).tolist())


def _score(shared: float, given: int, wanted: int) -> Score:
    return Score(shared / wanted, shared / given, 2 * shared / (given + wanted)) if shared else Score(0, 0, 0)
