"""Learned coverage: the sentences that together hold the most valuable words and word pairs."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..classes import Clustered
from ..fitted import Inputs, Model
from ..groups import Numbers, totals
from ..relations import diagonal, shared
from ..scoring.candidates import Grade
from ..scoring.score import Scored
from ..sentences import Flaw
from .antecedents import find_antecedents
from .clashes import find_clashes
from .pairs import Pairs, find_pairs
from .search import BARRED, Offer, search
from .updates import Memory

UNIT = 4096  # the worth of a pair that every summary would hold
WORD_WEIGHT = 0.15  # a word against a pair
OVERLAP = 1.0  # the share of its worth that a concept loses with each repetition
LEAD_WEIGHT = 4.0  # a lead like the one a person would write, against a pair
OLD_NEWS = 0.5  # what is left of a concept's worth when an earlier window had it
LEAST_DENSITY = 0.25  # a sentence must earn this share of what the story's best earns per word
WIDEST_BEAM = 24
CORRECTION = 1.0


@dataclass(frozen=True)
class Coverage:
    scored: Scored
    offer: Offer
    score: Floats  # by candidate, like the next two
    lead_worth: Floats
    outdated: Bools

    def choose(self, candidates: Ints, told: Bools, words: int) -> Ints:
        """For whole stories' candidates, of which `told` marks those that repeat an earlier summary."""
        offer, names = self.offer, self.offer.antecedents
        stories = offer.stories.subset(candidates)
        is_sequel = self.scored.reading.flaws[self.scored.pool[candidates]] & (Flaw.SEQUEL | Flaw.QUOTE) > 0
        faults = (
            16 * names.follows[candidates]
            + 8 * told
            + 4 * (names.needs[candidates] > 0)
            + 2 * self.outdated[candidates]
            + is_sequel
        )
        leads = candidates[-faults == stories.max(-faults)[stories.owner]]
        gain = np.where(told | self.outdated[candidates], -4 * BARRED, offer.gain[candidates])
        return search(offer, candidates, gain, leads, self.lead_worth[leads], words)


def pair_values(scored: Scored, model: Model) -> tuple[Pairs, Floats]:
    pairs, inputs = find_pairs(scored, model.lexicon)
    return pairs, np.exp(np.minimum(model.networks["pair"](inputs)[0], 0))


def expected_worth(scored: Scored, pairs: Pairs, values: Floats, word_values: Floats) -> Floats:
    """By candidate: the sum over its concepts."""
    by_words = scored.reading.sum_held(word_values)[scored.pool]
    return totals(pairs.held[0], values[pairs.held[1]], len(scored.pool)) + WORD_WEIGHT * by_words


def gain_inputs(scored: Scored, traits: Inputs, worth: Floats) -> dict[str, Numbers]:
    return {**traits, "pair density": np.log(worth / (scored.reading.length[scored.pool] + 1) + 0.001)}


def prepare_coverage(
    clustered: Clustered, traits: Inputs, lead: Floats, memory: Memory, model: Model, words: int
) -> Coverage:
    scored = clustered.scored
    reading, stories = scored.reading, scored.stories
    length, story = reading.length[scored.pool], stories.owner
    pairs, values = pair_values(scored, model)
    worth = expected_worth(scored, pairs, values, scored.values.anywhere)
    correction = np.exp(CORRECTION * model.networks["gain"](gain_inputs(scored, traits, worth))[0])

    old_words, old_pairs = memory.recall(scored, pairs, values)
    word_worth = np.rint(UNIT * WORD_WEIGHT * scored.values.anywhere * np.where(old_words, OLD_NEWS, 1))
    pair_worth = np.rint(UNIT * values * np.where(old_pairs, OLD_NEWS, 1))
    common = shared(stories, *scored.held, word_worth) + shared(stories, *pairs.held, pair_worth)
    new_worth = diagonal(stories, common).astype(float)
    gain = new_worth * correction
    density = gain / np.maximum(length, 1)

    loss = np.rint(OVERLAP * common.astype(float))
    clashes, antecedents = find_clashes(scored), find_antecedents(scored)
    loss[clashes.one, stories.slot[clashes.other]] = 4 * BARRED
    loss[np.arange(len(loss)), stories.slot] = 4 * BARRED
    # A follower is barred until the candidate before it lifts the bar.
    followers = np.flatnonzero(antecedents.follows)
    loss[followers - 1, stories.slot[followers]] -= BARRED
    padding = _is_padding(scored, density)
    offer = Offer(
        stories=stories,
        length=length,
        gain=np.rint(gain) - BARRED * (antecedents.follows + 4 * padding),
        loss=loss,
        antecedents=antecedents,
        price=np.rint(PRICE * stories.max(density)),
        beam=np.minimum(3 * reading.dispatches.sizes - 1, WIDEST_BEAM),
    )
    lead_worth = np.rint(gain + LEAD_WEIGHT * lead * new_worth / np.maximum(worth, 1e-6))
    return Coverage(scored, offer, gain / UNIT, lead_worth, clashes.outdated)


PRICE = 0.4


def _is_padding(scored: Scored, density: Floats) -> Bools:
    padding: Bools = (scored.stories.scaled(density) < LEAST_DENSITY) | (scored.grade != Grade.SOUND)[
        scored.stories.owner
    ]
    return padding
