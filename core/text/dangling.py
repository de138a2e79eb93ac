"""Sentences that lean on the one before."""

import pyarrow as pa

from ..arrays import Bools
from ..languages import lists_of
from .patterns import HAN, QUOTE_MARKS, WORD_END, any_of, matches

_START = rf"^[^\w{HAN}À-ÿ]*"
_ONLY_A_QUOTATION = rf"^[{QUOTE_MARKS}][^{QUOTE_MARKS}]+[{QUOTE_MARKS}]\.?$"  # its speaker is in another sentence


def is_dangling(texts: pa.Array, is_title: Bools, language: str) -> Bools:
    lists = lists_of(language)
    leans = matches(texts, f"{_START}(?i:{any_of(lists.leaning_words)}){WORD_END}")
    leans |= matches(texts, f"{_ONLY_A_QUOTATION}|{any_of(lists.leaning_phrases)}")
    if lists.subjectless:
        leans |= matches(texts, any_of(lists.subjectless), ~is_title)
    points = matches(texts, f"{_START}(?i:{any_of(lists.pointers)}){WORD_END}")
    return leans | (points & ~matches(texts, rf"{_START}(?:(?i:{any_of(lists.harmless_pointers)})|IT\b)", points))


def is_sequel(texts: pa.Array, language: str) -> Bools:
    """Clear by itself, but an "also" or a "however" inside implies that something was said before."""
    return matches(texts, any_of(lists_of(language).sequels))
