"""The little that may be cut off a sentence: a dateline, a byline, a rubric or a connective. In doubt it stays."""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools
from ..languages import in_any_language, lists_of
from .boundaries import Pieces
from .labels import LABEL_OPENING
from .patterns import LOWER, OPENING_MARKS, SPACE, UPPER, any_of, matches
from .stop_words import capitalised_stop_words

_GAP = f"[{SPACE}]"
_SPACED_DASH = rf"{_GAP}+(?:--?|[–—―_]){_GAP}+"
# With no space, a hyphen or an en dash joins two names.
_DASH = rf"(?:{_GAP}*(?:--+|[—―_]+){_GAP}*|{_GAP}+[-–]{_GAP}*|(?:\.?-|–){_GAP}+)"
_NAME = f"[{UPPER}][{UPPER}{LOWER}.'’/-]*"
_PLACE = f"{_NAME}(?: (?:{_NAME}|and|de|del|es|la|al|of|on)){{0,3}}"
_CAPITALS = rf"[{UPPER}][{UPPER}.'’/-]*(?: [{UPPER}.'’/-]+){{0,4}}"
_MIXED_CASE = rf"[{UPPER}](?:[{LOWER}]|\.[{UPPER}]\.)"  # as a region is, after a town in capitals
_NO_ACRONYM = rf"(?:[{UPPER}][ '’-]?){{5}}|[A-Z]+\. [A-Z]{{4}}"
_CITY = f"(?i:{in_any_language(lambda language: language.places)})"
_DAY = r"(?:[A-Z][a-z]{2,8}\.? \d\d?|\d\d?\.? [A-Za-zäéû.]+)(?:,? \d{4})?"
_REGION_OR_DAY = rf"(?:, ?(?:{_DAY}|{_PLACE})| \({_PLACE}\))"
_AGENCY = rf"\((?:\d*[{UPPER}][^():]{{1,40}}|\w+\.com|\d\d/\d\d/\d\d)\)"
_WELL_KNOWN_AGENCY = r"\((?:CNN[A-Za-z ]*|AP|AFP|Reuters|UPI|Xinhua|Bloomberg|dpa(?:/\w+)?|EFE|[KW][A-Z]{3})\)"
_FIRST = f"[{UPPER}0-9$£€¿¡{OPENING_MARKS}]"
_SENTENCE = f"(?={_FIRST}|[a-z][A-Z]|$)"
# Not a row of figures, a photograph's date, or what someone of that name says.
_SPEAKER = in_any_language(lambda language: language.own_words)
_PROSE = rf"(?={_FIRST}.* [{LOWER}]+[ .])(?!\W?{_SPEAKER}\b|[A-Z]+ \d\d?:)"
_KEPT = in_any_language(lambda language: language.kept_labels)
_HOLDS_KEPT_LABEL = re.compile(rf"(?<![{LOWER}]){_KEPT}(?![{LOWER}/])", re.IGNORECASE)

# No dateline holds a lower-case word of four letters outside its brackets.
_MAY_BE_DATELINE = r"^(?:[^ ]| +[^a-z ]| +[a-z]{1,3}[^a-z])*? ?[-–—―_:：(（\]】讯电息]|^[A-ZÉÊ ]+\."
_LONGEST_SEARCH = 200
_REACH = 3  # sentences; further down, a dateline must open a paragraph


def cut_openings(pieces: Pieces, language: str) -> pa.Array:
    """What was nothing but a dateline comes back empty."""
    texts, owner, paragraph = pieces
    position = np.arange(len(owner)) - np.searchsorted(owner, owner)
    dated = matches(texts, _MAY_BE_DATELINE, (position < _REACH) | (np.diff(paragraph, prepend=-1) != 0))
    shorter = [
        _without_dateline(text, _datelines(language, opens_text))
        for text, opens_text in zip(texts.filter(dated).to_pylist(), (position[dated] == 0).tolist(), strict=True)
    ]
    texts = pc.replace_with_mask(texts, dated, pa.array(shorter, pa.string()))
    return _without_connectives(texts, position == 0, language)


@cache
def _datelines(language: str, opens_text: bool) -> re.Pattern[str]:
    lists = lists_of(language)
    starter = f"(?={any_of(lists.starters)} )"
    forms = [
        rf"(?:{_PLACE}(?: \d\d?)?{_REGION_OR_DAY}*,? ?)?{_WELL_KNOWN_AGENCY}(?:{_DASH}|[-–]| \| ){_SENTENCE}",
        rf"(?:(?:{_CAPITALS}|{_CITY}){_REGION_OR_DAY}*,? ?|{_PLACE} ?(?=\(CNN))?{_WELL_KNOWN_AGENCY}:? ?{_SENTENCE}",
        rf"(?:(?:(?=[^ ]{{5}}|[^ ]+ [^(]){_CAPITALS}|{_CITY}){_REGION_OR_DAY}*,? ?)?{_AGENCY}(?:{_DASH}|-){_SENTENCE}",
        rf"(?:{_CAPITALS}(?=, ?{_MIXED_CASE})|(?=[{UPPER}]{{2}}){_CITY}){_REGION_OR_DAY}*{_DASH}{_PROSE}",
        # In lower case, "Paris – Berlin trains" and "Ida Roe – Oster's mayor – said" look the same as a dateline.
        rf"(?:{_CITY}{_REGION_OR_DAY}*|{_PLACE}, (?:{_DAY}|(?:[A-Z][a-z]{{0,4}}\.){{1,2}})){_DASH}{starter}{_PROSE}",
        rf"{any_of(lists.byline_words)} {_NAME} {_NAME}(?: {_NAME})?(?:{_SPACED_DASH}| \| ){_PROSE}",
        any_of(lists.datelines),
    ]
    if opens_text:
        # Further down, a label marks a link, and capitals before a dash head a list. Short ones may be "EU" or "NATO".
        forms += [
            LABEL_OPENING,
            rf"(?={_NO_ACRONYM}){_CAPITALS}{_REGION_OR_DAY}*(?:{_SPACED_DASH}|{_DASH}{starter}){_PROSE}",
            rf"\[[a-z]*[{UPPER}][^\[\]]{{1,40}}\] (?:{_PLACE} -- )?(?=[{UPPER}])",
        ]
    return re.compile("|".join(forms))


def _without_dateline(sentence: str, dateline: re.Pattern[str]) -> str:
    """A byline may stand before it."""
    start = 0
    while (found := dateline.match(sentence, start, _LONGEST_SEARCH)) and not _HOLDS_KEPT_LABEL.search(found[0]):
        start = found.end()
    return sentence[start:].lstrip()


def _without_connectives(texts: pa.Array, opens_text: Bools, language: str) -> pa.Array:
    """Only before a capital, so that what is left reads as a sentence with no letter changed."""
    if not (connectives := lists_of(language).connectives):
        return texts
    connective = rf"^{any_of(connectives)} ([{UPPER}])"
    cut = matches(texts, connective)
    # With no comma, the word may begin the name of a work: where nothing comes before it, or as in "But Not for Me".
    cut &= ~matches(texts, f"^[^ ,]+ [{UPPER}]", cut & opens_text)
    cut &= ~matches(texts, rf"^[^ ,]+ (?:[{UPPER}][^ ]* )*{capitalised_stop_words(language)}[ '’,]", cut)
    return pc.replace_with_mask(texts, cut, pc.replace_substring_regex(texts.filter(cut), connective, r"\1"))
