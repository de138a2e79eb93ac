"""Topics that a user names by phrases, as in `Rates=interest rate,central bank,-river bank`."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .errors import UsageError
from .model import OTHER_TOPIC, Dispatch

if TYPE_CHECKING:
    import pyarrow as pa

    from .arrays import Bools

# Scripts with no spaces between words: there, any two characters may have a word's edge between them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_ACCENTS = r"[\x{300}-\x{36f}\x{ad}]+"  # and the soft hyphen
# Letters that Unicode does not take apart.
_PLAIN_LETTERS = {"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}


class NamedTopic(NamedTuple):
    name: str
    phrases: tuple[str, ...]
    exclusions: tuple[str, ...]


def parse_topic(rule: str) -> NamedTopic:
    name, equals, phrases = rule.partition("=")
    if not equals or not name.strip():
        raise UsageError(f"{rule!r} is not of the form NAME=PHRASE,PHRASE,-EXCLUSION")
    return _topic(name.strip(), phrases)


def mentions(phrases: str, dispatches: Sequence[Dispatch]) -> Sequence[bool]:
    """Does each dispatch hold one of `PHRASE,PHRASE,-EXCLUSION`'s phrases, and none of its exclusions?"""
    return list(map(bool, _matches(_topic("", phrases), _searchable(dispatches))))


def assign_topics(dispatches: Sequence[Dispatch], rules: Sequence[str]) -> list[Dispatch]:
    """A record's own topic, else the first named one that it mentions, else its feed's folder, else Other."""
    assigned = list(dispatches)
    open_rows = [row for row, one in enumerate(assigned) if not (one.topic and one.topic_origin == "record")]
    named: dict[int, str] = {}
    if rules and open_rows:
        texts = _searchable([assigned[row] for row in open_rows])
        for topic in map(parse_topic, rules):
            for match in _matches(topic, texts).nonzero()[0]:
                named.setdefault(open_rows[match], topic.name)
    for row in open_rows:
        dispatch = assigned[row]
        if row in named:
            name, origin = named[row], "named"
        else:
            name, origin = (dispatch.folder, "folder") if dispatch.folder else (OTHER_TOPIC, "none")
        if (name, origin) != (dispatch.topic, dispatch.topic_origin):
            assigned[row] = dispatch._replace(topic=name, topic_origin=origin)
    return assigned


def _topic(name: str, listed: str) -> NamedTopic:
    parts = [part.strip() for part in re.split("[,，、]", listed) if part.strip()]
    for part in parts:
        if not any(map(str.isalnum, part)):
            raise UsageError(f"the phrase {part!r} has no letter or digit")
    phrases = tuple(part for part in parts if not part.startswith("-"))
    if not phrases:
        raise UsageError(f"{listed!r} has no phrase to look for: write PHRASE,PHRASE,-EXCLUSION")
    return NamedTopic(name, phrases, tuple(part[1:].strip() for part in parts if part.startswith("-")))


def _searchable(dispatches: Sequence[Dispatch]) -> "pa.Array":
    return _folded([f"{dispatch.title}\n\n{dispatch.text}" for dispatch in dispatches])


def _folded(texts: Sequence[str]) -> "pa.Array":
    """In lower case, without accents."""
    import pyarrow as pa
    import pyarrow.compute as pc

    # Taken apart, the trade mark sign would become two more letters of the name before it.
    apart = [unicodedata.normalize("NFKD", text.replace("™", " ")) for text in texts]
    folded = pc.replace_substring_regex(pc.utf8_lower(pa.array(apart, pa.large_string())), _ACCENTS, "")
    for letter, plain in _PLAIN_LETTERS.items():
        folded = pc.replace_substring_regex(folded, letter, plain)
    return folded


def _matches(topic: NamedTopic, texts: "pa.Array") -> "Bools":
    import numpy as np
    import pyarrow.compute as pc

    def holds_any(phrases: Sequence[str]) -> "Bools":
        found = np.zeros(len(texts), bool)
        for phrase in _folded(phrases).to_pylist():
            found |= pc.match_substring_regex(texts, _pattern(phrase)).to_numpy(zero_copy_only=False)
        return found

    return holds_any(topic.phrases) & ~holds_any(topic.exclusions)


def _pattern(phrase: str) -> str:
    """The phrase as whole words. A space, a hyphen and an apostrophe stand for each other; other marks must match."""
    import pyarrow.compute as pc

    def edge(character: str, end: str) -> str:
        is_unspaced = pc.match_substring_regex(character, f"[{_UNSPACED}]").as_py()
        return "" if is_unspaced else rf"(?:{end}|[^\pL\pN\pM]|[{_UNSPACED}])"

    joiners = "-‐‑–'’"
    words = [word for word in re.split(rf"[\s{re.escape(joiners)}]+", phrase) if word]
    literals = ["".join(rf"\x{{{ord(character):x}}}" for character in word) for word in words]
    # One line break may fall inside a phrase, but not the blank line between paragraphs.
    gap = rf"(?:[{joiners} \t\r]+\n?|\n)[ \t]*"
    return edge(words[0][0], "^") + gap.join(literals) + edge(words[-1][-1], "$")
