"""From a story's dispatches to its summary: split, score, cluster, select, order. Each stage works on a whole batch."""

from collections.abc import Sequence

from ..model import PastSummary, Story, Summary
from ..settings import Settings
from .classes import Clustered, cluster_sentences
from .fitted import Model, packaged_version
from .ordering.order import order_sentences
from .scoring.score import Scored, score_sentences
from .selection.select import Selected, select_sentences
from .sentences import Sentences, split_sentences

MODEL_VERSION = f"coverage-{packaged_version()}"

__all__ = [
    "MODEL_VERSION",
    "Clustered",
    "Scored",
    "Selected",
    "Sentences",
    "cluster_sentences",
    "order_sentences",
    "score_sentences",
    "select_sentences",
    "split_sentences",
    "summarize_stories",
]


def summarize_stories(
    stories: Sequence[Story], settings: Settings, carry: Sequence[PastSummary] = (), model: Model | None = None
) -> tuple[list[PastSummary], list[Summary]]:
    """The five stages in a row, for stories of one language."""
    if not stories:
        return [], []
    clustered = cluster_sentences(score_sentences(split_sentences(stories, settings), settings, model), settings)
    told, selected = select_sentences(carry, clustered, settings, model)
    return told, order_sentences(selected, settings, model)
