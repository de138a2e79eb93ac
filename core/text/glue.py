"""Sentences into which the feed has run a heading, a standfirst or a link's label.

They are flagged and not split: the capital may begin the name of a book instead.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools
from ..languages import lists_of
from .boundaries import Pieces
from .patterns import LOWER, UPPER, any_of, matches
from .stop_words import capitalised_stop_words

_WORD_END = f"[{LOWER}0-9][’”»]?"
_ANY_SEAM = f" [{LOWER}0-9][^ ,:;]* [‘“]?[{UPPER}]"


def is_glued(pieces: Pieces, is_title: Bools, opens_text: Bools, language: str) -> Bools:
    texts, dispatch, paragraph = pieces
    lists = lists_of(language)
    if not lists.run_ins:
        return np.zeros(len(texts), bool)
    seam = f"{_WORD_END} {any_of(lists.run_ins)} [{LOWER}0-9]{{2}}"
    glued = matches(texts, seam, ~is_title)

    # Where all of a text's breaks were lost, any capital after a content word may be the end of the standfirst.
    labels = np.flatnonzero(matches(texts, f"^{any_of(lists.flattened_label)}$", np.diff(dispatch, append=-1) != 0))
    has_body = ~np.roll(opens_text, 1)[labels] | matches(texts.take(labels - 1), r"[.!?]\W?$")
    suspect = opens_text & np.isin(paragraph, paragraph[labels[has_body]])
    if suspect.any():
        first = texts.filter(suspect)
        glued[suspect] |= matches(_without_function_words(first, language), _ANY_SEAM)
        glued[suspect] |= matches(first, f"{_WORD_END} {capitalised_stop_words(language)} ")
    return glued


def _without_function_words(texts: pa.Array, language: str) -> pa.Array:
    """Each becomes a comma, after which a name is no surprise."""
    function_word = "|".join(lists_of(language).stop_words.split())
    return pc.replace_substring_regex(texts, rf" (?:{function_word})\b", " ,")
