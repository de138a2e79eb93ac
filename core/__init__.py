"""The algorithms and the data model, without Beam."""

from .model import Dispatch, Sentence, Source, Story, Summary
from .settings import Settings

__all__ = ["Dispatch", "Sentence", "Settings", "Source", "Story", "Summary"]
