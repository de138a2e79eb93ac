"""Each language's usual rates of terms, from piles of unlabelled dispatches."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ....core.arrays import Floats, Ints, owners_of
from ....core.stories.fitted import TABLE_SLOTS, TABLE_STEPS, UNSEEN
from ....core.stories.terms import find_terms
from ....core.stories.weighing import RAREST
from .corpora import Corpus

SAMPLE = 60_000  # dispatches of a pile, spread over its dates
PERIODS = 6


def fit_tables(piles: Sequence[Corpus]) -> dict[str, Ints]:
    """The mean of each language's piles."""
    rates = defaultdict(list)
    for pile in piles:
        rates[pile[0].language].append(_rates(pile[:: 1 + len(pile) // SAMPLE]))
    return {language: _table(np.mean(by_pile, axis=0)) for language, by_pile in rates.items()}


def _rates(pile: Corpus) -> Floats:
    offsets, entries = find_terms(pile, pile[0].language)
    period = owners_of(offsets).astype(int) * PERIODS // len(pile)
    counts = np.bincount(period * TABLE_SLOTS + entries["term"] % TABLE_SLOTS, minlength=PERIODS * TABLE_SLOTS)
    *quieter, busiest = np.sort(counts.reshape(PERIODS, TABLE_SLOTS), axis=0)
    # One big story must not make its words usual for good.
    rates: Floats = (np.sum(quieter, axis=0) + np.minimum(busiest, quieter[-1] + 1)) / len(pile)
    return rates


def _table(rates: Floats) -> Ints:
    steps = np.rint(-TABLE_STEPS * np.log(rates.clip(1e-9, 1)))
    return np.where(rates > RAREST, steps, UNSEEN).astype(np.uint8)
