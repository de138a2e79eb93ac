"""The selection stage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...model import PastSummary
from ...networks import Inputs
from ...settings import Settings
from ..classes import Clustered
from ..depth import hundreds
from ..fitted import Model, packaged_model
from ..groups import Groups
from ..traits import sentence_inputs
from .antecedents import Antecedents, no_antecedents
from .coverage import Coverage, prepare_coverage
from .heading import final_headlines
from .leads import lead_merit
from .ranking import Ranking, by_centrality, by_features
from .updates import Memory

_RANKINGS = {"features": by_features, "cbseas": by_centrality}


@dataclass(frozen=True)
class Selected:
    clustered: Clustered
    chosen: Ints  # candidates, in the pool's order
    stories: Groups  # of the chosen
    headline: Ints  # by story: a sentence of the reading, or -1
    score: Floats  # by chosen sentence, like the rest
    can_open: Bools
    traits: Inputs
    antecedents: Antecedents


def select_sentences(
    carry: Sequence[PastSummary], clustered: Clustered, settings: Settings, model: Model | None = None
) -> tuple[list[PastSummary], Selected]:
    """`carry` is what these stories told in windows outside the batch. Gives what each tells now."""
    model, scored = model or packaged_model(), clustered.scored
    memory, traits = Memory(carry, scored, settings), sentence_inputs(clustered)
    traits["lead"] = np.exp(model.networks["lead"](traits)[0])
    method: Coverage | Ranking
    if settings.method == "coverage":
        method = prepare_coverage(scored, traits, memory, model, hundreds(settings))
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
        headline, names = final_headlines(scored, chosen, method.stale), method.objective.antecedents
        antecedents = Antecedents(names.needs[chosen], names.gives[chosen], names.follows[chosen])
        can_open = method.leads.openers(chosen, chosen[stories.best(-order)], method.is_extra)
    else:
        headline, antecedents = scored.headlines.title, no_antecedents(len(chosen))
        can_open = stories.scaled(lead_merit(scored, traits)[chosen]) == 1
    own_traits = {name: column[chosen] for name, column in traits.items()}
    return memory.carry(), Selected(
        clustered, chosen, stories, headline, method.score[chosen], can_open, own_traits, antecedents
    )
