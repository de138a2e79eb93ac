"""Beam transforms over the core."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .read import ReadFromFeeds as ReadFromFeeds
    from .rows import SummaryRow as SummaryRow
    from .sentences import ClusterSentences as ClusterSentences
    from .sentences import OrderSentences as OrderSentences
    from .sentences import ScoreSentences as ScoreSentences
    from .sentences import SelectSentences as SelectSentences
    from .sentences import SplitSentences as SplitSentences
    from .stories import GroupIntoStories as GroupIntoStories
    from .summarize import SummarizeNews as SummarizeNews
    from .update_store import UpdateStore as UpdateStore

_MODULES = {
    "ReadFromFeeds": "read",
    "GroupIntoStories": "stories",
    "SplitSentences": "sentences",
    "ScoreSentences": "sentences",
    "ClusterSentences": "sentences",
    "SelectSentences": "sentences",
    "OrderSentences": "sentences",
    "SummarizeNews": "summarize",
    "SummaryRow": "rows",
    "UpdateStore": "update_store",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    # On first use, so that reading a store through this package does not import Beam.
    if name in _MODULES:
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
