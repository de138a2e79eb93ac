"""The number of dead or injured that a sentence reports."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Floats

_SPELT = {
    "en": "one two three four five six seven eight nine ten eleven twelve",
    "fr": "un deux trois quatre cinq six sept huit neuf dix onze douze",
    "zh": "一 两 三 四 五 六 七 八 九 十",
}
_DIGITS = r"\d{1,3}(?:[,\x{a0}\x{202f} ]\d{3}){1,2}|\d{1,7}"
_ABOUT_EN = r"(?:(?:at least|more than|over|about|nearly|some|up to|around|almost) )?"
_ABOUT_FR = r"(?:(?:au moins|plus de|près de|environ|quelque) )?"
_NO_COUNT_EN = r"(?:[.,;]?$|[.,;]? (?:[^ym]|m[^io]))"  # not "30 years", "4 months" or "2 miles"
_PEOPLE_WERE = r"(?:^| )# (?:(?:[a-z]+s|people|[a-z]*men|children) )?(?:(?:were|are|have|had|been|was|now|confirmed) )*"
# By language, a list for the dead and one for the injured, the surest first. # stands for the number.
_PATTERNS = {
    "en": (
        (
            rf"\b(?:death toll|number of dead)\b[^.;]{{0,70}}? (?:to|at|reached|passed|tops|hits) {_ABOUT_EN}#\b",
            rf"\bkill(?:s|ed|ing)? {_ABOUT_EN}#{_NO_COUNT_EN}",
            rf"{_PEOPLE_WERE}(?:killed|dead|died|deaths)\b",
        ),
        (rf"\b(?:injur|wound)(?:s|es|ed|ing) {_ABOUT_EN}#{_NO_COUNT_EN}", rf"{_PEOPLE_WERE}(?:injured|wounded|hurt)\b"),
    ),
    "fr": (
        (
            r"(?:^| )# (?:\pL+s )?(?:(?:ont|sont|été|a|est) ){0,2}(?:morte?s?|tuée?s?|décès|décédée?s?|péri)(?:\PL|$)",
            rf"\b(?:tué|tuant|tue|mort de|la vie à) {_ABOUT_FR}# ",
        ),
        (r"(?:^| )# (?:\pL+s )?(?:(?:ont|sont|été|a|est) ){0,2}blessée?s?",),
    ),
    "zh": (
        (r"#[余多]?[人名]\p{Han}{0,4}?(?:死亡|遇难|丧生|身亡)", r"(?:死亡|遇难)人数\p{Han}{0,6}?#", r"#死"),
        (r"#[余多]?[人名]\p{Han}{0,4}?受伤", r"受伤人数\p{Han}{0,6}?#", r"#伤"),
    ),
}


def read_tolls(texts: Sequence[str], language: str) -> Floats:
    """A row for the dead and one for the injured, with 0 where a text gives no figure."""
    tolls = np.zeros((2, len(texts)))
    if language not in _PATTERNS or not texts:
        return tolls
    spelt = {word: value for value, word in enumerate(_SPELT[language].split(), 1)}
    figure = "|".join([_DIGITS, *spelt])
    array = pc.utf8_lower(pa.array(texts, pa.string()))
    for toll, patterns in zip(tolls, _PATTERNS[language], strict=True):
        # Finding a match is far cheaper than taking it apart.
        rows = pc.indices_nonzero(pc.match_substring_regex(array, "|".join(patterns).replace("#", f"(?:{figure})")))
        for pattern in reversed(patterns) if len(rows) else ():
            found = pc.extract_regex(array.take(rows), pattern.replace("#", f"(?P<figure>{figure})")).to_pylist()
            for row, match in zip(rows.to_pylist(), found, strict=True):
                if match:
                    toll[row] = spelt.get(match["figure"]) or int(re.sub(r"\D", "", match["figure"]))
    return tolls
