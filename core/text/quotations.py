"""Sentences that are someone's own voice, and those that hold only part of a quotation."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints, owners_of
from .patterns import QUOTE_MARKS, WORD_END, any_of, matches

_MARK = f"[{QUOTE_MARKS}]|``|''|<<|>>"
_LEFT_OPEN = rf"(?:(?:^|[\s(:：])\"[^\s{QUOTE_MARKS}]|[“«「『]|``)(?:[^{QUOTE_MARKS}']|'[^'])*$"
_MOSTLY = 0.6
_FIRST_PERSON = {
    "en": rf"\b(?:I['’]|I [a-z]|{any_of('[Ww]e|[Oo]ur|[Mm]y|me|us|[Yy]our?|[Ll]et.s')}(?:[ ,.'’]))",
    "fr": rf"(?:^| )(?:[Jj]['’]|{any_of('[Jj]e|[NnVv]ous|[NnVv]otre|[NnVv]os|mon|mes')}{WORD_END})",
    "zh": "我们|我[^国军省市方校院区县]|你|咱|笔者|小编",
}


class Quoting(NamedTuple):
    is_half: Bools
    is_voice: Bools


def find_quoting(texts: pa.Array, paragraph: Ints, language: str) -> Quoting:
    parts = pc.split_pattern_regex(texts, _MARK)
    offsets = parts.offsets.to_numpy()
    sentence = owners_of(offsets)
    # Split at the marks, a sentence's parts are in turn outside and inside a quotation.
    inside = (np.arange(len(sentence)) - offsets[sentence]) % 2
    quoted = np.bincount(sentence, inside * pc.binary_length(parts.values).to_numpy(), len(texts))
    unpaired = np.diff(offsets) % 2 == 0

    last_unpaired = np.maximum.accumulate(np.where(unpaired, np.arange(len(texts)), 0))
    within = matches(texts, _LEFT_OPEN, unpaired)[last_unpaired] & (paragraph[last_unpaired] == paragraph)

    is_voice = quoted > _MOSTLY * pc.binary_length(texts).to_numpy()
    if language in _FIRST_PERSON:
        is_voice[sentence[matches(parts.values, _FIRST_PERSON[language]) & (inside == 0)]] = True
    return Quoting(unpaired | within, is_voice)
