"""Makes real XML, which is often malformed, safe to hand to a forgiving parser."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

from ..errors import InputError
from .limits import MAX_XML_DEPTH
from .markup import unescape
from .sniff import root_of

_TOKEN = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<(/?)([A-Za-z][\w:.-]*+)([^<>]*+)>", re.DOTALL)
# Stray HTML leaves these open without nesting anything.
_SELF_CLOSING = frozenset({"br", "hr", "img", "p", "li", "td", "tr", "input", "meta"})
_VALUE = re.compile(r"""\b(?:term|href|url)=(["'])(.*?)\1""")  # of an element without content
_REFERENCES = re.compile(r"(?:&#(?:\d+|[xX][0-9a-fA-F]+);)+")
_ASCII_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def without_prolog(text: str) -> str:
    """From the root element on. With the DOCTYPE go all entity declarations, so none is expanded or fetched."""
    root = root_of(text)
    text = _ASCII_CONTROLS.sub("", text[root.start() if root else 0 :])
    return _REFERENCES.sub(_valid_references, text.replace("<!ENTITY", "&lt;!ENTITY"))


def renamed(text: str, new_name: Callable[[str], str]) -> str:
    """With other names for the elements; CDATA sections and comments stay as they are."""
    return _TOKEN.sub(lambda tag: f"<{tag[1]}{new_name(tag[2])}{tag[3]}>" if tag[2] else tag[0], text)


def elements_named(text: str, names: Collection[str]) -> list[dict[str, Any]]:
    """Each such element's children by their names without prefixes: a text, a dict, or a list of several."""
    found: list[dict[str, Any]] = []
    stack: list[tuple[str, dict[str, Any], int]] = []  # each open element's name, children and start of content
    opened: Counter[str] = Counter()
    for tag in _TOKEN.finditer(text):
        name = (tag[2] or "").rpartition(":")[2]
        if not name or name.lower() in _SELF_CLOSING:
            continue
        if not stack:
            if not tag[1] and name.lower() in names:
                found.append({})
                stack += [] if tag[3].endswith("/") else [(name, found[-1], tag.end())]
                opened = Counter([name])
        elif tag[3].endswith("/"):
            _add(stack[-1][1], name, "".join(unescape(value) for _, value in _VALUE.findall(tag[3])[:1]))
        elif not tag[1]:
            stack.append((name, {}, tag.end()))
            opened[name] += 1
        elif opened[name]:
            while (closed := stack.pop())[0] != name:
                opened[closed[0]] -= 1
            opened[name] -= 1
            if stack:
                _add(stack[-1][1], name, closed[1] or _content(text[closed[2] : tag.start()]))
    return found


def _add(children: dict[str, Any], name: str, value: object) -> None:
    if name not in children:
        children[name] = value
    elif isinstance(children[name], list):
        children[name].append(value)
    else:
        children[name] = [children[name], value]


def _content(written: str) -> str:
    parts = re.split(r"<!\[CDATA\[(.*?)(?: ?\]\]>|\Z)", written, flags=re.DOTALL)
    return "".join(part if number % 2 else unescape(part) for number, part in enumerate(parts)).strip()


def unclosed_elements(text: str) -> list[str]:
    """Those still open at the end, outermost first, without prefixes. Refuses nesting past the limit."""
    stack: list[str] = []
    depths: Counter[str] = Counter()
    for name, is_end in _tags(text):
        if not is_end:
            stack.append(name)
            depths[name] += 1
            if len(stack) > MAX_XML_DEPTH:
                raise InputError(f"its elements are nested deeper than the limit of {MAX_XML_DEPTH}")
        elif depths[name]:
            while (closed := stack.pop()) != name:
                depths[closed] -= 1
            depths[name] -= 1
    return stack


def _tags(text: str) -> Iterator[tuple[str, bool]]:
    for found in _TOKEN.finditer(text):
        name = (found[2] or "").rpartition(":")[2].lower()
        if name and name not in _SELF_CLOSING and not found[3].endswith("/"):
            yield name, bool(found[1])


def _valid_references(run: re.Match[str]) -> str:
    """Joins the halves of an emoji, and drops the numbers that name no character: feedparser fails on both."""
    numbers = (number for number in re.findall(r"#0*(\w+)", run[0]) if len(number) < 10)
    codes = (int(number[1:], 16) if number[0] in "xX" else int(number) for number in numbers)
    text = "".join(chr(code) for code in codes if code in (9, 10, 13) or 32 <= code <= 0x10FFFF)
    whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    return "".join(f"&#{ord(character)};" for character in whole)
