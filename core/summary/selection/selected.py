"""What the selection stage gives."""

from dataclasses import dataclass
from functools import cached_property

from ...arrays import Bools, Floats, Ints
from ...networks import Inputs
from ..classes import Clustered
from ..groups import Groups
from .antecedents import Antecedents


@dataclass(frozen=True)
class Selected:
    clustered: Clustered
    traits: Inputs  # by candidate
    chosen: Ints  # candidates, in the pool's order
    headline: Ints  # by story: a sentence of the reading, or -1
    score: Floats  # by chosen sentence, like the rest
    can_open: Bools
    antecedents: Antecedents

    @cached_property
    def stories(self) -> Groups:
        """The chosen sentences by story."""
        return self.clustered.scored.stories.subset(self.chosen)
