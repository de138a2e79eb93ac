"""Learned coverage: the sentences that together hold the most valuable words and word pairs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..fitted import Inputs, Model, Network
from ..groups import Groups, Numbers, totals
from ..relations import across, shared
from ..scoring.candidates import Grade, sureness
from ..scoring.score import Scored
from .antecedents import Antecedents, find_antecedents
from .clashes import Clashes, find_clashes
from .leads import Fault, lead_faults, lead_merit, least_merit, nearness, stand_ins
from .pairs import Pairs, find_pairs
from .search import BARRED, Offer, search
from .updates import Memory

UNIT = 4096  # the worth of a pair that every summary would hold
WORD_WEIGHT = 0.2  # a word against a pair
OVERLAP = 0.9  # the share of its worth that a rare concept loses each time it was told before
AGAIN = 0.6  # how much of that loss is spared a concept that every summary holds
CORRECTION = 0.3  # how far the judgement of whole sentences is trusted
LEAD_WEIGHT = 1.5  # the story's best lead, against a pair
TITLE_COST = 1.5
MANY_TEASERS = 2
ECHO = 0.35
ENOUGH = 50
OPEN=1
AGREE=2
EXP=1
MEXP=1
OLD_NEWS = 1  # what is left of a concept's worth when an earlier window had it
LEAST_DENSITY = 0.25  # a sentence must earn this share of what the story's best earns per word
PRICE = 0.35  # what the search expects of a word left over, likewise
WIDEST_BEAM = 16
LEAST_NEWS = 9  # words that a summary should add to its headline, stop words left out


class Valued(NamedTuple):
    """Words or pairs."""

    hash: Ints
    stories: Groups
    held: tuple[Ints, Ints]
    value: Floats


@dataclass(frozen=True)
class Coverage:
    offer: Offer
    score: Floats  # by candidate, like the rest
    merit: Floats  # as a lead, like the next three
    least_merit: Floats
    cost: Floats
    faults: Ints
    is_extra: Bools  # of no use but as a lead
    known: Inputs
    update: Network

    def openers(self, chosen: Ints, leads: Ints) -> Bools:
        """The chosen sentences that could open their summary about as well as its lead, given by story."""
        lead = leads[self.offer.stories.owner[chosen]]
        is_sound = (self.faults[chosen] <= self.faults[lead]) & ~self.offer.antecedents.follows[chosen]
        is_sound &= ~self.is_extra[lead]  # such a lead, a title for one, belongs nowhere else
        able: Bools = is_sound & (self.merit[chosen] >= np.maximum(self.least_merit[chosen], OPEN) * self.merit[lead]) | (chosen == lead)
        return able

    def choose(self, candidates: Ints, likeness: Floats, told: Bools, words: int) -> Ints:
        """For whole stories' candidates, of which `told` marks those that repeat an earlier summary."""
        stories = self.offer.stories.subset(candidates)
        old = {name: column[candidates] for name, column in self.known.items()} | {"told": likeness}
        freshness = stories.scaled(np.exp(EXP * self.update(old)[0]))
        faults = self.faults[candidates] + Fault.TOLD * told
        merit = stories.scaled(self.merit[candidates] * freshness ** MEXP * (-faults == stories.max(-faults)[stories.owner]))
        leads = (merit > 0) & (merit >= self.least_merit[candidates] * stories.max(merit * (self.cost[candidates] == 0))[stories.owner])
        worth = np.rint(UNIT * (self.score[candidates] * freshness + LEAD_WEIGHT * merit - self.cost[candidates]))
        gain = np.where(self.is_extra[candidates], -np.inf, self.offer.gain[candidates])
        return search(self.offer, candidates, gain, freshness, told, candidates[leads], worth[leads], words)


def pair_values(scored: Scored, model: Model) -> tuple[Pairs, Floats]:
    pairs, inputs = find_pairs(scored, model.lexicon(scored.reading.sentences.language))
    return pairs, np.exp(np.minimum(model.networks["pair"](inputs)[0], 0))


def expected_worth(scored: Scored, pairs: Pairs, values: Floats, word_values: Floats) -> Floats:
    """By candidate: the sum over its concepts."""
    by_words = scored.reading.sum_held(word_values)[scored.pool]
    return totals(pairs.held[0], values[pairs.held[1]], len(scored.pool)) + WORD_WEIGHT * by_words


def gain_inputs(scored: Scored, traits: Inputs, worth: Floats) -> dict[str, Numbers]:
    return {**traits, "pair density": np.log(worth / (scored.reading.length[scored.pool] + 1) + 0.001)}


def known_inputs(scored: Scored, pairs: Pairs, memory: Memory) -> dict[str, Numbers]:
    """By candidate: the shares of its words and pairs that its story's earlier windows had."""
    reading, (candidate, pair) = scored.reading, pairs.held
    words = memory.knows(reading.words.stories, reading.word_hash)
    return {
        "known words": reading.held_by.mean(words[reading.held_word])[scored.pool],
        "known pairs": Groups(candidate, len(scored.pool)).mean(memory.knows(pairs.stories, pairs.hash)[pair]),
    }


def prepare_coverage(scored: Scored, traits: Inputs, memory: Memory, model: Model, hundreds: float) -> Coverage:
    reading, stories = scored.reading, scored.stories
    pairs, values = pair_values(scored, model)
    words = Valued(reading.word_hash, reading.words.stories, scored.holdings(reading.words), scored.values.anywhere)
    kinds = [(WORD_WEIGHT, words), (1, Valued(pairs.hash, pairs.stories, pairs.held, values))]
    for _, kind in kinds:
        memory.note(kind.stories, kind.hash, kind.value)
    own, common = np.zeros(len(scored.pool)), np.zeros((len(scored.pool), stories.width))
    for weight, (hashes, by_story, (candidate, concept), value) in kinds:
        worth = np.rint(UNIT * weight * value * np.where(memory.knows(by_story, hashes), OLD_NEWS, 1))
        own += totals(candidate, worth[concept], len(own))
        # What nearly every summary holds, many hold twice, so it loses less by repetition.
        # Losses add up pair by pair, so a long summary must take them more lightly.
        common += shared(stories, candidate, concept, np.rint(worth * OVERLAP / hundreds * (1 - AGAIN * value)))

    expected = expected_worth(scored, pairs, values, scored.values.anywhere)
    correction = np.exp(CORRECTION * model.networks["gain"](gain_inputs(scored, traits, expected))[0])
    gain = np.rint(own * correction * nearness(scored) * sureness(reading)[scored.pool])
    is_stand_in = stand_ins(scored)
    best_density = stories.max(gain * ~is_stand_in / np.maximum(reading.length[scored.pool], 1))
    clashes, antecedents = find_clashes(scored), find_antecedents(scored)
    teased = reading.is_teased
    common += np.rint(ECHO * clashes.sameness**2 * across(stories, gain) * teased[stories.owner, None])
    offer = Offer(
        stories=stories,
        length=reading.length[scored.pool],
        dispatch=reading.dispatch[scored.pool],
        gain=gain - BARRED * antecedents.follows,
        loss=_losses(scored, common, clashes, antecedents),
        antecedents=antecedents,
        news=(reading.held_by.sizes - reading.sum_held(scored.headlines.holds))[scored.pool],
        wanted=LEAST_NEWS * (scored.headlines.title >= 0),
        floor=np.rint(LEAST_DENSITY / hundreds * best_density),
        enough=np.where(teased, ENOUGH * hundreds, np.inf),
        price=np.rint(PRICE * best_density),
        beam=np.minimum(3 * reading.dispatches.sizes - 1, WIDEST_BEAM),
    )
    faults = lead_faults(scored, antecedents, clashes.outdated, traits["event recall"])
    is_extra = clashes.outdated | is_stand_in | (scored.grade > Grade.TITLE)[stories.owner]
    merit = lead_merit(scored, traits["lead"]) * (1 + AGREE * traits["headline recall"]) * sureness(reading)[scored.pool]
    # The more dispatches have a teaser, the less excuse there is for a title.
    teasers = reading.stories.sum(reading.position == 0)[stories.owner]
    cost = TITLE_COST * is_stand_in * np.clip(teasers - 1, 0, MANY_TEASERS)
    return Coverage(offer, gain / UNIT, merit, least_merit(scored), cost, faults, is_extra, known_inputs(scored, pairs, memory), model.networks["update"])


def _losses(scored: Scored, common: Floats, clashes: Clashes, antecedents: Antecedents) -> Floats:
    slot = scored.stories.slot
    loss = common.copy()
    loss[clashes.one, slot[clashes.other]] = np.inf
    loss[np.arange(len(loss)), slot] = np.inf
    # A follower is barred until the candidate before it lifts the bar.
    followers = np.flatnonzero(antecedents.follows)
    loss[followers - 1, slot[followers]] -= BARRED
    return loss
