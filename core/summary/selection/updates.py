"""What a story has said before: in earlier windows of the batch or in the carry, which must come to the same."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints, greatest, offsets_of, owners_of, ranges
from ...model import PastSummary, Story
from ...networks import Inputs
from ...settings import Settings
from ...text.words import analyse
from ..groups import Groups, number, totals
from ..scoring.score import Scored
from .pairs import WordPairs

WORTH_NOTING = 0.08  # the least value of a concept that a reader of the window is taken to know
RETOLD = 0.5  # the share of two sentences' words (Dice) that makes one a repeat of the other
_HASH = np.dtype("<u4")


class Retelling(NamedTuple):
    """By candidate."""

    likeness: Floats  # to the likest sentence of its story's earlier summaries
    is_told: Bools  # says that one again, with no new figure


def update_inputs(known: Inputs, candidates: Ints, retelling: Retelling) -> Inputs:
    """What the `update` network sees. A day's teasers are mostly that day's news, so it may treat them apart."""
    oldness = {"told": retelling.likeness, **{name: known[name][candidates] for name in ("words", "pairs")}}
    kinds = {"teasers": known["teased"][candidates] > 0, "articles": known["teased"][candidates] == 0}
    return {f"{name} of {kind}": share * is_so for kind, is_so in kinds.items() for name, share in oldness.items()}


class Memory:
    """An episode is one story in one window. They are numbered: first the batch's, then the carry's."""

    def __init__(self, carry: Sequence[PastSummary], scored: Scored, settings: Settings) -> None:
        reading = scored.reading
        stories = reading.sentences.stories
        ids, own = {story.story_id for story in stories}, {(story.story_id, story.window) for story in stories}
        carry = [told for told in carry if told.story_id in ids and (told.story_id, told.window) not in own]
        self._scored = scored
        self._earlier = _earlier_episodes([*stories, *carry], len(stories), settings)
        self._known = [b""] * len(stories) + [told.known for told in carry]

        # Every sentence that was or may be told has a number too: first the candidates, then the carry's.
        bounds = len(scored.pool) + offsets_of(np.array([len(told.sentences) for told in carry], int))
        self._told: list[list[int]] = [[] for _ in stories]
        self._told += [list(range(*span)) for span in pairwise(bounds.tolist())]
        holder, word = scored.content_words
        self._hash = reading.word_hash[word]
        self._is_number = reading.sentences.words.is_number[reading.word_form[word]]
        if carry:
            lexis = analyse([text for told in carry for text in told.sentences], reading.sentences.language)
            content = np.flatnonzero(~lexis.is_stop[lexis.form])
            content = content[number(lexis.text[content], lexis.stem[content])[1]]
            holder = np.concatenate([holder, len(scored.pool) + lexis.text[content]])
            self._hash = np.concatenate([self._hash, lexis.stem_hash[lexis.stem[content]]])
        self._words = Groups(holder, int(bounds[-1]))

    def recognise(self, pairs: WordPairs, pair_values: Floats) -> Inputs:
        """By candidate: the shares of its words and pairs that earlier windows had. Notes this window's own."""
        scored, reading = self._scored, self._scored.reading
        self._note(reading.words.stories, reading.word_hash, scored.values.anywhere)
        self._note(pairs.stories, pairs.hash, pair_values)
        words = self._knows(reading.words.stories, reading.word_hash)
        return {
            "words": reading.mean_content(words)[scored.pool],
            "pairs": Groups(pairs.candidate, len(scored.pool)).mean(self._knows(pairs.stories, pairs.hash)[pairs.pair]),
            "teased": reading.is_teased[scored.stories.owner],
        }

    def _note(self, stories: Groups, hashes: Ints, values: Floats) -> None:
        """Keeps each story's main concepts of one kind."""
        main = values >= WORTH_NOTING
        noted, bounds = hashes[main].astype(_HASH).tobytes(), _HASH.itemsize * stories.subset(main).offsets
        for at, (start, end) in enumerate(pairwise(bounds.tolist())):
            self._known[at] += noted[start:end]

    def _knows(self, stories: Groups, hashes: Ints) -> Bools:
        """Marks the concepts that were noted in their story's earlier windows."""
        recalled = [b"".join(self._known[one] for one in self._earlier.get(at, ())) for at in range(stories.count)]
        story = np.repeat(np.arange(stories.count), [len(known) // _HASH.itemsize for known in recalled])
        known = np.sort(_keys(story, np.frombuffer(b"".join(recalled), _HASH)))
        return _places(known, _keys(stories.owner, hashes))[1] > 0

    def in_rounds(self, choose: Callable[[Ints, Retelling], Ints]) -> Ints:
        """What `choose` takes of the candidates. It is given whole stories, each after the windows that it follows."""
        story, turn = self._scored.stories.owner, [0] * self._scored.stories.count
        for at, earlier in self._earlier.items():
            turn[at] = max((turn[one] + 1 for one in earlier if one < len(turn)), default=0)
        rounds, picks = np.array(turn)[story], []
        for candidates in np.split(np.argsort(rounds, kind="stable"), np.cumsum(np.bincount(rounds))[:-1]):
            picks.append(chosen := choose(candidates, self.retells(candidates)))
            for at, candidate in zip(story[chosen].tolist(), chosen.tolist(), strict=True):
                self._told[at].append(candidate)
        return np.concatenate(picks)

    def retells(self, candidates: Ints) -> Retelling:
        story = self._scored.stories.owner[candidates]
        heard = [
            (at, told)
            for at in np.unique(story).tolist()
            for one in self._earlier.get(at, ())
            for told in self._told[one]
        ]
        if not heard:
            return Retelling(np.zeros(len(candidates)), np.zeros(len(candidates), bool))
        teller, told = np.array(heard).T
        (old, old_word), (new, new_word) = self._words_of(told), self._words_of(candidates)
        old_keys = _keys(teller[old], self._hash[old_word])
        order = np.argsort(old_keys)
        start, count = _places(old_keys[order], _keys(story[new], self._hash[new_word]))
        has_new_figure = totals(new, self._is_number[new_word] & (count == 0), len(candidates)) > 0

        one, other = np.repeat(new, count), old[order[ranges(start, count)]]
        pair, first = number(one, other)
        one, other, sizes = one[first], other[first], self._words.sizes
        likeness = greatest(one, 2 * np.bincount(pair) / (sizes[candidates[one]] + sizes[told[other]]), len(candidates))
        return Retelling(likeness, (likeness >= RETOLD) & ~has_new_figure)

    def carry(self) -> list[PastSummary]:
        """One for each story of the batch."""
        text = self._scored.text
        return [
            PastSummary(story.window, story.story_id, [text[at] for at in told], known)
            for story, told, known in zip(self._scored.reading.sentences.stories, self._told, self._known, strict=False)
        ]

    def _words_of(self, sentences: Ints) -> tuple[Ints, Ints]:
        sizes = self._words.sizes[sentences]
        return owners_of(offsets_of(sizes)), ranges(self._words.offsets[sentences], sizes)


def _earlier_episodes(episodes: Sequence[Story | PastSummary], asked: int, settings: Settings) -> dict[int, list[int]]:
    """The episodes that each of the first `asked` remembers, if any, in order of time."""
    histories: dict[str, list[int]] = defaultdict(list)
    earlier: dict[int, list[int]] = defaultdict(list)
    for at in sorted(range(len(episodes)), key=lambda at: episodes[at].window):
        history = histories[episodes[at].story_id]
        for one in reversed(history if at < asked else ()):
            if not settings.remembers(episodes[one].window, episodes[at].window):
                break
            earlier[at].append(one)
        history.append(at)
    return dict(earlier)


def _keys(story: Ints, hashes: Ints) -> Ints:
    return story.astype(np.int64) << 32 | hashes


def _places(ordered: Ints, keys: Ints) -> tuple[Ints, Ints]:
    """Where each key starts in a sorted array, and how often it is there."""
    start = np.searchsorted(ordered, keys)
    return start, np.searchsorted(ordered, keys, "right") - start
