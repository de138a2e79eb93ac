"""The sentences that a method reads, and their words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from ...arrays import Bools, Floats, Ints, ranges
from ..groups import Groups, Numbers, number, ratio, totals
from ..sentences import Sentences
from .concepts import Concepts, find_concepts

TEASER_WORDS = 120


@dataclass(frozen=True)
class Reading:
    """Some of a batch's sentences, numbered afresh, with at least one of every story."""

    sentences: Sentences
    index: Ints  # by sentence, like the next five: its number in `sentences`
    stories: Groups
    dispatch: Ints
    position: Ints  # among those read, so that a caption does not push the lead down; -1 for a title
    length: Ints
    flaws: Ints
    form: Ints  # by token
    words: Concepts  # every token is an occurrence
    content_token: Ints  # the tokens that are not stop words, each stem once per sentence

    def __len__(self) -> int:
        return len(self.index)

    @cached_property
    def dispatches(self) -> Groups:
        """Dispatches by story."""
        return Groups(self.sentences.story_of_dispatch, self.stories.count)

    @cached_property
    def has_rivals(self) -> Bools:
        """By sentence: its story has another dispatch."""
        return (self.dispatches.sizes > 1)[self.stories.owner]

    @cached_property
    def dispatch_length(self) -> Floats:
        """By story: the mean of the words read in a dispatch."""
        return ratio(self.stories.sum(self.length), self.dispatches.sizes)

    @cached_property
    def is_teased(self) -> Bools:
        """By story: it is told by several teasers, rather than by articles or by one dispatch."""
        return (self.dispatch_length < TEASER_WORDS) & (self.dispatches.sizes > 1)

    @cached_property
    def recency(self) -> Floats:
        """By dispatch: its place in its story by date, between 0 and 1. Those of one date share their mean place."""
        stories = self.dispatches
        moment = np.cumsum((np.diff(self.hours, prepend=0) != 0) | (stories.slot == 0)) - 1
        place = np.bincount(moment, stories.slot + 0.5) / np.bincount(moment)
        return ratio(place[moment], stories.sizes[stories.owner])

    @cached_property
    def of_outlet(self) -> Ints:
        """By dispatch: how many of its story's its outlet wrote. One that writes many gives most to side angles."""
        sources = pa.array([dispatch.source for dispatch in self.sentences.dispatches], pa.string())
        outlet = number(self.dispatches.owner, sources.dictionary_encode().indices.to_numpy())[0]
        return np.bincount(outlet)[outlet]

    @cached_property
    def hours(self) -> Floats:
        """By dispatch: when it was published."""
        return np.array([dispatch.published.timestamp() / 3600 for dispatch in self.sentences.dispatches])

    @cached_property
    def age(self) -> Floats:
        """By dispatch: the hours from it to its story's latest."""
        return self.dispatches.max(self.hours)[self.dispatches.owner] - self.hours

    @cached_property
    def content_word(self) -> Ints:
        return self.words.concept[self.content_token]

    @cached_property
    def content(self) -> Groups:
        """The content tokens by sentence."""
        return Groups(self.words.sentence[self.content_token], len(self))

    @cached_property
    def word_form(self) -> Ints:
        """By word: its first spelling."""
        return self.form[self.words.first]

    @cached_property
    def word_hash(self) -> Ints:
        lexis = self.sentences.words
        return lexis.stem_hash[lexis.stem_of_form[self.word_form]]

    @cached_property
    def word_count(self) -> Ints:
        """By word: how many sentences hold it. 0 for a stop word."""
        return np.bincount(self.content_word, minlength=len(self.words))

    @cached_property
    def capitalised(self) -> Floats:
        """By word: the share of its uses that are, where neither a title nor a sentence's start explains it."""
        words = self.words
        free = (np.diff(words.sentence, prepend=-1) == 0) & (self.position >= 0)[words.sentence]
        capital = free & self.sentences.words.is_capitalised[self.form]
        return ratio(totals(words.concept, capital, len(words)), totals(words.concept, free, len(words)))

    @cached_property
    def tokens(self) -> Groups:
        """Tokens by sentence."""
        return Groups(self.words.sentence, len(self))

    @cached_property
    def mentions(self) -> Ints:
        """By word: how many dispatches hold it."""
        return np.bincount(self.words.mention_concept, minlength=len(self.words))

    def texts(self, sentences: Ints) -> pa.Array:
        return pa.array([self.sentences.text[at] for at in self.index[sentences].tolist()], pa.string())

    def words_of(self, sentences: Ints) -> Bools:
        """By word: one of these sentences holds it, and it is no stop word."""
        is_asked, holds = np.zeros(len(self), bool), np.zeros(len(self.words), bool)
        is_asked[sentences] = True
        holds[self.content_word[is_asked[self.content.owner]]] = True
        return holds

    def mean_used(self, by_word: Numbers) -> Floats:
        """By sentence: the mean over all its tokens."""
        return ratio(self.sum_used(by_word), self.tokens.sizes)

    def of_token(self, by_word: Numbers, place: int) -> Floats:
        """By sentence: the value of its token at that place, or 0 if it has none."""
        there, values = self.tokens.sizes > place, np.zeros(len(self))
        values[there] = by_word[self.words.concept[self.tokens.offsets[:-1][there] + place]]
        return values

    def sum_used(self, by_word: Numbers) -> Floats:
        """By sentence: the sum over all its tokens."""
        sums: Floats = self._uses @ by_word.astype(float, copy=False)
        return sums

    def sum_content(self, by_word: Numbers) -> Floats:
        """By sentence: the sum over its distinct words, stop words left out."""
        sums: Floats = self._holds @ by_word.astype(float, copy=False)
        return sums

    def mean_content(self, by_word: Numbers) -> Floats:
        return ratio(self.sum_content(by_word), self.content.sizes)

    @cached_property
    def _uses(self) -> csr_array:
        return self.tokens.counts(self.words.concept, len(self.words))

    @cached_property
    def _holds(self) -> csr_array:
        return self.content.counts(self.content_word, len(self.words))


def read(sentences: Sentences, wanted: Bools) -> Reading:
    index, lexis = np.flatnonzero(wanted), sentences.words
    stories = Groups(sentences.story[index], len(sentences.stories))
    dispatch, in_body = sentences.dispatch[index].astype(np.intp), sentences.position[index] >= 0
    position = np.where(in_body, Groups(dispatch, len(sentences.dispatches)).before(in_body), -1)
    tokens = np.diff(lexis.offsets)[index]
    form = lexis.form[ranges(lexis.offsets[index], tokens)].astype(np.intp)
    sentence = np.repeat(np.arange(len(index)), tokens)
    words = find_concepts(lexis.stem_of_form[form], sentence, stories, dispatch, position)
    content = np.flatnonzero(~lexis.is_stop[form])
    content = content[number(sentence[content], words.concept[content])[1]]
    length, flaws = sentences.length[index], sentences.flaws[index]
    return Reading(sentences, index, stories, dispatch, position, length, flaws, form, words, content)
