"""What linking needs to know of each dispatch: its hashed terms and where they stand, but not its text."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints, offsets_of, owners_of
from ..model import Dispatch
from ..settings import Settings
from ..text.words import UNSPACED, Words, analyse
from .facts import CHINESE_NUMBER, FACT_WORDS, NEGATIONS
from .frequencies import table_shares

OPENING = 2000  # characters read of a text, and of a title; a third as many where each is a syllable
LEAD_WORDS = 40
# Short of the opening's end, where two copies with different bylines are cut at different words.
FACT_WORDS_READ = 240
NAME_SHARE = 1 / 500  # where capitals say nothing, a word that is rarer than this counts as a name

# The bits of a term's marks. A NAME_PART is any word of a longer name but its last.
TITLE, LEAD, NAME, FACT, PHRASE, NAME_PART, _LOWER_CASE = 1, 2, 4, 8, 16, 32, 64
_NOT_DIGITS = bytes(byte for byte in range(256) if byte not in b"0123456789")
_TIME = pa.timestamp("us", "UTC")


def profile(dispatches: Sequence[Dispatch], settings: Settings) -> pa.Table:
    """One row per dispatch, which depends on that dispatch alone. All must be of one language."""
    language = dispatches[0].language if dispatches else ""
    opening = OPENING // 3 if language in UNSPACED else OPENING
    texts = pa.array([part[:opening] for one in dispatches for part in (one.title, one.text)], pa.string())
    # Publishers differ on "U.S." and "US".
    words = analyse(pc.replace_substring_regex(texts, r"\.([A-Z])\.", r"\1 "), language)
    offsets, *by_term = _terms(words, language)
    terms, counts, marks = (pa.ListArray.from_arrays(offsets.astype(np.int32), values) for values in by_term)
    digits = [crc32(one.text.encode().translate(None, _NOT_DIGITS)) for one in dispatches]
    return pa.table(
        {
            "dispatch_id": pa.array([one.dispatch_id for one in dispatches], pa.string()),
            "language": pa.array([language] * len(dispatches), pa.string()),
            "topic": pa.array([one.topic for one in dispatches], pa.string()),
            "published": pa.array([one.published for one in dispatches], _TIME),
            "seen": pa.array([one.seen for one in dispatches], _TIME),
            "length": pa.array([len(one.text) for one in dispatches], pa.int64()),
            "digits": pa.array(digits, pa.uint32()),
            "terms": terms,
            "counts": counts,
            "marks": marks,
        }
    )


@dataclass(frozen=True)
class Profiles:
    """A window's profiles as arrays, earliest first, and the longest first of those published together."""

    language: str
    ids: list[str]
    topics: list[str]
    published: Ints  # microseconds
    seen: Ints
    length: Ints  # of the text, in characters
    digits: Ints  # a checksum of all the digits in the text
    offsets: Ints  # dispatch i holds the entries offsets[i]:offsets[i + 1] of the next three
    terms: Ints  # ascending within a dispatch
    counts: Ints
    marks: Ints

    @classmethod
    def from_table(cls, table: pa.Table) -> "Profiles":
        table = table.sort_by([("published", "ascending"), ("length", "descending"), ("dispatch_id", "ascending")])
        column = {name: chunks.combine_chunks() for name, chunks in zip(table.column_names, table.columns, strict=True)}
        return cls(
            column["language"][0].as_py(),
            column["dispatch_id"].to_pylist(),
            column["topic"].to_pylist(),
            column["published"].to_numpy().view(np.int64),
            column["seen"].to_numpy().view(np.int64),
            column["length"].to_numpy(),
            column["digits"].to_numpy(),
            column["terms"].offsets.to_numpy().astype(np.int64),
            column["terms"].values.to_numpy(),
            column["counts"].values.to_numpy(),
            column["marks"].values.to_numpy(),
        )


def _terms(words: Words, language: str) -> tuple[Ints, Ints, Ints, Ints]:
    """Offsets, terms, counts and marks, from texts that are a title and an opening by turns."""
    dispatches = (len(words.offsets) - 1) // 2
    kept = np.flatnonzero(~words.is_stop[words.form])
    text = owners_of(words.offsets)[kept].astype(np.int64)
    term, marks = _tokens(words, kept, text, language)
    following = np.zeros_like(marks)  # the marks of the very next word, if it is kept
    following[:-1] = marks[1:] * ((np.diff(kept) == 1) & (np.diff(text) == 0))
    marks[marks & following & NAME == 0] &= 255 ^ NAME_PART
    # Two words side by side in the title or the lead are one more term.
    first = np.flatnonzero(following & LEAD)
    term = np.concatenate([term, term[first] * np.uint32(2654435761) + term[first + 1]])
    marks = np.concatenate([marks, marks[first] & marks[first + 1] & (TITLE | LEAD) | PHRASE])
    text = np.concatenate([text, text[first]])
    # One sort of packed keys brings each dispatch's occurrences of a term together.
    keys = np.sort((text // 2 << 32 | term) << 8 | marks)
    starts = np.flatnonzero(np.diff(keys >> 8, prepend=-1))
    marks = np.bitwise_or.reduceat(keys.astype(np.uint8), starts)
    marks[marks & _LOWER_CASE > 0] &= 255 ^ (NAME | NAME_PART | _LOWER_CASE)
    counts = np.diff(starts, append=len(keys)).clip(max=255).astype(np.uint8)
    entries = keys[starts] >> 8
    return offsets_of(np.bincount(entries >> 32, minlength=dispatches)), entries.astype(np.uint32), counts, marks


def _tokens(words: Words, kept: Ints, text: Ints, language: str) -> tuple[Ints, Ints]:
    """The term and the marks of each kept token."""
    lowered = pc.utf8_lower(words.forms)
    is_fact = words.is_number | _among(lowered, FACT_WORDS) | _flags(pc.match_substring_regex(lowered, CHINESE_NUMBER))
    hashes = words.stem_hash[words.stem_of_form]
    is_uncased = ~_flags(pc.utf8_is_lower(lowered)) & ~words.is_number
    is_common = table_shares(hashes, language) >= NAME_SHARE
    is_name = words.is_capitalised | is_uncased & ~is_common
    # A segmenter cuts a name that it doesn't know into single characters.
    may_lead_name = words.is_capitalised | _flags(pc.equal(pc.utf8_length(lowered), 1))
    by_form = np.where(is_name, NAME, _LOWER_CASE) | is_fact * FACT | may_lead_name * NAME_PART
    form = words.form[kept]
    marks = by_form.astype(np.uint8)[form]
    position = kept - words.offsets[text]

    # "Not guilty" is another term than "guilty".
    term = hashes[form]
    negated = np.flatnonzero(_among(lowered, NEGATIONS)[words.form][kept - 1] & (position > 0))
    term[negated] = ~term[negated]
    marks[negated] |= FACT

    marks[position >= FACT_WORDS_READ] &= 255 ^ FACT
    marks[position < LEAD_WORDS] |= LEAD
    titled = np.flatnonzero(text % 2 == 0)
    marks[titled] |= TITLE
    # Capitals say nothing in a title that has them on nearly every word.
    capitals = np.bincount(text[titled], np.where(words.is_capitalised[form[titled]], 1, -3))
    marks[titled[(capitals[text[titled]] > 0) & is_common[form[titled]]]] &= 255 ^ NAME
    return term, marks


def _among(forms: pa.Array, listed: frozenset[str]) -> Bools:
    return _flags(pc.is_in(forms, pa.array(listed, pa.string())))


def _flags(array: pa.Array) -> Bools:
    return np.asarray(array.to_numpy(zero_copy_only=False))
