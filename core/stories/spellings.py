"""What a word has in common with its counterparts in other languages: how it begins, or its line in the glossary."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from csv import DictReader, excel_tab
from functools import cache
from importlib.resources import files
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Floats, Ints
from ..text.words import UNSPACED, Words, analyse
from .rows import find

LETTERS = 5
COMPOUNDING = ("de",)
SHORTEST_COMPOUND, SHORTEST_PART = 9, 4  # letters
# Of news, as the glossary marks them. In these, the reports of many events share most of their words.
FIELDS = ("sport", "weather", "war", "market")
# Languages transcribe one sound in many ways: Zelensky, Selenskyj; Moscow, Moskau, Moscou.
_SOUNDS = {"ph": "f", "ou": "u", "sch": "s", "ch": "s", "h": ""} | dict(zip("kqzywj", "ccsivi", strict=True))
_ACCENTS = re.compile("[\u0300-\u036f]")
_DOUBLED = re.compile(r"([a-z])\1")


def spellings_of(words: Words, language: str) -> Ints:
    """By form, a hash. All are 0 in a script without spaces, where a shared figure or brand would be a mere guess."""
    if language in UNSPACED or not len(words.forms):
        return np.zeros(len(words.forms), np.uint32)
    spellings = _beginnings(words.forms.to_pylist())
    if language in COMPOUNDING:
        compounds, in_english = _by_first_part(pc.utf8_lower(words.forms), language)
        spellings[compounds] = in_english
    stems, in_english = _glossary(language)
    listed, lines = find(words.stem_hash[words.stem_of_form], stems)
    spellings[listed] = in_english[lines]
    return spellings


def field_shares(spellings: Ints, holder: Ints, count: int) -> Floats:
    """(dispatches, fields), from 0 to 1: how much of each one's wording is a field's. The arrays are by entry."""
    listed, fields = _field_spellings()
    found, slots = find(spellings, listed)
    hits = np.bincount(holder[found] * len(FIELDS) + fields[slots], minlength=count * len(FIELDS))
    words = np.bincount(holder, spellings != 0, count)
    shares: Floats = np.tanh(10 * hits.reshape(count, len(FIELDS)) / (10 + words[:, None]))
    return shares


def _beginnings(words: Sequence[str]) -> Ints:
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", "\n".join(words).casefold()))
    for written, sound in _SOUNDS.items():
        text = text.replace(written, sound)
    beginnings = (word[:LETTERS].encode() for word in _DOUBLED.sub(r"\1", text).split("\n"))
    return np.fromiter(map(crc32, beginnings), np.uint32, len(words))


def _by_first_part(words: pa.Array, language: str) -> tuple[Ints, Ints]:
    """The long words that hold a word of the glossary, as "Brandkatastrophe" does "Brand", and its spelling."""
    lines = {word: line for line in _lines() for word in line[language].lower().split() if len(word) >= SHORTEST_PART}
    parts = sorted(lines, key=len, reverse=True)
    long = (pc.utf8_length(words).to_numpy() >= SHORTEST_COMPOUND).nonzero()[0]
    # The shortest parts turn up by chance within words.
    pattern = "|".join("^" * (len(part) == SHORTEST_PART) + part for part in parts)
    found = pc.struct_field(pc.extract_regex(words.take(long), f"(?P<part>{pattern})"), "part")
    part = pc.index_in(found, pa.array(parts)).fill_null(-1).to_numpy()
    return long[part >= 0], _in_english([lines[word] for word in parts])[part[part >= 0]]


@cache
def _glossary(language: str) -> tuple[Ints, Ints]:
    """The hashes of the language's listed stems, ascending, and the spelling of each one's first English word."""
    words = analyse([line.get(language, "") for line in _lines()], language)
    stems, first = np.unique(words.stem_hash[words.stem], return_index=True)
    return stems, _in_english(_lines())[words.text[first]]


@cache
def _field_spellings() -> tuple[Ints, Ints]:
    """The spellings of the words that have a field, ascending, and the number of each one's field."""
    lines = [line for line in _lines() if line["field"]]
    spellings, first = np.unique(_in_english(lines), return_index=True)
    return spellings, np.array([FIELDS.index(line["field"]) for line in lines])[first]


def _in_english(lines: Sequence[Mapping[str, str]]) -> Ints:
    return _beginnings([line["en"].split()[0] for line in lines])


@cache
def _lines() -> list[dict[str, str]]:
    with files("newsbeam.core.languages").joinpath("glossary.tsv").open(encoding="utf-8") as file:
        return list(DictReader(file, dialect=excel_tab, restval=""))
