"""Text that comes with the news and is not news: credits, captions, pleas, links and notices."""

import numpy as np
import pyarrow as pa

from ..arrays import Bools, Ints
from ..languages import lists_of
from .patterns import HAN, any_of, matches

_EVERYWHERE = any_of(r"""
    https?://|www\.[a-z]|pic\.twitter|[a-z]@[a-z-]+\.[a-z]|\(@\w+\)|©|^>>|★|\{[^{}]*[:;][^{}]*\}|^\([^()]*\)$|^\[.*\]$
""")
_PHOTO_CREDIT = any_of(r"""
    Getty Images|/ ?(?:AP|AFP|REUTERS|Reuters|EPA)\)|REUTERS/|\((?:AP |AFP |File )?(?:Photo|Image|Credit)\b|AP Photo
    Photograph:|^Photo(?: by|:)|[ /]摄[）)]?$
""")
_LONGEST_CAPTION = 2  # sentences


def is_boilerplate(texts: pa.Array, paragraph: Ints, language: str) -> Bools:
    """Feeds in other languages often carry their software's English notices."""
    lists = lists_of(language if lists_of(language).notices else "en")
    found = matches(texts, rf"^[^\w{HAN}À-ÿ\"“«`'’‘]{{0,3}}(?i:{any_of(lists.notice_openings)})")
    found |= matches(texts, f"{_EVERYWHERE}|{_PHOTO_CREDIT}|{any_of(lists.notices)}")
    # A short paragraph that leads up to a photograph's credit is its caption.
    for credit in np.flatnonzero(matches(texts, _PHOTO_CREDIT, found)):
        first = np.searchsorted(paragraph, paragraph[credit])
        if credit - first <= _LONGEST_CAPTION:
            found[first:credit] = True
    return found
