"""ROUGE-1, ROUGE-2 and ROUGE-W, on stems, with stop words kept, averaged over the references."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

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


def rouge_n(summary: str, references: Sequence[str], language: str) -> dict[str, Score]:
    found = [_scorer(language).score(reference, summary) for reference in references]
    return {
        f"ROUGE-{n}": mean_score(
            [Score(one.recall, one.precision, one.fmeasure) for one in (by[f"rouge{n}"] for by in found)]
        )
        for n in (1, 2)
    }


def rouge(summary: str, references: Sequence[str], language: str) -> dict[str, Score]:
    weighted = [rouge_w(stems(summary, language), stems(reference, language)) for reference in references]
    return {**rouge_n(summary, references, language), "ROUGE-W": mean_score(weighted)}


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
    if not (length := above[-1] ** (1 / RUN_EXPONENT)):
        return Score(0, 0, 0)
    return Score(length / len(theirs), length / len(ours), 2 * length / (len(ours) + len(theirs)))


def mean_score(scores: Sequence[Score]) -> Score:
    return Score(*np.mean(scores, axis=0).tolist())


class _Tokenizer(NamedTuple):
    language: str

    def tokenize(self, text: str) -> Sequence[str]:
        return stems(text, self.language)


@cache
def _scorer(language: str) -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rouge1", "rouge2"], tokenizer=_Tokenizer(language))
