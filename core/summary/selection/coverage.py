"""Learned coverage: the sentences that together hold the most valuable words and word pairs."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...networks import Inputs, Network
from ..fitted import Model
from ..groups import Numbers, totals
from ..relations import across, shared
from ..scoring.candidates import Grade, sureness
from ..scoring.score import Scored
from .antecedents import find_antecedents
from .clashes import Clashes, find_clashes
from .leads import Leads, find_leads, stand_ins
from .pairs import WordPairs, find_pairs
from .search import BARRED, UNIT, Objective, search
from .updates import Memory, Retelling, update_inputs

WORD_WEIGHT = 0.2  # a word against a pair
OVERLAP = 0.9  # the share of its worth that a rare concept loses each time it was told before
AGAIN = 0.6  # how much of that loss is spared a concept that every summary holds
ECHO = 0.25  # the share of its worth that a teaser loses to one that it all but repeats, in whatever words
CORRECTION = 0.3  # how far the judgement of whole sentences is trusted
DEPTH_COST = 0.2
LEAST_NEWS = 9  # words that a summary should add to its headline, stop words left out
LEAST_DENSITY = 0.22  # a sentence must earn this share of what the story's best earns per word
ENOUGH = 45  # words, of each 100 allowed: teasers seldom have more to tell
PRICE = 0.35  # what the search expects of a word left over, as a share of what the story's best earns
WIDEST_BEAM = 16


@dataclass(frozen=True)
class Coverage:
    objective: Objective
    leads: Leads
    score: Floats  # by candidate, like the next two
    is_extra: Bools  # of no use but as a lead
    known: Inputs
    stale: Bools  # by dispatch
    update: Network

    def choose(self, candidates: Ints, retelling: Retelling, words: int) -> Ints:
        """For whole stories' candidates. Each story's lead is the first of its own."""
        oldness = update_inputs(self.known, candidates, retelling)
        freshness = self.objective.stories.subset(candidates).scaled(np.exp(self.update(oldness)[0]))
        # Outlets keep one title over a running report, so a headline with no new word is old news too.
        is_old_title = self.leads.is_stand_in[candidates] & (self.known["words"][candidates] == 1)
        can_lead, bonus = self.leads.among(candidates, freshness, retelling.is_told | is_old_title)
        lead_worth = np.rint(UNIT * (self.score[candidates] * freshness + bonus))
        gain = self.objective.gain[candidates] - BARRED * self.objective.antecedents.follows[candidates]
        gain[self.is_extra[candidates]] = -np.inf
        weight = freshness * ~retelling.is_told
        return search(self.objective, candidates, gain, weight, candidates[can_lead], lead_worth[can_lead], words)


def pair_values(scored: Scored, model: Model) -> tuple[WordPairs, Floats]:
    pairs, inputs = find_pairs(scored, model.lexicon(scored.reading.sentences.language))
    return pairs, np.exp(np.minimum(model.networks["pair"](inputs)[0], 0))


def expected_worth(scored: Scored, pairs: WordPairs, values: Floats, word_values: Floats) -> Floats:
    """By candidate: the sum over its concepts."""
    by_words = scored.reading.sum_content(word_values)[scored.pool]
    return totals(pairs.candidate, values[pairs.pair], len(scored.pool)) + WORD_WEIGHT * by_words


def gain_inputs(scored: Scored, traits: Inputs, worth: Floats) -> dict[str, Numbers]:
    return {**traits, "pair density": np.log(worth / (scored.reading.length[scored.pool] + 1) + 0.001)}


def prepare_coverage(scored: Scored, traits: Inputs, memory: Memory, model: Model, hundreds: float) -> Coverage:
    reading, pool, stories = scored.reading, scored.pool, scored.stories
    pairs, values = pair_values(scored, model)
    own, overlap = _concept_worth(scored, pairs, values, hundreds)
    expected = expected_worth(scored, pairs, values, scored.values.anywhere)
    correction = np.exp(CORRECTION * model.networks["gain"](gain_inputs(scored, traits, expected))[0])
    gain = np.rint(own * correction * _nearness(scored) * sureness(reading)[pool])

    clashes, antecedents, is_stand_in = find_clashes(scored), find_antecedents(scored), stand_ins(scored)
    echo = np.rint(ECHO * clashes.sameness**2 * across(stories, gain * reading.is_teased[stories.owner]))
    best_density = stories.max(gain * ~is_stand_in / np.maximum(reading.length[pool], 1))
    objective = Objective(
        stories=stories,
        length=reading.length[pool],
        dispatch=reading.dispatch[pool],
        gain=gain,
        loss=_losses(scored, overlap + echo, clashes, antecedents.follows),
        antecedents=antecedents,
        news=(reading.content.sizes - reading.sum_content(scored.headlines.holds))[pool],
        wanted=LEAST_NEWS * (scored.headlines.title >= 0),
        floor=np.rint(LEAST_DENSITY / hundreds * best_density),
        enough=np.where(reading.is_teased, ENOUGH * hundreds, np.inf),
        price=np.rint(PRICE * best_density),
        beam=np.minimum(3 * reading.dispatches.sizes - 1, WIDEST_BEAM),
    )
    is_extra = clashes.outdated | is_stand_in | (scored.grade > Grade.TITLE)[stories.owner] | _asides(scored)
    leads = find_leads(scored, traits, antecedents, clashes.outdated)
    known = memory.recognise(pairs, values)
    return Coverage(objective, leads, gain / UNIT, is_extra, known, clashes.stale, model.networks["update"])


def _concept_worth(scored: Scored, pairs: WordPairs, pair_value: Floats, hundreds: float) -> tuple[Floats, Floats]:
    """The worth of each candidate's words and pairs, and as a relation what is lost of it beside another."""
    stories = scored.stories
    own, overlap = np.zeros(len(scored.pool)), np.zeros((len(scored.pool), stories.width))
    words = scored.concepts_of(scored.reading.words)
    for weight, (candidate, concept), value in (
        (WORD_WEIGHT, words, scored.values.anywhere),
        (1, (pairs.candidate, pairs.pair), pair_value),
    ):
        worth = np.rint(UNIT * weight * value)
        own += totals(candidate, worth[concept], len(own))
        # What nearly every summary holds, many hold twice, so it loses less by repetition.
        # Losses add up pair by pair, so a long summary must take them more lightly.
        overlap += shared(stories, candidate, concept, np.rint(worth * OVERLAP / hundreds * (1 - AGAIN * value)))
    return own, overlap


def _nearness(scored: Scored) -> Floats:
    """The deeper a sentence lies in a lone dispatch, the more it takes for granted."""
    depth = np.maximum(scored.reading.position, 0) * ~scored.reading.has_rivals
    nearness: Floats = (1.0 + depth[scored.pool]) ** -DEPTH_COST
    return nearness


def _asides(scored: Scored) -> Bools:
    """Later sentences with no name, no figure and no word of the several other dispatches, not worded like news."""
    reading = scored.reading
    is_number = reading.sentences.words.is_number[reading.word_form]
    is_tied = reading.sum_content((reading.mentions > 1) | (reading.capitalised > 0) | is_number) > 0
    is_idle = (reading.mean_used(scored.habits["newsy"]) <= 0) & (reading.position > 0)
    aside: Bools = (~is_tied & is_idle & (reading.dispatches.sizes > 2)[reading.stories.owner])[scored.pool]
    return aside


def _losses(scored: Scored, overlap: Floats, clashes: Clashes, follows: Bools) -> Floats:
    slot = scored.stories.slot
    loss = overlap.copy()
    loss[clashes.one, slot[clashes.other]] = np.inf
    loss[np.arange(len(loss)), slot] = np.inf
    # A follower is barred until the candidate before it lifts the bar.
    followers = np.flatnonzero(follows)
    loss[followers - 1, slot[followers]] -= BARRED
    return loss
