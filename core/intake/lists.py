"""Lists of feeds: OPML, or one address a line."""

import re

from w3lib.encoding import html_to_unicode

from ..errors import InputError
from .limits import MAX_XML_DEPTH, refuse_past_size
from .markup import one_line, unescape
from .options import Subscription
from .safe_xml import without_prolog
from .sniff import NAMED_URL, root_of

# Exported lists have bare "&", quotation marks and HTML inside their attributes, at which XML parsers stop or
# drop the feed. So an outline is taken to run up to the next one, and a value up to a quote that ends it plausibly.
# An atomic group, as a possessive one loses text before Python 3.11.5.
_OUTLINE = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)outline\b((?>(?:[^<]++|<(?!/?outline\b|!--|/body))*))", re.I | re.S)
_NAME = r"(?<![\w:?&;])(?:xmlurl|url|text|title|timezone|category|iscomment)"
_ATTRIBUTE = re.compile(
    rf"""({_NAME})\s*+=\s*+
    (?:(["'])((?:(?!{_NAME}\s*+=\s*+["']).)*?)\2(?=\s*+(?:[\w:-]++\s*+=|/?>|\Z))
    |([^\s"'>]++))""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_COMMENTED_OUT = "\0"  # in place of a location, which the outlines within inherit
_FEED_SCHEME = re.compile(r"^feed:(?://)?(?:(https?)://)?", re.IGNORECASE)


def read_list(data: bytes, parent: Subscription, content_type: str | None = None) -> list[Subscription]:
    """The feeds in order, at their locations as written. They inherit what is said of the list."""
    refuse_past_size(len(data))
    _, text = html_to_unicode(content_type, data)
    if root_of(text):
        feeds = _outlined(without_prolog(text), parent)
    else:
        lines = (re.split(r"(?:^|\s)#", line, maxsplit=1)[0].strip() for line in text.splitlines())
        locations = (found[1] if (found := NAMED_URL.fullmatch(line)) else line for line in lines if line)
        feeds = [parent._replace(location=_location(location)) for location in locations]
    if not feeds:
        raise InputError("the list names no feed")
    return feeds


def _outlined(text: str, parent: Subscription) -> list[Subscription]:
    feeds = []
    around = [parent]
    outlines = [found for found in _OUTLINE.finditer(text) if found[2] is not None]
    # Where end tags are missing, it is the feeds' that are.
    is_balanced = sum(-1 if found[1] else _opens(found) for found in outlines) <= 0
    for outline in outlines:
        if outline[1]:
            around = around[:-1] or around
            continue
        said = {
            found[1].lower(): one_line(unescape(found[3] or found[4] or ""))
            for found in _ATTRIBUTE.finditer(outline[2])
        }
        here = around[-1]._replace(timezone=said.get("timezone") or around[-1].timezone)
        if said.get("iscomment", "").lower() == "true":
            here = here._replace(location=_COMMENTED_OUT)
        if location := said.get("xmlurl") or said.get("url"):
            category = said.get("category", "").partition(",")[0].strip(" /").rpartition("/")[2]
            folder = here.folder if here.folder != parent.folder else category or here.folder
            feeds += (
                [] if here.location == _COMMENTED_OUT else [here._replace(location=_location(location), folder=folder)]
            )
        else:
            here = here._replace(folder=said.get("text") or said.get("title") or here.folder)
        if _opens(outline) and (not location or is_balanced):
            around.append(here)
        if len(around) > MAX_XML_DEPTH:
            raise InputError(f"its outlines are nested deeper than the limit of {MAX_XML_DEPTH}")
    return feeds


def _opens(outline: re.Match[str]) -> bool:
    return not outline[2].rstrip().endswith("/>")


def _location(written: str) -> str:
    written = _FEED_SCHEME.sub(lambda found: f"{found[1] or 'http'}://", one_line(written))
    return f"https://{written}" if written.lower().startswith("www.") else written
