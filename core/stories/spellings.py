"""What a word has in common with its counterparts in other languages: how it begins, or its line in the glossary."""

import re
import unicodedata
from collections.abc import Sequence
from csv import DictReader, excel_tab
from functools import cache
from importlib.resources import files
from zlib import crc32

import numpy as np

from ..arrays import Ints
from ..text.words import UNSPACED, Words, analyse
from .rows import find

LETTERS = 5
# Languages transcribe one sound in many ways: Zelensky, Selenskyj; Moscow, Moskau, Moscou.
_SOUNDS = {"ph": "f", "ou": "u", "sch": "s", "ch": "s", "h": ""} | dict(zip("kqzywj", "ccsivi", strict=True))
_ACCENTS = re.compile("[\u0300-\u036f]")
_DOUBLED = re.compile(r"([a-z])\1")


def spellings_of(words: Words, language: str) -> Ints:
    """By form, a hash. All are 0 in a script without spaces, where a shared figure or brand would be a mere guess."""
    if language in UNSPACED or not len(words.forms):
        return np.zeros(len(words.forms), np.uint32)
    spellings = _beginnings(words.forms.to_pylist())
    stems, in_english = _glossary(language)
    listed, lines = find(words.stem_hash[words.stem_of_form], stems)
    spellings[listed] = in_english[lines]
    return spellings


def _beginnings(words: Sequence[str]) -> Ints:
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", "\n".join(words).casefold()))
    for written, sound in _SOUNDS.items():
        text = text.replace(written, sound)
    beginnings = (word[:LETTERS].encode() for word in _DOUBLED.sub(r"\1", text).split("\n"))
    return np.fromiter(map(crc32, beginnings), np.uint32, len(words))


@cache
def _glossary(language: str) -> tuple[Ints, Ints]:
    """The hashes of the language's listed stems, ascending, and the spelling of each one's first English word."""
    with files("newsbeam.core.languages").joinpath("glossary.tsv").open(encoding="utf-8") as file:
        lines = list(DictReader(file, dialect=excel_tab))
    words = analyse([line.get(language, "") for line in lines], language)
    stems, first = np.unique(words.stem_hash[words.stem], return_index=True)
    return stems, _beginnings([line["en"].split()[0] for line in lines])[words.text[first]]
