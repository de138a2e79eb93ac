"""Publishers' text stays text, and their links stay web links, in every form."""

import re
from urllib.parse import quote

from ...terminal import printable

_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_BREAKING_SPACE = re.compile("[ \t\n\u2028\u2029]+")
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]", re.IGNORECASE)
_MARKDOWN_SYNTAX = re.compile(
    r"""[\\`*_\[\]<>&~|#$@{}]  # inline syntax, HTML, mathematics, mentions and attributes
    | ^[-+=:] | !$             # lists, rules, and an image that a following link would complete
    | :(?=//) | (?<=www)\.     # addresses that would become links""",
    re.VERBOSE | re.IGNORECASE,
)


def one_line(text: str) -> str:
    return _BREAKING_SPACE.sub(" ", _NOT_IN_XML.sub("", printable(text))).strip()


def web_link(url: str | None) -> str:
    """Empty unless it is an http or https address. No character is left that could end a link early."""
    url = (url or "").strip()
    return quote(url, safe="%/:?#[]@!$&*+,;=", errors="replace") if _WEB_ADDRESS.match(url) else ""


def markdown_text(text: str) -> str:
    escaped = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line(text))
    return re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", escaped)
