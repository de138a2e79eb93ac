"""A dispatch's terms: the stems of its words, and phrases of two. Each has one entry, which says how it is used."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints
from ..languages import LANGUAGES
from ..languages.zh import NUMERAL
from ..model import Dispatch
from ..text.words import UNSPACED, Words, analyse
from .rows import mixed, row_offsets, run_starts
from .spellings import spellings_of

OPENING = 2000  # characters read of a text, and of a title; a third as many where each is a syllable
PHRASE_WORDS = 60  # phrases come from so many words of a text
# Short of the opening's end, where two copies with different bylines are cut at different words.
FACT_WORDS_READ = 240
NOWHERE = 255
# These change what a report says, as digits do, so that a version with a new one is no copy.
NEGATIONS = frozenset(word for language in LANGUAGES.values() for word in language.negations.split())
FACT_WORDS = frozenset(word for language in LANGUAGES.values() for word in language.fact_words.split())

# The bits of an entry's marks. CAPITAL and LOWER_CASE are set where the choice was the writer's.
TITLE, CAPITAL, LOWER_CASE, LONG_NAME, NUMBER, FACT, PHRASE = (1 << bit for bit in range(7))

TERM = np.dtype(
    [
        ("term", "<u4"),
        ("spelling", "<u4"),  # by which other languages know the word; 0 for a phrase
        ("context", "<u2"),  # a hash of the words on either side of its last use
        ("marks", "u1"),
        ("uses", "u1"),
        ("title_place", "u1"),  # of its first use there, in words, or NOWHERE
        ("text_place", "u1"),
        ("letters", "u1"),
    ]
)
_PARAGRAPH = "ǂ"  # a letter, so that it becomes a word


def find_terms(dispatches: Sequence[Dispatch], language: str) -> tuple[Ints, np.ndarray]:
    """Each dispatch's offset, and the entries, by ascending term within a dispatch."""
    words = _read(dispatches, language)
    text = words.text.astype(np.int64)  # by token, like the next four; a title and an opening by turns
    place = np.arange(len(text)) - words.offsets[text]
    is_break = _among(words.forms, frozenset(_PARAGRAPH))[words.form]
    opens = (place == 0) | np.roll(is_break, 1)
    term, marks = _terms_and_marks(words, place, opens)
    shape = np.where(words.is_number, 0, words.stem_hash[words.stem_of_form])[words.form]
    is_last = np.roll((place == 0) | is_break, -1)
    context = mixed(mixed(np.where(opens, 1, np.roll(shape, 1)), np.where(is_last, 1, np.roll(shape, -1))), shape) >> 8

    # A use is a word's token, or the first of a phrase's two. A stop word may stand between those.
    word = np.flatnonzero(~words.is_stop[words.form] & ~is_break)
    first, second = word[:-1], word[1:]
    is_phrase = (second - first <= 2) & (text[first] == text[second]) & ~opens[second] & (place[second] < PHRASE_WORDS)
    first, second = first[is_phrase], second[is_phrase]
    token, used = np.append(word, first), np.append(term[word], mixed(term[first], term[second]))
    phrase_marks = PHRASE | marks[first] & TITLE | marks[second] & CAPITAL | (marks[first] | marks[second]) & LOWER_CASE
    use_marks = np.append(marks[word], phrase_marks)

    keys = text[token] // 2 << 32 | used
    order = keys.argsort(kind="stable")
    starts = run_starts(keys[order])
    token, use_marks, heads = token[order], use_marks[order], starts[:-1]
    in_title, places = use_marks & TITLE > 0, place[token].clip(max=NOWHERE - 1)
    entries = np.empty(len(heads), TERM)
    entries["term"] = used[order[heads]]
    entries["marks"] = np.bitwise_or.reduceat(use_marks, heads)
    entries["spelling"] = spellings_of(words, language)[words.form[token[heads]]] * (entries["marks"] & PHRASE == 0)
    entries["context"] = context[token[starts[1:] - 1]]
    entries["uses"] = np.diff(starts).clip(max=255)
    entries["title_place"] = np.minimum.reduceat(np.where(in_title, places, NOWHERE), heads)
    entries["text_place"] = np.minimum.reduceat(np.where(in_title, NOWHERE, places), heads)
    entries["letters"] = pc.utf8_length(words.forms).to_numpy().clip(max=255)[words.form[token[heads]]]
    return row_offsets(text[token[heads]] // 2, len(dispatches)), entries


def _read(dispatches: Sequence[Dispatch], language: str) -> Words:
    opening = OPENING // 3 if language in UNSPACED else OPENING
    texts = pa.array([part[:opening] for one in dispatches for part in (one.title, one.text)], pa.string())
    # Publishers differ on "U.S." and "US".
    texts = pc.replace_substring_regex(texts, r"\.([A-Z])\.", r"\1 ")
    texts = pc.replace_substring_regex(texts, r"https?://[!-~]+", " ")
    return analyse(pc.replace_substring(texts, "\n\n", f" {_PARAGRAPH} "), language)


def _terms_and_marks(words: Words, place: Ints, opens: Bools) -> tuple[Ints, Ints]:
    """By token, like `place` and `opens`, which marks the first word of a paragraph."""
    form, lowered = words.form, pc.utf8_lower(words.forms)
    is_fact = words.is_number | _among(lowered, FACT_WORDS) | _flags(pc.match_substring_regex(lowered, f"^{NUMERAL}"))
    is_word, in_title = ~words.is_stop[form], words.text % 2 == 0

    # A capital says nothing on a first word, or in a title that has them on nearly every word.
    is_capital = words.is_capitalised[form] & is_word
    is_shouting = np.bincount(words.text, 4 * is_capital - 3 * is_word)[words.text] > 0
    is_chosen = is_capital & ~opens & ~(in_title & is_shouting)

    # "Not guilty" is another term than "guilty".
    is_negated = np.roll(_among(lowered, NEGATIONS)[form], 1) & ~opens
    term = words.stem_hash[words.stem_of_form][form]
    found = {
        TITLE: in_title,
        CAPITAL: is_chosen,
        LOWER_CASE: _flags(pc.utf8_is_lower(words.forms))[form],
        LONG_NAME: is_chosen & (np.roll(is_capital, 1) | np.roll(is_chosen, -1)),
        NUMBER: words.is_number[form],
        FACT: (is_fact[form] | is_negated) & (place < FACT_WORDS_READ),
    }
    marks = np.bitwise_or.reduce([has_it * np.uint8(mark) for mark, has_it in found.items()])
    return np.where(is_negated, ~term, term), marks


def _among(forms: pa.Array, listed: frozenset[str]) -> Bools:
    return _flags(pc.is_in(forms, pa.array(listed, pa.string())))


def _flags(array: pa.Array) -> Bools:
    return np.asarray(array.to_numpy(zero_copy_only=False))
