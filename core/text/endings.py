"""What a sentence's end shows: that it is whole, a question, cut off by its feed, or no sentence at all."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints
from .patterns import CLOSING_MARKS, LOWER, SPACE, UPPER, any_of, matches

_CLOSERS = f"[{CLOSING_MARKS}{SPACE}>]*$"
_STOP = f"[.!?。！？।؟።]{_CLOSERS}"
_QUESTION = f"[?？؟][!！]*{_CLOSERS}"
_ELLIPSIS = rf"(?:\. ?\. ?\.|…|\[\+\d+ chars)[.\])）{SPACE}>»→]*$"
_NEVER_LAST = any_of("""
    the|an?|of|and|or|but|that|with|from|its|their|his|whose|which|than|as|at|by|to|for|has|have|had|was|were|is|are
    le|la|les|une?|des?|du|et|ou|à|aux?|en|dans|pour|par|sur|avec|que|qui|dont|ses|sa|cette|[ldn]'|qu'
""")
_MID_SENTENCE = rf"(?:[,，、(（–—-]| {_NEVER_LAST}|\([^()]*)$"
_LEADS_ON = "[:：;；]$"
_LOWER_START = f"^[{LOWER}]+[^{UPPER}{LOWER}.]"
# A heading that the publisher ran into the next sentence. It may be the name of a book, so it is not split.
_RUN_IN = (
    f"[{LOWER}0-9] (?:The|He|She|They|Il|Elle|Ils|Une|Les?|La|Des|Sur|Dans|Car|Selon|Mais|Cette) [{LOWER}0-9]{{2}}"
)
_BULLET = f"^(?:[•▪●►*·|]|[–—-][{SPACE}])"
_FIGURES = any_of(r"""
    (?:\d[^ ]* (?:[a-z]+ ){0,2}|nil |cts )vs\s|\d {3,}|\t|(?:\d[\d.,/%-]* +){3}|\.{4,} ?\d|^[^a-zà-ÿ\x{400}-\x{ffff}]+$
""")

# In bytes. A feed that leaves off full stops writes short items; one that cuts blindly does so at 200 or more.
_LONGEST_UNSTOPPED_ITEM = 190
_LONGEST_UNSTOPPED_SENTENCE = 245
_STOPS_OF_AN_ARTICLE = 3
_FEWEST_WORDS = 4  # a title may have one less


class Endings(NamedTuple):
    is_cut_off: Bools
    is_fragment: Bools
    is_question: Bools
    is_table_row: Bools


def read_endings(texts: pa.Array, dispatch: Ints, paragraph: Ints, is_title: Bools, length: Ints) -> Endings:
    """Each dispatch is judged on its own text, so that the verdict can't depend on what else is in the batch."""
    stopped = matches(texts, _STOP)
    unstopped = ~stopped & ~is_title
    size = pc.binary_length(texts).to_numpy()
    paragraph_size = np.bincount(paragraph, size)[paragraph]
    too_long = np.where(
        paragraph_size > size, paragraph_size > _LONGEST_UNSTOPPED_ITEM, size > _LONGEST_UNSTOPPED_SENTENCE
    )
    is_last = np.diff(dispatch, append=-1) != 0
    cut_off = matches(texts, _ELLIPSIS) | matches(texts, _MID_SENTENCE, unstopped) | (unstopped & is_last & too_long)

    # Among sentences that do end in a stop, one without is a heading or a link. A teaser may open on one, though.
    stops = np.bincount(dispatch, stopped & ~is_title)[dispatch]
    opens_text = np.roll(is_title | is_last, 1)
    is_heading = (stops >= _STOPS_OF_AN_ARTICLE) | ((stops > 0) & (paragraph_size == size) & ~opens_text)
    fragment = (length + is_title < _FEWEST_WORDS) | (unstopped & is_heading) | matches(texts, _LEADS_ON, ~stopped)
    fragment |= matches(texts, f"{_LOWER_START}|{_BULLET}|{_RUN_IN}") & ~is_title
    return Endings(cut_off, fragment, matches(texts, _QUESTION), matches(texts, _FIGURES, unstopped))
