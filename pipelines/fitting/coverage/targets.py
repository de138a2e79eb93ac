"""What the references say of each word and pair."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....core.arrays import Bools, Floats, Ints
from ....core.evaluation.corpus import CorpusTopic
from ....core.evaluation.telling import reference_sentences
from ....core.summary import Sentences
from ....core.summary.groups import Groups, number, totals
from ....core.summary.selection.pairs import pair_hash
from ....core.text.words import analyse


@dataclass(frozen=True)
class Targets:
    """By topic and hash, the share of references that hold it: anywhere, in their lead, and weighted by earliness."""

    keys: Ints  # ascending
    shares: Floats

    def of(self, topic: Ints, hashes: Ints) -> Floats:
        """Three rows, in the order of `WordValues`."""
        keys = topic.astype(np.int64) << 32 | hashes
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.shares[:, at], 0)


def good_titles(topics: Sequence[CorpusTopic], sentences: Sentences) -> Bools:
    """By dispatch: its title is a good headline."""
    owners = sentences.story_of_dispatch.tolist()
    return np.array(
        [one.dispatch_id in topics[at].headlines for at, one in zip(owners, sentences.dispatches, strict=True)]
    )


def find_targets(topics: Sequence[CorpusTopic]) -> Targets:
    language = topics[0].language
    references = [(at, reference) for at, topic in enumerate(topics) for reference in topic.references]
    parts = [reference_sentences(reference, language) for _, reference in references]
    sentences = Groups(np.repeat(np.arange(len(parts)), list(map(len, parts))), len(parts))
    words = analyse([sentence for own in parts for sentence in own], language)

    single = words.stem_hash[words.stem]
    hashes = np.column_stack([single, pair_hash(single, np.roll(single, -1))]).ravel()
    sentence = np.repeat(words.text, 2)
    first = number(sentences.owner[sentence], hashes)[1]
    hashes, place, reference = hashes[first], sentences.slot[sentence[first]], sentences.owner[sentence[first]]

    topic = np.array([at for at, _ in references])[reference]
    share = 1 / np.array([len(one.references) for one in topics])[topic]
    keys, key = np.unique(topic << 32 | hashes, return_inverse=True)
    kinds = (1, place == 0, 1 - place / sentences.sizes[reference])
    return Targets(keys, np.array([totals(key, share * kind, len(keys)) for kind in kinds]))
