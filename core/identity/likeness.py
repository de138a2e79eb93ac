"""How alike two versions read."""

import re

from ..model import Dispatch

LONGEST_STOCK_PHRASE = 50  # such as "Read the full story on our site."
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
# A text may grow so much and still be wholly like its shorter self.
_GROWTH = 2.5
_FEWEST_WORDS = 5  # two shorter texts can share most of theirs by chance
_WITH_OTHER_FIGURES = 0.7


def likeness(new: Dispatch, old: Dispatch, has_own_text: bool) -> float:
    """The share of words in common, from 0 to 1: of the texts, or of the titles where the texts tell nothing."""
    by_text = new.text and old.text and (has_own_text or new.text != old.text)
    ours, theirs = (set(_WORD.findall((one.text if by_text else one.title).casefold())) for one in (new, old))
    shorter, longer = sorted((len(ours), len(theirs)))
    share = len(ours & theirs) / max(shorter, longer / _GROWTH, _FEWEST_WORDS if by_text else 1)
    # A correction mends a figure. Tomorrow's weather or prices have the same words, and many other figures.
    return min(share, _WITH_OTHER_FIGURES) if sum(map(str.isdigit, theirs - ours)) > 2 else share
