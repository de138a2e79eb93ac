"""Labels around a title or a teaser that are no part of its news: rubrics, live labels and outlets' names."""

import re

from ..languages import in_any_language
from ..model import Dispatch
from .patterns import HAN, OPENING_MARKS, SPACE, UPPER

_RUBRIC = in_any_language(lambda language: language.rubrics)
_LIVE_LABEL = in_any_language(lambda language: language.live_labels)
_LABEL = f"(?i:{_RUBRIC}|{_LIVE_LABEL})"
_GAP = f"[{SPACE}]"
_SEPARATOR = rf"{_GAP}?[.:]{_GAP}+|{_GAP}+(?:--?|[–—|]){_GAP}+|{_GAP}*[：丨｜]{_GAP}*|(?<=\d)-(?=[A-Z])"
LABEL_OPENING = rf"{_LABEL}(?:{_SEPARATOR})(?=[{UPPER}{HAN}0-9$£€¿¡»{OPENING_MARKS}])"
_OPENING = re.compile(LABEL_OPENING)
_MAY_OPEN = re.compile("[^-.:–—|：丨｜]{0,50}+[-.:–—|：丨｜]")  # far quicker to rule out
_CLOSING = re.compile(rf" [(\[]\+?{_LABEL}[)\]]$")
_LAST_PART = re.compile(rf"(.*\S)(?: [-–—－·] | ?[|｜] ?|(?<=[{HAN}？！”])[_—-](?=[{HAN}]))(.+)")
_MARK = re.compile(f"[|｜]| [-–—－·] |[_—-][{HAN}]")
_NO_NEWS = re.compile(f"{_LABEL}|{in_any_language(lambda language: language.site_names)}")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_LONGEST_TITLE = 400
_SHORTEST_HEADLINE = 8  # characters


def bare_title(dispatch: Dispatch) -> str:
    """Any other name after a dash or a bar stays: it may be who made the claim, or whose opinion this is."""
    title = dispatch.title.strip()
    while len(title) <= _LONGEST_TITLE and len(shorter := _without_a_label(title, dispatch.source)) < len(title):
        if len(shorter) < _SHORTEST_HEADLINE:
            break
        title = shorter
    return title


def _without_a_label(title: str, source: str) -> str:
    if _MAY_OPEN.match(title) and (label := _OPENING.match(title)):
        return title[label.end() :]
    if title.endswith((")", "]")) and (label := _CLOSING.search(title)):
        return title[: label.start()].rstrip()
    parts = _MARK.search(title) and _LAST_PART.fullmatch(title)
    return parts[1] if parts and (_NO_NEWS.fullmatch(parts[2]) or _names_outlet(parts[2], source)) else title


def _names_outlet(words: str, source: str) -> bool:
    name, outlet = (_NOT_A_LETTER.sub("", one.lower()).removeprefix("the") for one in (words, source))
    site = _NOT_A_LETTER.sub("", source.lower().removeprefix("www.").partition(".")[0]).removeprefix("the")
    return bool(name) and name in (outlet, site, f"{site}news")
