"""The form in which texts and queries are compared."""

import re
import unicodedata
from functools import lru_cache

_NOT_ASCII = re.compile(rb"[\x80-\xff][\x80-\xff]*")  # spelt so, its start is sought in a tighter loop
_ACCENTS = re.compile("[\u0300-\u036f\xad]+")  # and the soft hyphen
# Letters that Unicode does not take apart.
_PLAIN_LETTERS = {"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}


def fold(text: str) -> str:
    """In lower case, without accents or ligatures."""
    # Bytes are lowered ten times as fast as characters, and most runs of others are one letter or mark.
    lowered = text.encode(errors="surrogatepass").lower()
    return (lowered if text.isascii() else _NOT_ASCII.sub(lambda run: _folded(run[0]), lowered)).decode(
        errors="surrogatepass"
    )


@lru_cache(maxsize=4096)
def _folded(run: bytes) -> bytes:
    # Taken apart, the trade mark sign would become two more letters of the name before it.
    text = run.decode(errors="surrogatepass").replace("™", " ")
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).lower())
    for letter, plain in _PLAIN_LETTERS.items():
        text = text.replace(letter, plain)
    return text.encode(errors="surrogatepass")


def searchable(title: str, text: str) -> str:
    return f"{fold(title)}\n\n{fold(text)}"
