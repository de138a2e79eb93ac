"""Do two dispatches count the victims of one event? A topic, unlike a story, may hold several."""

import numpy as np
from scipy.sparse import csr_array

from ...arrays import Bools, Ints
from ...languages import lists_of
from ...text.patterns import matches
from ..scoring.reading import Reading


def are_other_events(reading: Reading, one: Ints, other: Ints) -> Bools:
    """For pairs of sentences: their dispatches open on different kinds of calamity, or with no name in common."""
    count = len(reading.recency)
    is_asked = np.zeros(len(reading), bool)
    is_asked[one] = is_asked[other] = True
    one, other = reading.dispatch[one], reading.dispatch[other]
    is_told = np.isin(reading.dispatch, reading.dispatch[is_asked]) & (reading.position <= 0) | is_asked
    told = np.flatnonzero(is_told)

    kinds, texts = np.zeros(count, np.int64), reading.texts(told)
    for bit, words in enumerate(lists_of(reading.sentences.language).calamities if len(told) else ()):
        kinds[reading.dispatch[told[matches(texts, f"(?i){words}")]]] |= 1 << bit
    kinds_differ = (kinds[one] > 0) & (kinds[other] > 0) & (kinds[one] & kinds[other] == 0)

    naming = np.flatnonzero(is_told[reading.content.owner] & (reading.capitalised[reading.content_word] == 1))
    dispatch, name = reading.dispatch[reading.content.owner[naming]], reading.content_word[naming]
    names = csr_array((np.ones(len(name)), (dispatch, name)), (count, len(reading.words)))
    has_names = np.diff(names.indptr) > 0
    names_differ = has_names[one] & has_names[other] & ((names[one] * names[other]).sum(axis=1) == 0)
    different: Bools = kinds_differ | names_differ
    return different
