"""From what a user types to a tree of phrases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from ..errors import UsageError
from .folding import fold

if TYPE_CHECKING:
    from lark import Lark

JOINERS = "-‐‑–'’"  # within a phrase, these and a space stand for each other
_LONGEST = 2000  # characters
_DEEPEST = 20  # parentheses
_COMMAS = "[,，、]"
_QUOTES = "[“”„«»]"
_OPERATOR = re.compile(r'\b(?:AND|OR|NOT)\b|(?:^|[\s,(-])"|\w\*(?:$|[\s,)"])|[^\s,，、]\s+-[\w(]|^\s*-[^,，、]*$')
_GRAMMAR = r"""
    group: alternative (("OR" | ",") alternative)*
    alternative: _factor ("AND"? _factor)*
    _factor: _atom | negation | exclusion
    negation: "NOT" _atom
    exclusion: _DASH _atom
    _atom: PHRASE | WORD | "(" group ")"
    _DASH.2: /-(?=[^\s-])/
    PHRASE: /"[^"]*"\*?/
    WORD: /[^\s()",]+/
    %ignore /\s+/
"""


@dataclass(frozen=True)
class Phrase:
    words: tuple[str, ...]  # folded
    is_prefix: bool = False  # its last word may go on


@dataclass(frozen=True)
class Group:
    """Holds where all the parts of some alternative do, and none of the exclusions."""

    alternatives: tuple[tuple["Query", ...], ...]
    exclusions: tuple["Query", ...] = ()


Query: TypeAlias = Phrase | Group


def parse_query(text: str) -> Query:
    """Words side by side must all be there, in any place. A plain list with commas is one of phrases."""
    if is_plain(text) and re.search(_COMMAS, text):
        return parse_phrases(text)
    from lark import UnexpectedInput

    spelt = re.sub(_COMMAS, ",", re.sub(_QUOTES, '"', text)).strip(", \t\n")
    if len(spelt) > _LONGEST or spelt.count("(") > _DEEPEST:
        raise UsageError(f"a query has at most {_LONGEST:,} characters and {_DEEPEST} pairs of parentheses")
    try:
        return _group(_parser().parse(spelt), text)
    except UnexpectedInput:
        fault = "has an open quotation mark or parenthesis, or an operator with nothing beside it"
        raise UsageError(f"{text!r} {fault if spelt else 'has no phrase to look for'}") from None


def parse_match(text: str) -> Query:
    """As `parse_query`, except that plain words with no comma are a list too, of one phrase."""
    return parse_phrases(text) if is_plain(text) else parse_query(text)


def parse_phrases(listed: str) -> Group:
    """`PHRASE,PHRASE,-EXCLUSION`, in which no other sign has a meaning."""
    parts = [part.strip() for part in re.split(_COMMAS, listed) if part.strip()]
    for part in parts:
        if not _has_letter(part):
            raise UsageError(f"the phrase {part!r} has no letter or digit")
    wanted = tuple((_phrase(part),) for part in parts if not part.startswith("-"))
    if not wanted:
        raise UsageError(f"{listed!r} has no phrase to look for: write PHRASE,PHRASE,-EXCLUSION")
    return Group(wanted, tuple(_phrase(part) for part in parts if part.startswith("-")))


def is_plain(text: str) -> bool:
    return not _OPERATOR.search(re.sub(_QUOTES, '"', text))


def wanted_phrases(query: Query) -> Iterator[Phrase]:
    if isinstance(query, Phrase):
        yield query
    else:
        yield from (phrase for parts in query.alternatives for part in parts for phrase in wanted_phrases(part))


def loosened(query: Query) -> Query:
    """With the words of each wanted phrase in any place."""
    if isinstance(query, Phrase):
        words = [word for word in query.words if word != "and"] or query.words
        return Group((tuple(Phrase((word,), query.is_prefix) for word in words),))
    return Group(tuple(tuple(map(loosened, parts)) for parts in query.alternatives), query.exclusions)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="group", parser="lalr", lexer="basic")


def _group(tree: Any, text: str) -> Group:
    """`-x` holds for the whole group, and `NOT x` for its own alternative."""
    alternatives: list[tuple[Query, ...]] = []
    exclusions: list[Query] = []
    for alternative in tree.children:
        kinds: dict[str, list[Any]] = {"wanted": [], "negation": [], "exclusion": []}
        for factor in alternative.children:
            if (kind := getattr(factor, "data", "")) in kinds:
                kinds[kind] += factor.children
            elif factor != "and" or len(alternative.children) == 1:
                kinds["wanted"].append(factor)
        wanted, negated, excluded = (_atoms(atoms, text) for atoms in kinds.values())
        exclusions += excluded if wanted else (*excluded, *negated)
        if wanted:
            alternatives.append((Group((wanted,), negated),) if negated else wanted)
    if not alternatives:
        raise UsageError(f"{text!r} has no phrase to look for")
    return Group(tuple(alternatives), tuple(exclusions))


def _atoms(atoms: Sequence[Any], text: str) -> tuple[Query, ...]:
    """A lone sign, such as the & of "Marks & Spencer", is passed over."""
    kept = (atom for atom in atoms if not isinstance(atom, str) or _has_letter(atom))
    return tuple(_token(atom) if isinstance(atom, str) else _group(atom, text) for atom in kept)


def _token(token: str) -> Phrase:
    bare = token.replace('"', "").strip()
    return _phrase(bare.rstrip("*"), is_prefix=bare.endswith("*"))


def _phrase(text: str, is_prefix: bool = False) -> Phrase:
    return Phrase(tuple(word for word in re.split(rf"[\s{re.escape(JOINERS)}]+", fold(text)) if word), is_prefix)


def _has_letter(text: str) -> bool:
    return any(map(str.isalnum, fold(text)))
