"""Score summaries against a corpus's reference summaries, with ROUGE-1, ROUGE-2 and ROUGE-W, in percent."""

import argparse
from collections.abc import Mapping, Sequence
from math import nan
from pathlib import Path

from ...core.errors import InputError, UsageError
from ...core.evaluation.corpus import CorpusTopic, summarize_topics
from ...core.evaluation.report import rouge_of, search_weights, telling_of
from ...core.evaluation.rouge import MEASURES
from ...core.settings import Settings
from ..corpora import read_corpus
from ..options import add_settings, given_settings
from ..terminal import printable, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="JSON Lines: a topic a line, with its references")
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--search-weights", action="store_true", help="rank the weights of --method features")
    task.add_argument(
        "--updates",
        action="store_true",
        help="the corpora are the same topics at later dates: score each alone, and as an update of those before",
    )
    add_settings(parser, ["words", "method", "weights", "order"])


def main(arguments: argparse.Namespace) -> int:
    given = given_settings(arguments)
    settings = Settings(**given)
    if arguments.search_weights and (given.get("method", "features") != "features" or "weights" in given):
        raise UsageError("--search-weights tries every --weights of --method features, so it takes neither")
    corpora = []
    for path in arguments.corpora:
        try:
            topics = [topic._replace(words=given.get("words", topic.words)) for topic in read_corpus(path)]
            corpora.append((printable(Path(path).name), topics))
        except (InputError, OSError) as error:
            say(f"newsbeam: {error}")
    if not corpora:
        return 1

    if arguments.search_weights:
        ranked = search_weights([topic for _, topics in corpora for topic in topics], settings)
        _print_table("T:P:S:L", [(weights, _columns(scores)) for weights, scores in ranked.items()])
    else:
        _print_table("corpus", _score_corpora(corpora, settings, arguments.updates))
    return 0 if len(corpora) == len(arguments.corpora) else 3


def _score_corpora(
    corpora: Sequence[tuple[str, list[CorpusTopic]]], settings: Settings, updates: bool
) -> list[tuple[str, dict[str, float]]]:
    rows, earlier = [], list[CorpusTopic]()
    for name, topics in corpora:
        trials: dict[str, Sequence[CorpusTopic]] = {name: ()}
        if updates and earlier:
            if {topic.name for topic in topics}.isdisjoint(topic.name for topic in earlier):
                raise UsageError(f"--updates: {name} has no topic in common with the corpora before it")
            trials[f"{name} as an update"] = earlier
        for label, before in trials.items():
            summaries = summarize_topics(topics, settings, before)
            rows.append((label, _columns(rouge_of(topics, summaries)) | telling_of(topics, summaries)))
        earlier += topics
    return rows


def _columns(scores: Mapping[str, Sequence[float]]) -> dict[str, float]:
    return {f"{name} {part}": value for name in MEASURES for part, value in zip("RPF", scores[name], strict=True)}


def _print_table(subject: str, rows: Sequence[tuple[str, Mapping[str, float]]]) -> None:
    width = max(len(subject), *(len(label) for label, _ in rows))
    names = list(dict.fromkeys(name for _, figures in rows for name in figures))
    print(subject.ljust(width), *(f"{name:>6}" for name in names), sep="  ")
    for label, figures in rows:
        print(label.ljust(width), *(f"{figures.get(name, nan):{max(len(name), 6)}.2f}" for name in names), sep="  ")
