"""`newsbeam evaluate`."""

from collections.abc import Mapping, Sequence
from math import nan
from pathlib import Path
from typing import Any

import click

from ...core.errors import InputError, UsageError
from ...core.evaluation.corpus import CorpusTopic, summarize_topics
from ...core.evaluation.report import rouge_of, search_weights, telling_of
from ...core.evaluation.rouge import MEASURES
from ...core.settings import Settings
from ..corpora import read_corpus
from ..terminal import printable, say
from .options import given_settings, settings_options


@click.command(epilog="A CORPUS is JSON Lines: a topic a line, with its references.")
@click.argument("paths", nargs=-1, required=True, metavar="CORPUS...")
@click.option("--search-weights", "searching", is_flag=True, help="rank the weights of --method features")
@click.option(
    "--updates",
    is_flag=True,
    help="the corpora are the same topics at later dates: score each alone, and as an update of those before",
)
@settings_options(["words", "method", "weights", "order"])
def command(paths: Sequence[str], searching: bool, updates: bool, **options: Any) -> int:
    """Score summaries against a corpus's references. ROUGE-1, ROUGE-2 and ROUGE-W are in percent."""
    if searching and updates:
        raise UsageError("give --search-weights or --updates, not both")
    given = given_settings(options)
    settings = Settings(**given)
    if searching and (given.get("method", "features") != "features" or "weights" in given):
        raise UsageError("--search-weights tries every --weights of --method features, so it takes neither")
    corpora = []
    for path in paths:
        try:
            topics = [topic._replace(words=given.get("words", topic.words)) for topic in read_corpus(path)]
            corpora.append((printable(Path(path).name), topics))
        except (InputError, OSError) as error:
            say(f"newsbeam: {error}")
    if not corpora:
        return 1

    if searching:
        ranked = search_weights([topic for _, topics in corpora for topic in topics], settings)
        _print_table("T:P:S:L", [(weights, _columns(scores)) for weights, scores in ranked.items()])
    else:
        _print_table("corpus", _score_corpora(corpora, settings, updates))
    return 0 if len(corpora) == len(paths) else 3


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
