"""Words that say nothing of a story."""

from functools import cache

from ..languages import lists_of
from .patterns import any_of


@cache
def stop_words(language: str) -> frozenset[str]:
    """In lower case; empty for a language that has no list."""
    # The published lists hold news words (state, world, million, état), so a language's own comes first.
    if own := lists_of(language).stop_words:
        return frozenset(own.split())
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))


@cache
def capitalised_stop_words(language: str) -> str:
    """A pattern for them as they open a sentence."""
    return any_of("|".join(sorted(word.capitalize() for word in stop_words(language) if word.isalpha())))
