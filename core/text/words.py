"""A batch of texts as arrays of word numbers. Each distinct word is lowered, stemmed and hashed once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from unicodedata import category
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import Stemmer

from ..arrays import Bools, Ints, offsets_of, owners_of, ranges
from .stop_words import stop_words

# Written without spaces between words.
UNSPACED = frozenset({"zh", "ja", "th", "lo", "km", "my"})
_ASCII_PUNCTUATION_TO_SPACE = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_MOST_REMEMBERED = 500_000  # words of a language


@dataclass(frozen=True)
class Words:
    """A token is one occurrence of a form (a word as written), and forms share stems.

    Stems are numbered in the order of their hashes, so any two keep their order whatever else is in the batch.
    """

    offsets: Ints  # text i holds the tokens offsets[i]:offsets[i + 1]
    form: Ints  # by token
    forms: pa.Array  # by form, like the next four
    stem_of_form: Ints
    is_stop: Bools
    is_capitalised: Bools
    is_number: Bools  # starts with a digit
    stem_hash: Ints  # by stem: 32 bits, the same in every batch

    @cached_property
    def stem(self) -> Ints:
        """By token."""
        return self.stem_of_form[self.form]

    @cached_property
    def text(self) -> Ints:
        """By token: the text that holds it."""
        return owners_of(self.offsets)


def analyse(texts: Sequence[str] | pa.Array, language: str) -> Words:
    offsets, form, forms = _tokenise(texts, language)
    lowered = pc.utf8_lower(forms)
    stem_hash, stem_of_form = np.unique(_stem_hashes(lowered.to_pylist(), language), return_inverse=True)
    initials = pc.utf8_slice_codeunits(forms, 0, 1)
    is_stop = pc.is_in(lowered, pa.array(stop_words(language), pa.string()))
    # "US" and "WHO" are names, not pronouns.
    is_stop = pc.and_not(is_stop, pc.is_in(forms, pa.array(["US", "WHO", "UE"])))
    flags = (is_stop, pc.utf8_is_upper(initials), pc.utf8_is_digit(initials))
    stop, capitalised, number = (flag.to_numpy(zero_copy_only=False) for flag in flags)
    return Words(offsets, form, forms, stem_of_form.astype(np.int32), stop, capitalised, number, stem_hash)


def _tokenise(texts: Sequence[str] | pa.Array, language: str) -> tuple[Ints, Ints, pa.Array]:
    """Split on ASCII marks first, which is cheap; only the distinct pieces meet the Unicode pattern."""
    if language in UNSPACED:
        texts = [_spaced(text, language) for text in (texts.to_pylist() if isinstance(texts, pa.Array) else texts)]
    array = pa.array(texts, pa.string())
    nulls, bounds, data = array.buffers()
    blanked = pa.py_buffer(data.to_pybytes().translate(_ASCII_PUNCTUATION_TO_SPACE))
    split = pc.ascii_split_whitespace(
        pa.Array.from_buffers(array.type, len(array), [nulls, bounds, blanked], offset=array.offset)
    )
    pieces = split.values.dictionary_encode()

    parts = pc.split_pattern_regex(pieces.dictionary, _marks_among(pieces.dictionary))
    is_word = pc.binary_length(parts.values).to_numpy() > 0
    forms = parts.values.filter(is_word).dictionary_encode()
    first_word = offsets_of(is_word)[parts.offsets.to_numpy()]

    piece = pieces.indices.to_numpy()
    counts = np.diff(first_word)[piece]
    form = forms.indices.to_numpy()[ranges(first_word[piece], counts)]
    return offsets_of(counts)[split.offsets.to_numpy()], form, forms.dictionary


def _marks_among(pieces: pa.Array) -> str:
    """A pattern for the characters that part words. Naming them is quicker than compiling Unicode's classes."""
    characters = set("".join(pieces.filter(pc.invert(pc.string_is_ascii(pieces))).to_pylist()))
    return f"[ {''.join(one for one in characters if category(one)[0] not in 'LNM')}]+"


def _spaced(text: str, language: str) -> str:
    if language in ("zh", "ja"):
        import rjieba

        return " ".join(rjieba.cut(text))
    # With no dictionary for the script, runs of four letters stand in for words.
    return " ".join(run[at : at + 4] for run in text.split() for at in range(0, len(run), 4))


def _stem_hashes(words: list[str], language: str) -> Ints:
    known = _remembered(language)
    if len(known) > _MOST_REMEMBERED:
        _remembered.cache_clear()  # another thread may still be reading this one
    new = [word for word in words if word not in known]
    known.update(zip(new, map(crc32, map(str.encode, _stems(new, language))), strict=True))
    return np.fromiter(map(known.__getitem__, words), np.uint32, len(words))


@cache
def _remembered(language: str) -> dict[str, int]:
    return {}


def _stems(words: list[str], language: str) -> list[str]:
    try:
        # Without the stemmer's own cache, as each word comes once.
        return list(Stemmer.Stemmer(language, 0).stemWords(words))
    except KeyError:
        return words
