"""A corpus's figures, in percent."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import gcd
from statistics import fmean

from ..model import Summary
from ..settings import Settings
from .corpus import CorpusTopic, summarize_topics
from .rouge import MEASURES, Score, mean_score, rouge
from .telling import lead_match, ordered_pairs


def rouge_of(topics: Sequence[CorpusTopic], summaries: Sequence[Summary]) -> dict[str, Score]:
    scores = [
        rouge(row.summary, topic.references, topic.language) for topic, row in zip(topics, summaries, strict=True)
    ]
    return {name: Score(*(100 * part for part in mean_score([one[name] for one in scores]))) for name in MEASURES}


def telling_of(topics: Sequence[CorpusTopic], summaries: Sequence[Summary]) -> dict[str, float]:
    """`order`: pairs of sentences in the references' order (chance is 50). `lead`: overlap of first sentences.

    Where the topics list their good headlines, also `headline`: the summaries that have one.
    """
    in_order, leads, headed = [], [], []
    for topic, row in zip(topics, summaries, strict=True):
        texts = [sentence.text for sentence in row.sentences]
        in_order += [earlier < later for earlier, later in ordered_pairs(texts, topic.references, topic.language)]
        leads.append(lead_match(texts[0], topic.references, topic.language))
        if topic.headlines:
            headed.append(
                any(row.headline in one.title for one in topic.dispatches if one.dispatch_id in topic.headlines)
            )
    figures = {"order": 100 * fmean(in_order) if in_order else float("nan"), "lead": 100 * fmean(leads)}
    return figures | ({"headline": 100 * fmean(headed)} if headed else {})


def search_weights(topics: Sequence[CorpusTopic], settings: Settings) -> dict[str, dict[str, Score]]:
    """The first paper's search, with each weight 0, 1 or 2, ranked by ROUGE-2 F. 2:2:0:0 is left out as 1:1:0:0."""
    trials = [":".join(map(str, weights)) for weights in product(range(3), repeat=4) if gcd(*weights) == 1]
    found = {
        weights: rouge_of(topics, summarize_topics(topics, replace(settings, method="features", weights=weights)))
        for weights in trials
    }
    return dict(sorted(found.items(), key=lambda trial: -trial[1]["ROUGE-2"].f))
