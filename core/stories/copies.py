"""Which dispatches repeat an earlier one. In doubt a dispatch is no copy, for folding it would hide what it adds."""

import numpy as np

from ..arrays import Bools, Ints
from .fitted import Model
from .members import NAME, Members
from .neighbours import keys_of, pairs_within
from .pairs import NEIGHBOURS, Pairs
from .profiles import Profiles
from .rows import shared_terms
from .terms import FACT, LOWER_CASE, NUMBER, PHRASE, TITLE

LEAST_COSINE = 0.6
MOST_NEW_TERMS, MOST_LOST_TERMS = 0.2, 0.6  # as shares of the copy's terms
MOST_NEW_PHRASES = 0.4
TERMS_PER_SWAPPED_NAME = 60  # a long article may have another byline or photo credit
ABRIDGED, EXTENDED = 0.9, 1.25  # lengths over the original's
NAME_RATE = 1 / 500  # where capitals say nothing, a word that is rarer than this counts as a name


def find_originals(profiles: Profiles, members: Members, pairs: Pairs, scopes: Ints, model: Model) -> Ints:
    """For each dispatch, the first of those in its scope that it copies, or itself.

    A text may have more copies than a dispatch has neighbours, so the heads of large families then look again.
    """
    marks, usual_rates = members.entries["marks"], model.usual_rates(members.entries["term"], profiles.language)
    is_name = (marks & (LOWER_CASE | NUMBER | PHRASE) == 0) & ((marks & NAME > 0) | (usual_rates < NAME_RATE))
    originals = np.arange(len(members))
    is_close = (pairs.right < len(members)) & (pairs.inputs["words cosine"] ** 2 >= LEAST_COSINE)
    earlier, later = pairs.left[is_close], pairs.right[is_close]
    while len(earlier):
        copied = _is_copy(profiles, is_name, earlier, later) & (scopes[earlier] == scopes[later])
        np.minimum.at(originals, later[copied], earlier[copied])
        while (originals[originals] != originals).any():
            originals = originals[originals]
        heads = (originals == np.arange(len(originals))).nonzero()[0]
        is_large = np.bincount(originals, minlength=len(originals)) > NEIGHBOURS // 2
        if not (copied.any() and is_large.any()):
            break
        earlier, later = (heads[rows] for rows in pairs_within(keys_of(members.take(heads)), NEIGHBOURS))
        earlier, later = (rows[is_large[earlier] | is_large[later]] for rows in (earlier, later))
    return originals


def _is_copy(profiles: Profiles, is_name: Bools, earlier: Ints, later: Ints) -> Bools:
    batches = shared_terms(profiles.offsets, profiles.entries["term"], earlier, later)
    pairs, in_earlier, in_later = map(np.concatenate, zip(*batches, strict=True))
    marks = profiles.entries["marks"]

    def tally(marked: Bools) -> tuple[Ints, Ints, Ints]:
        """By pair, of the marked terms: the later dispatch's, those that it adds, and those that it drops."""
        own = np.bincount(profiles.holder, marked, len(profiles.ids))
        added = own[later] - np.bincount(pairs, marked[in_later], len(later))
        return own[later], added, own[earlier] - np.bincount(pairs, marked[in_earlier], len(later))

    terms, new_terms, lost_terms = tally(marks & PHRASE == 0)
    phrases, new_phrases, _ = tally(marks & (PHRASE | TITLE) == PHRASE)
    title_terms, new_title_terms, _ = tally(marks & (PHRASE | TITLE) == TITLE)
    _, new_names, lost_names = tally(is_name)
    _, new_facts, lost_facts = tally(marks & FACT > 0)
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
