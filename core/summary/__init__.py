"""From a story's dispatches to its summary: split, score, cluster, select, order. Each stage works on a whole batch."""

from collections.abc import Sequence

import numpy as np

from ..model import PastSummary, Story, Summary
from ..settings import Settings
from .classes import Clustered, cluster
from .fitted import Model, packaged_model, packaged_version
from .methods import method_of
from .ordering.graph import class_graph
from .ordering.order import order
from .scoring.score import Scored, weigh
from .selection.selected import Selected
from .selection.updates import Memory
from .sentences import Sentences, split
from .traits import sentence_inputs

MODEL_VERSION = f"coverage-{packaged_version()}"

__all__ = ["Clustered", "Scored", "Selected", "Sentences"]


def split_sentences(stories: Sequence[Story], settings: Settings | None = None) -> Sentences:
    """The stories must share one language. Given the settings, it leaves out what their method will not read."""
    return split(stories, method_of(settings).words_read if settings else lambda *_: None)


def score_sentences(sentences: Sentences, settings: Settings, model: Model | None = None) -> Scored:
    method = method_of(settings)
    return method.shortlist(weigh(*method.read(sentences), model or packaged_model()))


def cluster_sentences(scored: Scored, settings: Settings) -> Clustered:
    return cluster(scored, method_of(settings).class_count())


def select_sentences(
    carry: Sequence[PastSummary], clustered: Clustered, settings: Settings, model: Model | None = None
) -> tuple[list[PastSummary], Selected]:
    """`carry` is what these stories told in windows outside the batch. Gives what each tells now."""
    model, memory, traits = (
        model or packaged_model(),
        Memory(carry, clustered.scored, settings),
        sentence_inputs(clustered),
    )
    traits["lead"] = np.exp(model.networks["lead"](traits)[0])
    selected = method_of(settings).select(clustered, traits, memory, model)
    return memory.carry(), selected


def order_sentences(selected: Selected, settings: Settings, model: Model | None = None) -> list[Summary]:
    return order(
        selected, class_graph(selected, method_of(settings).nodes(selected)), settings, model or packaged_model()
    )


def summarize_stories(
    stories: Sequence[Story], settings: Settings, carry: Sequence[PastSummary] = (), model: Model | None = None
) -> tuple[list[PastSummary], list[Summary]]:
    """The five stages in a row, for stories of one language."""
    if not stories:
        return [], []
    clustered = cluster_sentences(score_sentences(split_sentences(stories, settings), settings, model), settings)
    told, selected = select_sentences(carry, clustered, settings, model)
    return told, order_sentences(selected, settings, model)
