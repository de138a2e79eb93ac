"""From a story's dispatches to its summary: split, score, cluster, select, order."""

from .sentences import Sentences, split_sentences
from .stages import (
    MODEL_VERSION,
    Clustered,
    Scored,
    Selected,
    cluster_sentences,
    order_sentences,
    score_sentences,
    select_sentences,
    summarize_stories,
)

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
