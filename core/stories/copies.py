"""Which dispatches repeat an earlier one. In doubt a dispatch is no copy, for folding it would hide what it adds."""

import numpy as np

from ..arrays import Bools, Ints
from .fitted import Model
from .neighbours import Keys, nearest
from .profiles import Profiles
from .rows import shared_terms
from .spans import Spans, look_up
from .terms import CAPITAL, FACT, LOWER_CASE, PHRASE, TITLE
from .weighing import are_names

CANDIDATES = 4
LEAST_OVERLAP = 0.1  # a large family's members see only a part of what they share
MOST_NEW_TERMS, MOST_LOST_TERMS = 0.2, 0.6  # as shares of the copy's terms
MOST_NEW_PHRASES = 0.4
TERMS_PER_SWAPPED_NAME = 60  # a long article may have another byline or photo credit
ABRIDGED, EXTENDED = 0.9, 1.25  # lengths over the original's


def find_originals(profiles: Profiles, scopes: Ints | None, model: Model) -> Ints:
    """For each dispatch, the one of its window and scope that it copies, or itself: the first published, then longest.

    A text may have more copies than a dispatch has neighbours, so each family's head then looks again.
    """
    terms, marks = profiles.entries["term"], profiles.entries["marks"]
    usual, is_cased = model.usual_rates(terms, profiles.language), marks & (CAPITAL | LOWER_CASE) > 0
    is_name = are_names(marks, usual, is_cased, marks & LOWER_CASE == 0) & (marks & PHRASE == 0)
    # A copy keeps most of its title and its phrases, so those are enough to find it by.
    keys = ((marks & (TITLE | PHRASE) > 0) | (profiles.entries["text_place"] == 0)).nonzero()[0]
    holder, terms = profiles.holder[keys], terms[keys]
    windows = Spans.within(profiles.windows)
    term, window, *_ = look_up(terms, holder, terms[:0], holder[:0], windows)
    rarity = np.log1p(np.diff(profiles.windows)[window] / np.bincount(term))[term].astype(np.float32)
    order = np.lexsort((np.array(profiles.ids), -profiles.numbers["length"], profiles.numbers["published"]))
    rank, originals = order.argsort(), np.arange(len(profiles))
    is_head = is_seeking = np.ones(len(profiles), bool)
    while is_seeking.any():
        asking, listed = (
            Keys.of(len(profiles), holder, terms, rarity * among[holder]) for among in (is_seeking, is_head)
        )
        one, other = nearest(asking, listed, CANDIDATES + 1, windows, LEAST_OVERLAP)
        is_pair = (one != other) & (scopes is None or scopes[one] == scopes[other])
        if not is_pair.any():
            break
        earlier, later = order[np.sort([rank[one[is_pair]], rank[other[is_pair]]], axis=0)]
        copied = _is_copy(profiles, is_name, earlier, later)
        first = rank[originals]
        np.minimum.at(first, later[copied], rank[earlier[copied]])
        originals = order[first]
        while (originals[originals] != originals).any():
            originals = originals[originals]
        is_head = originals == np.arange(len(profiles))
        is_seeking = np.bincount(originals[later[copied]], minlength=len(profiles)) > 0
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
    is_abridged = profiles.numbers["length"][later] < ABRIDGED * profiles.numbers["length"][earlier]
    keeps_facts = (lost_facts == 0) & (profiles.numbers["digits"][later] == profiles.numbers["digits"][earlier])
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
        & (profiles.numbers["length"][later] <= EXTENDED * profiles.numbers["length"][earlier])
    )
