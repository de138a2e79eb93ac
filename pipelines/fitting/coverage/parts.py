"""Dealing the topics into parts, each of which learns with the lexicon of the others, as new text will meet it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from random import Random

import numpy as np

from ....core.arrays import Floats, Ints
from ....core.evaluation.corpus import CorpusTopic, story_of
from ....core.networks import Network
from ....core.summary import Sentences, split_sentences
from ....core.summary.fitted import NO_LEXICON, Lexicon, Model
from .lexicon import Habits, make_lexicon, sight
from .targets import Targets, find_targets

PARTS = 6
TEASER_WEIGHT = 8  # a topic of teasers has far fewer words to learn from than one of articles


@dataclass(frozen=True)
class Part:
    """Topics of one language."""

    topics: Sequence[CorpusTopic]
    whole: Sequence[CorpusTopic]  # those of them that are no cuts
    sentences: Sentences
    targets: Targets
    weight: Floats  # by topic
    lexicon: Lexicon

    def model(self, networks: Mapping[str, Network]) -> Model:
        return Model({self.sentences.language: self.lexicon}, networks)


def subjects_of(topics: Sequence[CorpusTopic]) -> Ints:
    """Each topic's subject, as a number."""
    return np.unique([topic.subject for topic in topics], return_inverse=True)[1]


def deal(topics: Sequence[CorpusTopic], background: Mapping[str, Habits]) -> tuple[list[Part], dict[str, Lexicon]]:
    """The parts, and by language the lexicon of all the topics."""
    subject, language = subjects_of(topics), np.array([topic.language for topic in topics])
    share = np.arange(subject.max() + 1) % PARTS
    parts, lexicons = [], {code: make_lexicon(habits) for code, habits in sorted(background.items())}
    for code in sorted(set(language.tolist())):
        sightings = sight(list(compress(topics, language == code)), subject[language == code])
        of_piles = [background[code]] if code in background else []
        lexicons[code] = make_lexicon(sightings.habits(share >= 0), *of_piles)
        for number in np.unique(share[subject[language == code]]):
            own = list(compress(topics, (share[subject] == number) & (language == code)))
            lexicon = make_lexicon(sightings.habits(share != number), *of_piles)
            parts.append(make_part([*own, *map(_cut, own)], lexicon, own))
            # Without a lexicon too, which is how other languages are read.
            parts.append(make_part(own[::3], NO_LEXICON))
    return parts, lexicons


def make_part(topics: Sequence[CorpusTopic], lexicon: Lexicon, whole: Sequence[CorpusTopic] = ()) -> Part:
    sentences = split_sentences([story_of(topic, str(at)) for at, topic in enumerate(topics)])
    # More references make a steadier target.
    weight = np.array([len(topic.references) ** 0.5 * (TEASER_WEIGHT if topic.is_teased else 1) for topic in topics])
    return Part(topics, whole, sentences, find_targets(topics), weight, lexicon)


def _cut(topic: CorpusTopic) -> CorpusTopic:
    """Live stories are often a few dispatches."""
    random, count = Random(topic.name), len(topic.dispatches)
    kept = random.sample(range(count), random.randint(1, min(4, (count + 1) // 2)))
    return topic._replace(dispatches=[topic.dispatches[at] for at in sorted(kept)], headlines=())
