"""Text that comes with the news and is not news: credits, captions, pleas, links and notices."""

import numpy as np
import pyarrow as pa

from ..arrays import Bools, Ints
from ..languages import in_any_language, lists_of
from .patterns import HAN, any_of, matches

_EVERYWHERE = any_of(r"""
    https?://|www\.[a-z]|pic\.twitter|[a-z]@[a-z0-9-]+\.[a-z]|\(@\w+\)|©|^>>|★|\{[^{}]*\}|^\([^()]*\)$|^\[.*\]$
""")
_PHOTO_CREDIT = in_any_language(lambda language: language.photo_credits) + r"|^\([^()/]+/[^()/]+\)$"
# Feeds in any language may carry their software's English footer.
_FOOTER = any_of(lists_of("en").footers)
_BEFORE_OPENING = rf"^[^\w{HAN}À-ÿ\"“«`'’‘]{{0,3}}"
_LONGEST_CAPTION = _LONGEST_TITLE = 2  # sentences


def is_boilerplate(texts: pa.Array, paragraph: Ints, language: str) -> Bools:
    lists = lists_of(language if lists_of(language).notices else "en")
    found = matches(texts, f"{_BEFORE_OPENING}(?i:{any_of(lists.notice_openings)})")
    footer = f"{_FOOTER}|{any_of(lists.footers)}"
    found |= matches(texts, f"{_EVERYWHERE}|{_PHOTO_CREDIT}|{footer}|{any_of(lists.notices)}")
    # A short paragraph that leads up to a photograph's credit is its caption.
    for credit in np.flatnonzero(matches(texts, _PHOTO_CREDIT, found)):
        first = np.searchsorted(paragraph, paragraph[credit])
        if credit - first <= _LONGEST_CAPTION:
            found[first:credit] = True
    # A footer holds the post's title, and breaks where that does.
    opening = f"^{any_of(lists_of('en').footer_openings)} |^{any_of(lists.footer_openings)} "
    for end in np.flatnonzero(matches(texts, footer, found)):
        first = max(int(np.searchsorted(paragraph, paragraph[end])), int(end) - _LONGEST_TITLE)
        if first < end and (opens := matches(texts[first : end + 1], opening)).any():
            found[first + np.flatnonzero(opens)[-1] : end] = True
    return found
