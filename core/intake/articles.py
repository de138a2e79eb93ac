"""A text file that holds one article."""

import re

from .entries import Entry
from .markup import has_markup, html_to_text

_LONGEST_HEADLINE = 200
_SENTENCE_END = re.compile(r"(?<![A-Z])[.。,;:][\"”’»]?$")


def article_entry(text: str) -> Entry:
    """A short first line that stands apart, and doesn't end as a sentence does, is the title."""
    text = html_to_text(text) if has_markup(text) else "\n".join(map(str.rstrip, text.strip().split("\n")))
    first, _, rest = text.partition("\n")
    second = rest.partition("\n")[0]
    # In text wrapped at a margin, a first line runs on into the second.
    stands_apart = not second.strip() or (len(second) > 1.5 * len(first) and not second[0].islower())
    if rest and stands_apart and len(first) <= _LONGEST_HEADLINE and not _SENTENCE_END.search(first.strip()):
        return Entry(title=first.lstrip("# "), text=rest, raw=text.__str__)
    return Entry(text=text, raw=text.__str__)
