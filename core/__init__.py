"""The algorithms and the data model, without Beam."""

from typing import TYPE_CHECKING, Any

from .errors import InputError, NewsbeamError, UsageError
from .model import Dispatch, Reject, Sentence, Source, Story, Summary
from .settings import Settings

if TYPE_CHECKING:
    from .one_story import summarize

__all__ = [
    "Dispatch",
    "InputError",
    "NewsbeamError",
    "Reject",
    "Sentence",
    "Settings",
    "Source",
    "Story",
    "Summary",
    "UsageError",
    "summarize",
]


def __getattr__(name: str) -> Any:
    # On first use, so that `--help` and `status` don't wait for the numerical libraries.
    if name == "summarize":
        from .one_story import summarize

        return summarize
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
