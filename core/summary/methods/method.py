"""What the five stages ask of a method."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...model import Story
from ...networks import Inputs
from ...settings import Settings
from ..classes import Clustered, class_count
from ..fitted import Model
from ..groups import Groups
from ..ordering.graph import gathered_classes
from ..scoring.candidates import best_graded
from ..scoring.reading import Reading, read
from ..scoring.score import Scored
from ..selection.selected import Selected
from ..selection.updates import Memory
from ..sentences import Flaw, Sentences

MOST_CANDIDATES = 42  # for each 100 words of summary


@dataclass(frozen=True)
class Method(ABC):
    settings: Settings
    barred = Flaw.FRAGMENT | Flaw.HALF_QUOTE  # a sentence with one of these is a last resort

    @property
    def hundreds(self) -> float:
        """Of words in a summary, and at least 1. The constants are set for one hundred."""
        return max(1, self.settings.words / 100)

    def words_read(self, stories: Sequence[Story], story_of_dispatch: Ints) -> Floats | None:
        """By story: how far to read into each of its dispatches. None reads everything."""
        return None

    def read(self, sentences: Sentences) -> tuple[Reading, Bools, Ints]:
        """What it reads, which of that it may choose, and each story's grade."""
        usable, grade = best_graded(sentences, self.settings.words, self.barred)
        wanted = np.ones(len(usable), bool)
        if (reach := self.words_read(sentences.stories, sentences.story_of_dispatch)) is not None:
            words_before = Groups(sentences.dispatch, len(sentences.dispatches)).before(sentences.length * usable)
            is_prose = (sentences.flaws & (Flaw.NOT_NEWS | Flaw.FRAGMENT) == 0) | (sentences.position < 0)
            wanted = (words_before < reach[sentences.story]) & (usable | is_prose)
        return read(sentences, wanted), usable[wanted], grade

    @abstractmethod
    def shortlist(self, scored: Scored) -> Scored:
        """Scores the sentences, and narrows the pool from every usable one to the best."""

    def class_count(self) -> int:
        """The networks see the classes, and learnt them at the default length."""
        return class_count(Settings.words)

    @abstractmethod
    def select(self, clustered: Clustered, traits: Inputs, memory: Memory, model: Model) -> Selected:
        """Fills the budget. `traits` are by candidate."""

    def nodes(self, selected: Selected) -> Ints:
        """By candidate: the chosen sentence that stands for it in the class graph, or -1."""
        return gathered_classes(selected)
