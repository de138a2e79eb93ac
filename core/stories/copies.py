"""Which dispatches repeat an earlier one. In doubt a dispatch is no copy, for folding it would hide what it adds."""

import numpy as np

from ..arrays import Bools, Floats, Ints, owners_of
from .decision import compare
from .neighbours import NEIGHBOURS, pairs_within
from .profiles import FACT, NAME, PHRASE, TITLE, Profiles
from .rows import shared_terms
from .vectors import ALL, Vectors

LEAST_COSINE = 0.6
MOST_NEW_TERMS, MOST_LOST_TERMS = 0.2, 0.6  # as shares of the copy's terms
MOST_NEW_PHRASES = 0.4
TERMS_PER_SWAPPED_NAME = 60  # a long article may have another byline or photo credit
ABRIDGED, EXTENDED = 0.9, 1.25  # lengths over the original's


def find_originals(
    profiles: Profiles, vectors: Vectors, scopes: Ints, left: Ints, right: Ints, cosines: Floats
) -> Ints:
    """For each dispatch, the first of those in its scope that it copies, or itself; given the neighbours' cosines.

    A text may have more copies than a dispatch has neighbours, so the heads of large families then look again.
    """
    originals = np.arange(len(profiles.ids))
    while True:
        close = (cosines >= LEAST_COSINE) & (scopes[left] == scopes[right])
        if not close.any():
            return originals
        earlier, later = left[close], right[close]
        copied = _is_copy(profiles, earlier, later)
        np.minimum.at(originals, later[copied], earlier[copied])
        while (originals[originals] != originals).any():
            originals = originals[originals]
        heads = (originals == np.arange(len(originals))).nonzero()[0]
        seeking = np.bincount(originals)[heads] > NEIGHBOURS // 2
        if not (copied.any() and seeking.any()):
            return originals
        left, right = (heads[rows] for rows in pairs_within(vectors.take(heads), seeking))
        cosines = compare(vectors, left, vectors, right)[:, ALL]


def _is_copy(profiles: Profiles, earlier: Ints, later: Ints) -> Bools:
    batches = shared_terms(profiles, earlier, profiles, later)
    pairs, in_earlier, in_later = map(np.concatenate, zip(*batches, strict=True))
    rows = owners_of(profiles.offsets)

    def tally(marked: Bools) -> tuple[Ints, Ints, Ints]:
        """By pair, of the marked terms: the later dispatch's, those that it adds, and those that it drops."""
        held = np.bincount(rows, marked, len(profiles.ids))
        added = held[later] - np.bincount(pairs, marked[in_later], len(later))
        return held[later], added, held[earlier] - np.bincount(pairs, marked[in_earlier], len(later))

    terms, new_terms, lost_terms = tally(profiles.marks & PHRASE == 0)
    phrases, new_phrases, _ = tally(profiles.marks & (PHRASE | TITLE) == PHRASE)
    title_terms, new_title_terms, _ = tally(profiles.marks & (PHRASE | TITLE) == TITLE)
    _, new_names, lost_names = tally(profiles.marks & NAME > 0)
    _, new_facts, lost_facts = tally(profiles.marks & FACT > 0)
    is_abridged = profiles.length[later] < ABRIDGED * profiles.length[earlier]
    keeps_facts = (lost_facts == 0) & (profiles.digits[later] == profiles.digits[earlier])
    return np.asarray(
        (new_terms <= MOST_NEW_TERMS * terms)
        # A roundup holds each of its items, and they are not its copies.
        & (lost_terms <= MOST_LOST_TERMS * terms)
        # A paraphrase has the same words in another order.
        & (new_phrases <= MOST_NEW_PHRASES * phrases)
        # Some feeds put one stock text under every title.
        & (2 * new_title_terms <= title_terms)
        & (np.minimum(new_names, lost_names) <= terms // TERMS_PER_SWAPPED_NAME)
        & (new_facts == 0)
        & (keeps_facts | is_abridged)
        & (profiles.length[later] <= EXTENDED * profiles.length[earlier])
    )
