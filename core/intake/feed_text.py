"""A feed's titles and bodies as plain text."""

import re
from collections.abc import Mapping

from .fields import simplified
from .markup import clean, has_markup, html_to_text, unescape

# Agencies watermark their copy with these. A joiner means something only between two letters.
_INVISIBLE = re.compile("[\\u00ad\\u200b\\u2060]|(?<= )[\\u200c\\u200d]|[\\u200c\\u200d](?= )")
_OPENING = 1000
_SHORTEST_HEADLINE = 10
_SYMBOLS = re.compile(r"^[^\w\"'“‘«„¿¡(\[#@$€£]+")


def field(item: object, *names: str) -> str:
    """The first of these that has a plain value."""
    values = (item.get(name) for name in names) if isinstance(item, Mapping) else ()
    return next((str(value).strip() for value in values if isinstance(value, str | int) and value != ""), "")


def title_from(written: str, is_plain: bool = False) -> str:
    """A title that is said to be plain keeps its angle brackets."""
    return re.sub(r"[ \n]+", " ", clean(unescape(_INVISIBLE.sub("", written))) if is_plain else text_from(written))


def text_from(written: str) -> str:
    """Feeds say "HTML" of plain text and "text" of HTML, and some escape their markup twice."""
    written = _INVISIBLE.sub("", written)
    if not has_markup(written):
        written = clean(unescape(written))
        if not re.match(r"<(?:p|div|img|a|br)\b", written):
            return re.sub(r" ?\n ?", "\n", re.sub(" {2,}", " ", unescape(written)))
    return unescape(html_to_text(written))


def without_run_on(title: str, text: str) -> str:
    """A title that runs from a post's first line on into its body ends with that line."""
    opening = text[:_OPENING]
    if "\n\n" not in opening or not (title.endswith(("...", "…")) or text.endswith(title[-8:])):
        return title
    letters, lines = simplified(title), opening.split("\n\n")
    # The first may say from whom the post was forwarded.
    for number, line in enumerate(lines[:3]):
        headline = _SYMBOLS.sub("", line)
        is_run_on = _SHORTEST_HEADLINE <= len(simplified(line)) < len(letters) and f"{headline} " in title
        if is_run_on and simplified("".join(lines[number:])).startswith(letters):
            return headline
    return title
