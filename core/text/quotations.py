"""Sentences that are someone's own voice, and those that hold only part of a quotation."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints, owners_of
from ..languages import lists_of
from .patterns import QUOTE_MARKS, matches

_MARK = f"[{QUOTE_MARKS}]|``|''|<<|>>"
_LEFT_OPEN = rf"(?:(?:^|[\s(:：])\"[^\s{QUOTE_MARKS}]|[“«「『]|``)(?:[^{QUOTE_MARKS}']|'[^'])*$"
_MOSTLY = 0.6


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
    if first_person := lists_of(language).first_person:
        is_voice[sentence[matches(parts.values, first_person) & (inside == 0)]] = True
    return Quoting(unpaired | within, is_voice)
