"""The form in which texts and queries are compared."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f\xad]+")  # and the soft hyphen
# Letters that Unicode does not take apart.
_PLAIN_LETTERS = {"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}


def fold(text: str) -> str:
    """In lower case, without accents or ligatures."""
    if text.isascii():
        return text.lower()
    # Taken apart, the trade mark sign would become two more letters of the name before it.
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("™", " ")).lower())
    for letter, plain in _PLAIN_LETTERS.items():
        text = text.replace(letter, plain)
    return text


def searchable(title: str, text: str) -> str:
    return f"{fold(title)}\n\n{fold(text)}"
