"""Figures for topics that a model was not fitted on."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from ....core.evaluation.corpus import CorpusTopic, summarize_topics
from ....core.evaluation.report import rouge_of, telling_of
from ....core.settings import METHODS, ORDERS, Settings
from ....core.summary.fitted import Model
from ....core.summary.scoring.features import FEATURES
from .lexicon import Habits
from .parts import subjects_of
from .training import fit

FOLDS = 3
ABLATIONS = {
    "the four features": set(FEATURES),
    "the two centralities": {
        *("global centrality", "local centrality", "class share", "centrality"),
        *("company", "best company", "central spread"),
    },
    "the class graph": {"du", "dr"},
}

Fold = tuple[Sequence[CorpusTopic], Model]


def report(label: str, folds: Sequence[Fold], settings: Settings) -> None:
    """Prints ROUGE recall, order, lead and headline, for articles and teasers apart."""
    topics = [topic for fold, _ in folds for topic in fold]
    rows = [row for fold, model in folds for row in summarize_topics(fold, settings, model=model)]
    for kind in ("articles", "teasers"):
        marked = [topic.is_teased == (kind == "teasers") for topic in topics]
        own, own_rows = list(compress(topics, marked)), list(compress(rows, marked))
        if own:
            figures = {name: score.recall for name, score in rouge_of(own, own_rows).items()} | telling_of(
                own, own_rows
            )
            print(
                f"{label:32}{kind:8}",
                *(f"{name} {value:5.2f}" for name, value in figures.items()),
                sep="  ",
                flush=True,
            )


def report_updates(folds: Sequence[Fold]) -> None:
    """Prints by language the ROUGE-2 recall of the topics whose name came before, alone and as updates."""
    recalls = defaultdict(list)
    for topics, model in folds:
        for at, topic in enumerate(topics):
            if earlier := [one for one in topics[:at] if one.name == topic.name]:
                both = (summarize_topics([topic], Settings(), before, model) for before in ((), earlier))
                recalls[topic.language].append([rouge_of([topic], rows)["ROUGE-2"].recall for rows in both])
    for language, found in sorted(recalls.items()):
        alone, update = np.mean(found, axis=0)
        print(f"{f'{len(found)} later topics, {language}':32}ROUGE-2 alone {alone:5.2f}  as updates {update:5.2f}")


def cross_validate(topics: Sequence[CorpusTopic], background: Mapping[str, Habits], steps: int) -> None:
    """Every topic is summarized by a model that has not seen its subject."""
    share = subjects_of(topics) % FOLDS

    def fit_folds(without: Collection[str] = ()) -> list[Fold]:
        return [
            (
                list(compress(topics, share == fold)),
                fit(list(compress(topics, share != fold)), background, steps, without),
            )
            for fold in range(FOLDS)
        ]

    folds = fit_folds()
    for method in METHODS:
        for order in ORDERS:
            report(f"{method}, {order}", folds, Settings(method=method, order=order))
    report_updates(folds)
    report("without the lexicons", [(fold, replace(model, lexicons={})) for fold, model in folds], Settings())
    for label, inputs in ABLATIONS.items():
        report(f"without {label}", fit_folds(inputs), Settings())
