"""Learned coverage: the sentences that together hold the most valuable words and word pairs."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...model import Story
from ...networks import Inputs
from ..classes import Clustered
from ..fitted import Model
from ..scoring.candidates import UNREADABLE, Grade, followers, of_main_dispatches, sound_headlines, sureness
from ..scoring.headlines import final_headlines
from ..scoring.score import Scored
from ..selection.antecedents import Antecedents
from ..selection.clashes import find_clashes
from ..selection.leads import find_leads
from ..selection.search import BARRED, UNIT, search
from ..selection.selected import Selected
from ..selection.updates import Memory, Retelling, update_inputs
from ..selection.worth import objective_of, pair_values
from ..sentences import Flaw
from .method import MOST_CANDIDATES, Method

WORDS_READ = 150  # of every dispatch, for each unit of depth
MOST_READ = 12_000  # words of a story, for each 100 words of summary
CANDIDATES = 7  # for each unit of depth
UPDATE_DEPTH = 2  # an update's openings may be old news, so it looks as deep as if it had so many more dispatches
UPDATE_POOL = 1.5  # and has so many times the candidates


class LearnedCoverage(Method):
    barred = UNREADABLE

    def words_read(self, stories: Sequence[Story], story_of_dispatch: Ints) -> Floats:
        """A small story needs only the openings, and a large one has enough. Every dispatch has its opening read."""
        share = np.maximum(MOST_READ * self.hundreds / np.bincount(story_of_dispatch), WORDS_READ)
        return np.minimum(WORDS_READ * self._depths(stories, story_of_dispatch), share)

    def shortlist(self, scored: Scored) -> Scored:
        reading, sentences, most = scored.reading, scored.reading.sentences, MOST_CANDIDATES * self.hundreds
        # A first guess at a sentence's worth for its length. The opening ones gain, since they stand alone best.
        density = reading.sum_content(scored.values.anywhere) / (reading.length + 8)
        score = density * (1 + 2 / (1 + np.maximum(reading.position, 0))) * sureness(reading)
        usable = scored.candidate >= 0
        usable &= of_main_dispatches(reading, usable, score, most)
        following = followers(reading, usable) & (scored.grade <= Grade.TITLE)[reading.stories.owner]
        score[following] = np.minimum(score, 0.9 * np.roll(score, 1))[following]
        heads = sound_headlines(reading, scored.headlines.title, self.settings.words)
        usable[heads], score[heads] = True, reading.stories.max(score)[reading.stories.owner[heads]]

        room = most * np.where([story.is_update for story in sentences.stories], UPDATE_POOL, 1)
        pool_size = np.minimum(CANDIDATES * self._depths(sentences.stories, sentences.story_of_dispatch), room)
        return scored.narrowed(score, np.flatnonzero(usable | following), pool_size + 1)  # for the headline

    def select(self, clustered: Clustered, traits: Inputs, memory: Memory, model: Model) -> Selected:
        scored, stories = clustered.scored, clustered.scored.stories
        (pairs, values), clashes = pair_values(scored, model), find_clashes(scored)
        objective = objective_of(scored, traits, pairs, values, clashes, model, self.hundreds)
        names, score, known = objective.antecedents, objective.gain / UNIT, memory.recognise(pairs, values)
        leads = find_leads(scored, traits, names, clashes.outdated)
        # An extra is of no use but as a lead.
        is_extra = clashes.outdated | leads.is_stand_in | (scored.grade > Grade.TITLE)[stories.owner] | _asides(scored)
        gain = np.where(is_extra, -np.inf, objective.gain - BARRED * names.follows)
        # Outlets keep one title over a running report, so a headline with no new word is old news too.
        is_old_title = leads.is_stand_in & (known["words"] == 1)

        def choose(candidates: Ints, retelling: Retelling) -> Ints:
            oldness = update_inputs(known, candidates, retelling)
            freshness = stories.subset(candidates).scaled(np.exp(model.networks["update"](oldness)[0]))
            can_lead, bonus = leads.among(candidates, freshness, retelling.is_told | is_old_title[candidates])
            as_lead = np.where(can_lead, np.rint(UNIT * (score[candidates] * freshness + bonus)), -np.inf)
            weight = freshness * ~retelling.is_told
            return search(objective, candidates, as_lead, gain[candidates], weight, self.settings.words)

        picks = memory.in_rounds(choose)
        chosen, order = np.sort(picks), np.argsort(picks)
        can_open = leads.openers(chosen, chosen[stories.subset(chosen).best(-order)], is_extra)
        antecedents = Antecedents(names.needs[chosen], names.gives[chosen], names.follows[chosen])
        headline = final_headlines(scored.reading, scored.headlines, scored.pool[chosen], clashes.stale)
        return Selected(clustered, traits, chosen, headline, score[chosen], can_open, antecedents)

    def _depths(self, stories: Sequence[Story], story_of_dispatch: Ints) -> Floats:
        """By story: the dispatches that are read, for each 100 words of summary."""
        is_update = np.array([story.is_update for story in stories])
        depth: Floats = (np.bincount(story_of_dispatch) + UPDATE_DEPTH * is_update) * float(self.hundreds)
        return depth


def _asides(scored: Scored) -> Bools:
    """By candidate, among several dispatches: a writer's own "we" or "you", or a later sentence that tells nothing.

    That one has no name, no figure and no word of the other dispatches, and is not worded like news.
    """
    reading, pool = scored.reading, scored.pool
    is_number = reading.sentences.words.is_number[reading.word_form]
    is_tied = reading.sum_content((reading.mentions > 1) | (reading.capitalised > 0) | is_number) > 0
    is_idle = (reading.mean_used(scored.habits["newsy"]) <= 0) & (reading.position > 0) & ~is_tied
    is_chatty = (reading.flaws & Flaw.QUOTE > 0)[pool] & reading.is_teased[scored.stories.owner] & ~scored.has_quotation
    aside: Bools = (is_idle[pool] | is_chatty) & (reading.dispatches.sizes > 2)[scored.stories.owner]
    return aside


METHOD = LearnedCoverage
