"""Sentences that are someone's own voice, and those that have lost their quotation marks or their speaker."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints, owners_of
from ..languages import lists_of
from .boundaries import Pieces
from .patterns import HAN, LOWER, QUOTE_MARKS, SPACE, UPPER, any_of, matches

_MARK = f"[{QUOTE_MARKS}]|``|''|<<|>>"
_LETTER = f"[{UPPER}{LOWER}{HAN}0-9¿¡]"
_NO_MARK = f"(?:[^{QUOTE_MARKS}'`]|['`][^'`{QUOTE_MARKS}])"
# German closes with the marks that others open with, so what stands beside a mark tells its side.
_OPENING = rf"[„「『]|``|[“«]{_LETTER}|(?:^|[{SPACE}(])[“«]|(?:^|[{SPACE}(:：'’])[\"»][^{SPACE}{QUOTE_MARKS}.,;:)]"
_LEFT_OPEN = f"(?:{_OPENING}){_NO_MARK}*'?$"
_CLOSING = "(?:[\"”“«»]|'')"
_CLOSES_FIRST = rf"^{_NO_MARK}*(?:[,.!?。！？](?:{_CLOSING}|[{SPACE}]»)(?: |$)|(?:[^{SPACE}]{_CLOSING}|[{SPACE}]»)[,.])"

# A single mark is also an apostrophe: it opens only before a word, and surely closes only after a stop or a comma.
_QUOTED = f"[{UPPER}{LOWER}](?:[^'‘’]|['’][{UPPER}{LOWER}])*"

_DIALOGUE = "^(?:[—–―]|- )"
_TRANSCRIPT = f"^(?:[{UPPER}][{UPPER} .'’-]+|[QA]): "
_SPEAKER_FIRST = "^[^:：]{1,60}(?:: |：)"
_MOSTLY = 0.6
_LONGEST = 12  # sentences in a quotation; marks further apart are two mistakes


class Quoting(NamedTuple):
    is_half: Bools
    is_voice: Bools


def find_quoting(pieces: Pieces, language: str) -> Quoting:
    lists = lists_of(language)
    texts = _with_double_marks(pieces.text)
    parts = pc.split_pattern_regex(texts, _MARK)
    offsets = parts.offsets.to_numpy()
    sentence = owners_of(offsets)
    # Split at the marks, a sentence's parts are in turn outside and inside a quotation.
    inside = (np.arange(len(sentence)) - offsets[sentence]) % 2
    quoted = np.bincount(sentence, inside * pc.binary_length(parts.values).to_numpy(), len(texts))
    marks = np.diff(offsets) - 1

    def outside_marks(phrases: str, among: Bools) -> Bools:
        return np.bincount(sentence, matches(parts.values, phrases, among), len(texts)) > 0

    unquoted = inside == 0
    is_personal = outside_marks(f"{any_of(lists.first_person)}|{any_of(lists.address)}", unquoted)
    is_claim = outside_marks(any_of(lists.first_person), unquoted & is_personal[sentence])
    if lists.reported_speech:
        is_claim |= outside_marks(any_of(lists.reported_speech), unquoted)
    has_speaker = matches(texts, f"{_SPEAKER_FIRST}|{any_of(lists.attributions)}", is_claim)

    is_half = _in_a_quotation(pieces._replace(text=texts), marks) | _in_a_turn(pieces) | (is_claim & ~has_speaker)
    return Quoting(is_half, is_personal | (quoted > _MOSTLY * pc.binary_length(texts).to_numpy()))


def _with_double_marks(texts: pa.Array) -> pa.Array:
    """Single quotation marks become double ones, and apostrophes stay."""
    single = matches(texts, f"(?:^|[{SPACE}(])['‘][^']|[,.!?]['’](?: |$)")
    single &= ~matches(texts, "`", single)  # old wire copy has `its own' marks
    marked = texts.filter(single)
    for pattern, replacement in (
        (rf"(^|[{SPACE}(])['‘]({_QUOTED})['’]([^{UPPER}{LOWER}'’]|$)", r"\1“\2”\3"),
        (rf"(^|[{SPACE}(])['‘]({_QUOTED})$", r"\1“\2"),
        (rf"([{LOWER}][,.!?])['’]( |$)", r"\1”\2"),
    ):
        marked = pc.replace_substring_regex(marked, pattern, replacement)
    return pc.replace_with_mask(texts, single, marked)


def _in_a_quotation(pieces: Pieces, marks: Ints) -> Bools:
    """Sentences that hold one end of a quotation, or lie between its ends."""
    texts, dispatch, paragraph = pieces
    is_odd = marks % 2 == 1
    closes = matches(texts, _CLOSES_FIRST, marks > 0)
    opens = matches(texts, _LEFT_OPEN, is_odd | closes)
    unpaired = is_odd | (closes & opens)
    closes &= unpaired

    before = _latest(unpaired)
    after = len(texts) - 1 - _latest(unpaired[::-1])[::-1]
    # Only English opens the marks again in each paragraph. A teaser may begin or end inside a quotation.
    is_between = opens[before] & closes[after] & (dispatch[before] == dispatch[after]) & (after - before <= _LONGEST)
    follows_opening = opens[before] & (paragraph[before] == paragraph)
    is_first = ~unpaired[before] | (paragraph[before] != paragraph)
    precedes_closing = closes[after] & (marks[after] == 1) & (paragraph[after] == paragraph) & is_first
    within: Bools = unpaired | is_between | follows_opening | precedes_closing
    return within


def _in_a_turn(pieces: Pieces) -> Bools:
    """A paragraph of dialogue, or a transcript's paragraph after the sentence with its speaker's name."""
    texts, _, paragraph = pieces
    opens_paragraph = np.diff(paragraph, prepend=-1) != 0
    is_turn = matches(texts, f"{_DIALOGUE}|{_TRANSCRIPT}", opens_paragraph)
    within: Bools = (is_turn[_latest(opens_paragraph)] & ~opens_paragraph) | matches(texts, _DIALOGUE, is_turn)
    return within


def _latest(found: Bools) -> Ints:
    """For each place, the last one up to it that was found, or else the first."""
    return np.maximum.accumulate(np.where(found, np.arange(len(found)), 0))
