"""What a set of candidates is worth: the value of the words and word pairs that they hold between them."""

import numpy as np

from ...arrays import Bools, Floats
from ...networks import Inputs
from ..fitted import Model
from ..groups import Numbers, totals
from ..relations import across, shared
from ..scoring.candidates import is_next, sureness
from ..scoring.score import Scored
from .antecedents import find_antecedents
from .clashes import Clashes
from .leads import stand_ins
from .pairs import WordPairs, find_pairs
from .search import BARRED, UNIT, Objective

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


def pair_values(scored: Scored, model: Model) -> tuple[WordPairs, Floats]:
    pairs, inputs = find_pairs(scored, model.lexicon(scored.reading.sentences.language))
    return pairs, np.exp(np.minimum(model.networks["pair"](inputs)[0], 0))


def expected_worth(scored: Scored, pairs: WordPairs, values: Floats, word_values: Floats) -> Floats:
    """By candidate: the sum over its concepts."""
    by_words = scored.reading.sum_content(word_values)[scored.pool]
    return totals(pairs.candidate, values[pairs.pair], len(scored.pool)) + WORD_WEIGHT * by_words


def gain_inputs(scored: Scored, traits: Inputs, worth: Floats) -> dict[str, Numbers]:
    return {**traits, "pair density": np.log(worth / (scored.reading.length[scored.pool] + 1) + 0.001)}


def objective_of(
    scored: Scored, traits: Inputs, pairs: WordPairs, values: Floats, clashes: Clashes, model: Model, hundreds: float
) -> Objective:
    """`values` are by pair, and `hundreds` is `Method.hundreds`."""
    reading, pool, stories = scored.reading, scored.pool, scored.stories
    own, overlap = _concept_worth(scored, pairs, values, hundreds)
    expected = expected_worth(scored, pairs, values, scored.values.anywhere)
    correction = np.exp(CORRECTION * model.networks["gain"](gain_inputs(scored, traits, expected))[0])
    gain = np.rint(own * correction * _nearness(scored) * sureness(reading)[pool])

    antecedents = find_antecedents(scored)
    echo = np.rint(ECHO * clashes.sameness**2 * across(stories, gain * reading.is_teased[stories.owner]))
    best_density = stories.max(gain * ~stand_ins(scored) / np.maximum(reading.length[pool], 1))
    return Objective(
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


def _losses(scored: Scored, overlap: Floats, clashes: Clashes, follows: Bools) -> Floats:
    slot, loss = scored.stories.slot, np.where(clashes.clash, np.inf, overlap)
    loss[np.arange(len(loss)), slot] = np.inf
    # A follower is barred until the candidate before it lifts the bar.
    followers = np.flatnonzero(follows & is_next(scored.reading, scored.pool))
    loss[followers - 1, slot[followers]] -= BARRED
    return loss
