"""Refit the model of --method coverage on corpora with reference summaries, and cross-validate it."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ....core.errors import InputError
from ....core.evaluation.corpus import Topic, summarize_topics
from ....core.evaluation.report import rouge_of, telling_of
from ....core.settings import METHODS, ORDERS, Settings
from ....core.summary.fitted import PACKAGED, Model
from ....core.summary.scoring.features import FEATURES
from ...corpora import read_corpus
from ...terminal import say
from .training import STEPS, fit, shares_of

FOLDS = 3
FEWEST_TOPICS = 12
ABLATIONS = {
    "the four features": set(FEATURES),
    "the two centralities": {"global centrality", "local centrality", "class share", "company"},
    "the class graph": {"du", "dr"},
    "the lexicon": {"common", "favoured", "opening"},
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m newsbeam.pipelines.fitting.coverage", description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="as for `newsbeam evaluate`, in one language")
    parser.add_argument("--output", type=Path, default=PACKAGED, help="default: the packaged model")
    parser.add_argument("--steps", type=int, default=STEPS, help="of gradient descent (default: %(default)s)")
    parser.add_argument("--no-validation", action="store_true", help="only fit")
    arguments = parser.parse_args(argv)
    try:
        topics = [topic for path in arguments.corpora for topic in read_corpus(path)]
        if len({topic.language for topic in topics}) > 1 or len({topic.name for topic in topics}) < FEWEST_TOPICS:
            raise InputError(f"the corpora must hold at least {FEWEST_TOPICS} topics, all in one language")
        Path(str(arguments.output)).write_bytes(fit(topics, arguments.steps).to_bytes())
    except (InputError, OSError) as error:
        say(str(error))
        return 1
    say(f"fitted on {len(topics)} topics: {arguments.output}")
    if not arguments.no_validation:
        cross_validate(topics, arguments.steps)
    return 0


def cross_validate(topics: Sequence[Topic], steps: int) -> None:
    """Prints ROUGE recall, order and lead. Every topic is summarized by a model that has not seen it."""
    shares = list(zip(topics, shares_of(topics, FOLDS), strict=True))
    tested = [[topic for topic, share in shares if share == fold] for fold in range(FOLDS)]
    taught = [[topic for topic, share in shares if share != fold] for fold in range(FOLDS)]

    def report(label: str, settings: Settings, models: Sequence[Model]) -> None:
        every = [topic for fold in tested for topic in fold]
        rows = [
            row
            for fold, model in zip(tested, models, strict=True)
            for row in summarize_topics(fold, settings, model=model)
        ]
        figures = {name: score.recall for name, score in rouge_of(every, rows).items()} | telling_of(every, rows)
        print(f"{label:32}", *(f"{name} {value:5.2f}" for name, value in figures.items()), sep="  ", flush=True)

    models = [fit(fold, steps) for fold in taught]
    for method in METHODS:
        for order in ORDERS:
            report(f"{method}, {order}", Settings(method=method, order=order), models)
    for label, inputs in ABLATIONS.items():
        report(f"without {label}", Settings(), [fit(fold, steps, inputs) for fold in taught])


if __name__ == "__main__":
    sys.exit(main())
