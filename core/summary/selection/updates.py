"""What a story has said before: in earlier windows of the batch, or in the carry, which must come to the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from ...arrays import Bools, Floats, Ints, offsets_of, owners_of, ranges
from ...model import Told
from ...settings import Settings
from ...text.words import analyse
from ..groups import Groups, number, totals
from ..scoring.score import Scored
from .pairs import Pairs

KNOWN_WORDS = 100  # noted for each window, the most valuable first
KNOWN_PAIRS = 150
RETOLD = 0.5  # the share of two sentences' words (Dice) that makes one a repeat of the other


class Memory:
    """Notes are numbered: first the batch's stories, then the carry. `earlier` lists the notes that each story recalls."""

    def __init__(self, carry: Sequence[Told], scored: Scored, settings: Settings) -> None:
        reading = scored.reading
        stories = reading.sentences.stories
        ids, own = {story.story_id for story in stories}, {(story.story_id, story.window) for story in stories}
        carry = [told for told in carry if told.story_id in ids and (told.story_id, told.window) not in own]
        self._notes = [Told(story.window, story.story_id, (), b"") for story in stories] + carry
        self._scored = scored
        self._earlier: list[list[int]] = [[] for _ in stories]
        self._round = np.zeros(len(stories), int)

        histories = defaultdict(list)
        for at in sorted(range(len(self._notes)), key=lambda at: self._notes[at].window):
            note, history = self._notes[at], histories[self._notes[at].story_id]
            if history and at < len(stories):
                earlier = list(
                    takewhile(lambda one: settings.remembers(self._notes[one].window, note.window), history[::-1])
                )
                self._earlier[at] = earlier
                self._round[at] = max((self._round[one] + 1 for one in earlier if one < len(stories)), default=0)
            history.append(at)

        # The words of every sentence that was or may be told: first the candidates, then the carry's sentences.
        candidate, word = scored.held
        lexis = analyse([text for told in carry for text in told.sentences], reading.sentences.language)
        content = np.flatnonzero(~lexis.is_stop[lexis.form])
        content = content[number(lexis.text[content], lexis.stem[content])[1]]
        holder = np.concatenate([candidate, len(scored.pool) + lexis.text[content]])
        self._words = Groups(holder, len(scored.pool) + len(lexis.offsets) - 1)
        self._hash = np.concatenate([reading.word_hash[word], lexis.stem_hash[lexis.stem[content]]])
        self._is_number = reading.sentences.words.is_number[reading.word_form[word]]
        bounds = (len(scored.pool) + offsets_of(np.array([len(told.sentences) for told in carry], int))).tolist()
        self._told: list[Sequence[int]] = [[] for _ in stories] + list(map(range, bounds, bounds[1:]))

    def rounds(self) -> Iterator[Ints]:
        """The candidates of stories that don't wait on each other. Call `tell` before taking the next round."""
        rounds = self._round[self._scored.stories.owner]
        yield from np.split(np.argsort(rounds, kind="stable"), np.cumsum(np.bincount(rounds))[:-1])

    def recall(self, scored: Scored, pairs: Pairs, pair_values: Floats) -> tuple[Bools, Bools]:
        """Notes each story's main words and pairs, and marks those that its earlier windows had."""
        words = scored.reading.words.stories, scored.reading.word_hash, scored.values.anywhere, KNOWN_WORDS
        kinds = [words, (pairs.stories, pairs.hash, pair_values, KNOWN_PAIRS)]
        for stories, hashes, values, most in kinds:
            main = stories.top(values, most)
            noted, bounds = hashes[main].astype("<u4").tobytes(), (4 * stories.subset(main).offsets).tolist()
            for at, note in enumerate(self._notes[: stories.count]):
                self._notes[at] = note._replace(known=note.known + noted[bounds[at] : bounds[at + 1]])
        recalled = [b"".join(self._notes[one].known for one in earlier) for earlier in self._earlier]
        story = owners_of(offsets_of(np.array(list(map(len, recalled))) // 4))
        known = np.sort(_keys(story, np.frombuffer(b"".join(recalled), "<u4")))
        old_words, old_pairs = (_places(known, _keys(stories.owner, hashes))[1] > 0 for stories, hashes, _, _ in kinds)
        return old_words, old_pairs

    def retells(self, candidates: Ints) -> Bools:
        """Which of these say again what their story's earlier summaries said? A new figure is news."""
        story = self._scored.stories.owner[candidates]
        heard = [
            (at, told) for at in np.unique(story).tolist() for one in self._earlier[at] for told in self._told[one]
        ]
        repeats = np.zeros(len(candidates), bool)
        if not heard:
            return repeats
        teller, told = np.array(heard).T
        (old, old_word), (new, new_word) = self._words_of(told), self._words_of(candidates)
        old_keys = _keys(teller[old], self._hash[old_word])
        order = np.argsort(old_keys)
        start, count = _places(old_keys[order], _keys(story[new], self._hash[new_word]))
        new_figure = totals(new, self._is_number[new_word] & (count == 0), len(candidates)) > 0
        one, other = np.repeat(new, count), old[order[ranges(start, count)]]
        pair, first = number(one, other)
        one, other, sizes = one[first], other[first], self._words.sizes
        repeats[one[2 * np.bincount(pair) >= RETOLD * (sizes[candidates[one]] + sizes[told[other]])]] = True
        return repeats & ~new_figure

    def tell(self, chosen: Ints) -> None:
        for story, candidate in zip(self._scored.stories.owner[chosen].tolist(), chosen.tolist(), strict=True):
            self._told[story] = [*self._told[story], candidate]

    def notes(self) -> list[Told]:
        """The new carry, one for each story of the batch."""
        text = self._scored.text
        return [
            note._replace(sentences=[text[at] for at in told])
            for note, told, _ in zip(self._notes, self._told, self._earlier, strict=False)
        ]

    def _words_of(self, sentences: Ints) -> tuple[Ints, Ints]:
        sizes = self._words.sizes[sentences]
        return owners_of(offsets_of(sizes)), ranges(self._words.offsets[sentences], sizes)


def _keys(story: Ints, hashes: Ints) -> Ints:
    return story.astype(np.int64) << 32 | hashes


def _places(ordered: Ints, keys: Ints) -> tuple[Ints, Ints]:
    """Where each key starts in a sorted array, and how often it is there."""
    start = np.searchsorted(ordered, keys)
    return start, np.searchsorted(ordered, keys, "right") - start
