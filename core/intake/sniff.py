"""What a document is, told from its first bytes."""

import gzip
import io
import re
import zlib
from itertools import islice
from typing import Any, Literal

from resiliparse.parse.html import HTMLTree
from w3lib.encoding import html_to_unicode

from ..errors import InputError
from .limits import MAX_FEED_BYTES, refuse_past_size
from .links import web_url

Kind = Literal["feed", "list", "page", "records", "text"]

HEAD_BYTES = 65_536
UTF_8 = "text/plain; charset=utf-8"  # only a byte order mark overrules it
GZIP_MAGIC = b"\x1f\x8b"
PARQUET_MAGIC = b"PAR1"
GZIP_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error)
ROOT = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?:\w{1,20}:)?(rss|feed|rdf|urlset|opml|html|!doctype html)(?=[\s>/])", re.I | re.S
)
# A line of a plain list with a name before its URL, or tags or a remark after it.
NAMED_URL = re.compile(r"(?:[^\t]{0,60}? )??(https?://\S+)(?:\s+#.*|\s.{0,80})?")

_KINDS: dict[str, Kind] = {"rss": "feed", "feed": "feed", "rdf": "feed", "urlset": "feed", "opml": "list"}
_JSON_FEED = re.compile(rb'"version"\s*:\s*"https?:\\?/\\?/jsonfeed\.org')
_JSON = re.compile(r'\{\s*["}]|\[\s*[{\]]')
_ADDRESS = re.compile(
    r"(?:[a-z][a-z0-9]+://|feed:|www\.)\S+"
    r"|[^<>\s]+\.(?:xml|rss|atom|rdf|opml|jsonl?|csv|parquet|txt|gz)|[a-z0-9.-]+\.[a-z]{2,}/\S*",
    re.IGNORECASE,
)
_FEED_LINKS = ", ".join(
    [f'[href][type^="application/{kind}" i]' for kind in ("rss+xml", "atom+xml", "feed+json", "rdf+xml")]
    + ['[href*="feed"][type="application/json"]']
)


def sniff(data: bytes) -> Kind:
    """A "list" is OPML or plain, a "page" is any other markup, and "records" are JSON or Parquet."""
    if data.startswith(PARQUET_MAGIC):
        return "records"
    head = html_to_unicode(UTF_8, data[:HEAD_BYTES])[1].lstrip("\ufeff\0 \t\r\n")
    if _JSON.match(head):
        return "feed" if _JSON_FEED.search(data) else "records"
    # A server's warnings may come before the feed, but an article that speaks of <rss> is still an article.
    if (root := root_of(head)) and (head.startswith("<") or "<?xml" in head[: root.start()]):
        return _KINDS.get(root[1].lower(), "page")
    if re.match(r"<(?:\?xml|!|(?:head|body|title|h1|div|script|meta|link)\b)", head, re.IGNORECASE):
        return "page"
    lines = [line for line in map(str.strip, head.splitlines()) if line and not line.startswith("#")]
    prose = [line for line in lines if not _ADDRESS.fullmatch(line) and not NAMED_URL.fullmatch(line)]
    addresses = len(lines) - len(prose)
    is_list = addresses >= len(prose) and sum(map(len, prose)) < 40 * addresses
    return "list" if is_list or (head and not lines) else "text"


def root_of(text: str) -> re.Match[str] | None:
    """The start of the first element that tells the format."""
    return next((found for found in ROOT.finditer(text) if found[1]), None)


def decompressed(data: bytes) -> bytes:
    if data.startswith(GZIP_MAGIC):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FEED_BYTES + 1)
        except GZIP_ERRORS as error:
            raise InputError(f"its gzip data is damaged: {error}") from None
    refuse_past_size(len(data))
    return data


def advertised_feeds(data: bytes, base_url: str, content_type: str | None = None) -> list[str]:
    """The feeds that a page links to, best first."""
    page = HTMLTree.parse(html_to_unicode(content_type, data)[1])
    for base in _elements(page, "base[href]")[:1]:
        base_url = web_url(base["href"], base_url) or base_url
    links = _elements(page, _FEED_LINKS)
    links.sort(key=lambda link: "comment" in f"{link['href']} {link.getattr('title', '')}".lower())
    return list(dict.fromkeys(filter(None, (web_url(link["href"], base_url) for link in links))))


def _elements(page: HTMLTree, selector: str) -> list[Any]:
    """The first few only: the library takes time in the square of their number to go through them all."""
    return list(islice(page.document.query_selector_all(selector), 20)) if page.document else []
