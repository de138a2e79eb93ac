"""The selection stage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ...model import Told
from ...settings import Settings
from ..classes import Clustered
from ..fitted import Inputs, Model, packaged_model
from ..groups import Groups
from ..traits import sentence_inputs
from .antecedents import Antecedents, no_antecedents
from .coverage import Coverage, prepare_coverage
from .ranking import Ranking, by_centrality, by_features
from .updates import Memory

_RANKINGS = {"features": by_features, "cbseas": by_centrality}


@dataclass(frozen=True)
class Selected:
    clustered: Clustered
    chosen: Ints  # candidates, in the pool's order
    stories: Groups  # of the chosen
    score: Floats  # by chosen sentence, like the rest
    lead: Ints  # by story: the chosen sentence that would open it best
    traits: Inputs
    antecedents: Antecedents


def select_sentences(
    carry: Sequence[Told], clustered: Clustered, settings: Settings, model: Model | None = None
) -> tuple[list[Told], Selected]:
    """`carry` is what these stories told in windows outside the batch. Gives what each tells now."""
    model, scored = model or packaged_model(), clustered.scored
    memory, traits = Memory(carry, scored, settings), sentence_inputs(clustered)
    traits["lead"] = lead = np.exp(model.networks["lead"](traits)[0])
    method: Coverage | Ranking
    if settings.method == "coverage":
        method = prepare_coverage(clustered, traits, lead, memory, model, settings.words)
    else:
        method = _RANKINGS[settings.method](clustered)

    rounds = []
    for candidates in memory.rounds():
        rounds.append(method.choose(candidates, memory.retells(candidates), settings.words))
        memory.tell(rounds[-1])
    picks = np.concatenate(rounds)
    order = np.argsort(picks)
    chosen, stories = picks[order], scored.stories.subset(picks[order])
    if isinstance(method, Coverage):
        names = method.offer.antecedents
        antecedents = Antecedents(names.needs[chosen], names.gives[chosen], names.follows[chosen])
        leads = stories.best(-order)  # each story's first pick
    else:
        antecedents, leads = no_antecedents(len(chosen)), stories.best(lead[chosen])
    own_traits = {name: column[chosen] for name, column in traits.items()}
    return memory.notes(), Selected(clustered, chosen, stories, method.score[chosen], leads, own_traits, antecedents)
