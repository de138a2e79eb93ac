"""Which texts answer a query. The texts are `searchable` ones, in an Arrow array."""

from functools import lru_cache
from typing import TYPE_CHECKING

from .syntax import JOINERS, Phrase, Query

if TYPE_CHECKING:
    import pyarrow as pa

    from ..arrays import Bools

# Scripts with no spaces between words: there, any two characters may have a word's edge between them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# One line break may fall inside a phrase, but not the blank line between paragraphs.
_GAP = rf"(?:[{JOINERS} \t\r]+\n?|\n)[ \t]*"


def matches(query: Query, texts: "pa.Array | pa.ChunkedArray") -> "Bools":
    import numpy as np

    if isinstance(query, Phrase):
        return _holds(query, texts)
    found = np.zeros(len(texts), bool)
    for first, *others in query.alternatives:
        holds = matches(first, texts)
        for part in others:
            holds[holds] = matches(part, texts.filter(holds))
        found |= holds
    for exclusion in query.exclusions:
        found[found] = ~matches(exclusion, texts.filter(found))
    return found


def _holds(phrase: Phrase, texts: "pa.Array | pa.ChunkedArray") -> "Bools":
    import numpy as np
    import pyarrow as pa
    import pyarrow.compute as pc

    # Looking for one word's letters is several times as fast as looking for the edges of words.
    likely = pc.match_substring_regex(texts, _literal(max(phrase.words, key=len)))
    found: Bools = np.array(likely, bool)
    if found.any():
        # In one piece, since the pattern is compiled anew for each.
        candidates = pa.chunked_array(texts.filter(likely)).combine_chunks()
        found[found] = np.array(pc.match_substring_regex(candidates, _pattern(phrase)), bool)
    return found


@lru_cache(maxsize=1024)
def _pattern(phrase: Phrase) -> str:
    """The phrase as whole words."""
    end = "" if phrase.is_prefix else _edge(phrase.words[-1][-1], "$")
    return _edge(phrase.words[0][0], "^") + _GAP.join(map(_literal, phrase.words)) + end


def _edge(character: str, end: str) -> str:
    import pyarrow.compute as pc

    is_unspaced = not character.isascii() and pc.match_substring_regex(character, f"[{_UNSPACED}]").as_py()
    return "" if is_unspaced else rf"(?:{end}|[^\pL\pN\pM]|[{_UNSPACED}])"


def _literal(word: str) -> str:
    return "".join(rf"\x{{{ord(character):x}}}" for character in word)
