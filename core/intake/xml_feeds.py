"""RSS, Atom and news sitemaps."""

import io
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from ..errors import InputError
from .credit import Origin, is_list_of_links, permalinks_in
from .entries import Entry
from .feed_text import field, text_from, title_from
from .limits import refuse_past_entries
from .links import web_url
from .records import as_json
from .safe_xml import elements_named, renamed, unclosed_elements, without_prolog

# One odd value in these makes feedparser fail or crawl on the whole feed. Where needed, they are read without it.
_UNUSED = re.compile(
    r"(?:\w+:)?(?:author|creator|contributor|publisher|managingeditor|webmaster|category|subject|tags|keywords"
    r"|license|width|height|player|where|point|line|box|polygon|pos|poslist|exterior|linearring|linestring)",
    re.IGNORECASE,
)
_MEDIA_PREFIX = re.compile(r"""xmlns:(\w+)=["']https?://search\.yahoo\.com/mrss""")
_RELATIVE_BASE = re.compile(r"""xml:base=["'](?!https?:)[^"']""")
_NO_ADDRESS = "https://feed.invalid"
_FULL_TEXT = re.compile(r"(?:\w+:)?(?:full[_-]?text|full[_-]?content|article[_-]?(?:body|text))", re.IGNORECASE)
_BASE64 = re.compile(r"[\w+/=\r\n]*")
_BREAKS_OFF = "the feed breaks off before its end"
_BROKEN_ENTRY = ("malformed", "the feed breaks off inside this entry")


class Parsed(NamedTuple):
    """A feed of any format."""

    about: Entry  # what it says of itself
    entries: list[Entry]
    origins: list[Origin]
    own_fields: Callable[[], Sequence[Any]]  # each entry's, as written; seldom needed
    problem: str | None = None  # why entries may be missing


def parse_xml(text: str, address: str | None) -> Parsed:
    text = without_prolog(text)
    unclosed = unclosed_elements(text)
    is_sitemap = re.match(r"<(?:\w+:)?urlset", text) is not None
    refuse_past_entries(len(re.findall(r"<(?:\w+:)?url[\s>/]" if is_sitemap else r"(?i)<(?:item|entry)[\s>/]", text)))
    parsed = _sitemap(text) if is_sitemap else _feed(text, address)
    if parsed.entries and ({"url"} if is_sitemap else {"item", "entry"}) & set(unclosed):
        parsed.entries[-1] = parsed.entries[-1]._replace(fault=_BROKEN_ENTRY)
    return parsed._replace(problem=_BREAKS_OFF) if unclosed not in ([], ["rss"]) else parsed


def _feed(text: str, address: str | None) -> Parsed:
    import feedparser

    headers = {"content-type": "application/xml; charset=utf-8"}
    if _RELATIVE_BASE.search(text):  # feedparser drops such a base unless there is an absolute one around it
        headers["content-location"] = address or f"{_NO_ADDRESS}/"
    data = renamed(text, partial(_name_for_feedparser, {"media", *_MEDIA_PREFIX.findall(text)})).encode()
    try:
        parsed = feedparser.parse(
            io.BytesIO(data), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except Exception as error:  # its forgiving parser fails in many ways on broken markup
        raise InputError(f"its XML is too broken to read ({type(error).__name__})") from None
    is_atom = parsed.get("version", "").startswith("atom")
    items = [dict(item) for item in parsed.entries]
    about = _entry(dict(parsed.feed), is_atom)
    # A channel's pubDate is often the day on which it was founded.
    about = about._replace(language=field(parsed.feed, "language"), dates=about.dates[::-1])
    entries = [_entry(item, is_atom) for item in items]
    return Parsed(about, entries, list(map(_origin, items)), cache(partial(_own_fields, text, len(items))))


def _name_for_feedparser(media_prefixes: set[str], name: str) -> str:
    prefix, _, local = name.rpartition(":")
    if prefix in media_prefixes and local in ("title", "description"):
        return f"media{local}"  # or a picture's title and caption would be taken for the entry's own
    if name == "dc:date":
        return "created"  # or it would be taken for the date of a change
    if prefix and local == "Source":
        return "source"
    return "unused" if _UNUSED.fullmatch(name) else "fullitem" if _FULL_TEXT.fullmatch(name) else name


def _entry(item: dict[str, Any], is_atom: bool) -> Entry:
    guid, title = field(item, "id"), field(item, "title", "mediatitle")
    link = field(item, "feedburner_origlink", "link")
    if link == guid and not link.startswith("/"):
        link = web_url(link) or ""  # RSS takes any GUID for a link unless told otherwise
    parts = [part for part in item.get("content", ()) if isinstance(part, dict)]
    binary = {field(part, "value") for part in parts if _is_binary(part)}
    bodies = [field(part, "value") for part in parts] + [field(item, "summary")]
    if "yt_videoid" in item:
        bodies.append(field(item, "mediadescription"))  # here the video is the entry, not its illustration
    bodies = [
        body for body in dict.fromkeys(bodies) if body not in binary and not (title and is_list_of_links(body))
    ] or [""]
    dates = [value for name in ("published", "created", "updated") if (value := field(item, name))]
    is_plain = is_atom and field(item.get("title_detail"), "type") == "text/plain"
    return Entry(
        guid=guid.removeprefix(_NO_ADDRESS),
        title=title_from(title, is_plain),
        text=max(map(text_from, bodies), key=len),
        dates=dates,
        url=link.removeprefix(_NO_ADDRESS),
        raw=partial(as_json, {"id": guid, "title": title, "link": link, "dates": dates, "text": max(bodies, key=len)}),
        updated=[field(item, "updated")],
    )


def _is_binary(content: dict[str, Any]) -> bool:
    """feedparser decodes Base64 where that gives text, and else leaves it."""
    kind = field(content, "type")
    is_undecoded = not re.search("text|xml", kind) and _BASE64.fullmatch(field(content, "value"))
    return bool(is_undecoded or re.match("image/|audio/|video/|application/pdf", kind))


def _origin(item: dict[str, Any]) -> Origin:
    source = item.get("source")
    links = (field(link, "href") for link in item.get("links", ()) if field(link, "rel") in ("related", "alternate"))
    body = next((field(part, "value") for part in item.get("content", ())), field(item, "summary"))
    own_pages = [*links, field(item, "id"), *permalinks_in(body)]
    return Origin(field(source, "title"), field(source, "href", "link"), own_pages, field(item, "comments"))


def _own_fields(text: str, count: int) -> list[dict[str, Any]]:
    """Under the names that JSON Feed has for them, too."""
    found = elements_named(text, ("item", "entry"))
    for fields in found:
        fields.setdefault("author", fields.get("creator"))
        fields.setdefault("tags", fields.get("category") or fields.get("subject"))
    return found if len(found) == count else [{}] * count


def _sitemap(text: str) -> Parsed:
    pages = elements_named(text, ("url",))
    if pages and not any("news" in page for page in pages):
        raise InputError("it is a sitemap without news titles")
    own_fields = [page | news if isinstance(news := page.get("news"), dict) else page for page in pages]
    entries = [
        Entry(
            title=title_from(field(page, "title"), is_plain=True),
            dates=[field(page, "publication_date"), field(page, "lastmod")],
            url=field(page, "loc"),
            language=field(page.get("publication"), "language"),
            raw=partial(as_json, page),
            updated=[field(page, "lastmod")],
        )
        for page in own_fields
    ]
    return Parsed(Entry(), entries, [Origin()] * len(entries), lambda: own_fields)
