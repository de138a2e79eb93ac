"""Which dispatches repeat an earlier one. In doubt a dispatch is no copy, for folding it would hide what it adds."""

import numpy as np

from ..arrays import Bools, Floats, Ints, owners_of
from .profiles import FACT, NAME, PHRASE, TITLE, Profiles
from .rows import shared_terms

LEAST_COSINE = 0.6
MOST_NEW_TERMS = 0.2  # as a share of the copy's terms
MOST_NEW_PHRASES = 0.4
TERMS_PER_SWAPPED_NAME = 60  # a long article may have another byline or photo credit
ABRIDGED, EXTENDED = 0.9, 1.25  # lengths over the original's


def find_originals(profiles: Profiles, earlier: Ints, later: Ints, cosines: Floats) -> Ints:
    """For each dispatch, the first of those that it copies, or itself. Only the given pairs are considered."""
    originals = np.arange(len(profiles.ids))
    close = cosines >= LEAST_COSINE
    if close.any():
        earlier, later = earlier[close], later[close]
        copied = _is_copy(profiles, earlier, later)
        np.minimum.at(originals, later[copied], earlier[copied])
        while (originals[originals] != originals).any():
            originals = originals[originals]
    return originals


def _is_copy(profiles: Profiles, earlier: Ints, later: Ints) -> Bools:
    batches = shared_terms(profiles, earlier, profiles, later)
    pairs, in_earlier, in_later = map(np.concatenate, zip(*batches, strict=True))
    rows = owners_of(profiles.offsets)

    def tally(marked: Bools) -> tuple[Floats, Floats, Floats]:
        """By pair, of the marked terms: the later dispatch's, those that it adds, and those that it drops."""
        held = np.bincount(rows, marked, len(profiles.ids))
        added = held[later] - np.bincount(pairs, marked[in_later], len(later))
        return held[later], added, held[earlier] - np.bincount(pairs, marked[in_earlier], len(later))

    terms, new_terms, _ = tally(profiles.marks & PHRASE == 0)
    phrases, new_phrases, _ = tally(profiles.marks & (PHRASE | TITLE) == PHRASE)
    title_terms, new_title_terms, _ = tally(profiles.marks & (PHRASE | TITLE) == TITLE)
    _, new_names, lost_names = tally(profiles.marks & NAME > 0)
    _, new_facts, lost_facts = tally(profiles.marks & FACT > 0)
    is_abridged = profiles.length[later] < ABRIDGED * profiles.length[earlier]
    keeps_facts = (lost_facts == 0) & (profiles.digits[later] == profiles.digits[earlier])
    return np.asarray(
        (new_terms <= MOST_NEW_TERMS * terms)
        # A paraphrase has the same words in another order.
        & (new_phrases <= MOST_NEW_PHRASES * phrases)
        # Some feeds put one stock text under every title.
        & (2 * new_title_terms <= title_terms)
        & (np.minimum(new_names, lost_names) <= terms // TERMS_PER_SWAPPED_NAME)
        & (new_facts == 0)
        & (keeps_facts | is_abridged)
        & (profiles.length[later] <= EXTENDED * profiles.length[earlier])
    )
