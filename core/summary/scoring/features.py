"""The four sentence features of Liu, Li, Jin and Zhang. None is rescaled."""

import numpy as np

from ...arrays import Floats
from ..groups import Groups, ratio, totals
from .reading import Reading


def term_weight(reading: Reading) -> Floats:
    """T: the sum of TF * IDF over the sentence's words, stop words left out."""
    words = reading.words
    document_length = totals(words.mention_dispatch, words.in_body, len(reading.dispatches.owner))
    frequency = ratio(words.in_body, document_length[words.mention_dispatch])
    documents = totals(words.mention_concept, words.in_body > 0, len(words))
    tf = ratio(totals(words.mention_concept, frequency, len(words)), documents)
    idf = np.log(reading.dispatches.sizes[words.stories.owner] / np.maximum(documents, 1))
    return totals(
        words.sentence, (tf * idf)[words.concept] * ~reading.sentences.words.is_stop[reading.form], len(reading)
    )


def position(reading: Reading) -> Floats:
    """P: (n - i + 1) / n for sentence i of n. A title counts as a first sentence."""
    every = reading.sentences
    n = np.maximum(Groups(every.dispatch, len(every.dispatches)).max(every.position) + 1, 1)[reading.dispatch]
    return ratio(n - np.maximum(every.position[reading.index], 0), n)


def title_similarity(reading: Reading) -> Floats:
    """S: the share of the title's words that the sentence has. Without a title, the first sentence serves."""
    is_title = np.diff(reading.dispatch, prepend=-1) > 0
    mention = reading.words.mention[reading.content_token]
    in_title = np.zeros(len(reading.words.mention_concept), bool)
    in_title[mention[is_title[reading.content.owner]]] = True
    title_size = totals(reading.words.mention_dispatch, in_title, len(reading.dispatches.owner))
    return ratio(reading.content.sum(in_title[mention]), title_size[reading.dispatch])


def length_density(reading: Reading) -> Floats:
    """L: the normal density of the sentence's length, among the story's sentences."""
    body, story = reading.position >= 0, reading.stories.owner
    bodies = reading.stories.subset(body)
    gap = reading.length - bodies.mean(reading.length[body])[story]
    deviation = np.sqrt(bodies.mean(gap[body] ** 2))[story]
    return ratio(np.exp(-(ratio(gap, deviation) ** 2) / 2), deviation * np.sqrt(2 * np.pi))


FEATURES = {"T": term_weight, "P": position, "S": title_similarity, "L": length_density}
