"""Whose words an entry holds. An aggregator passes on an outlet's; a link blog writes its own about another's page."""

import re
from base64 import urlsafe_b64decode
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from .entries import Entry
from .fields import simplified
from .links import is_web_url, publisher_of

# A parameter that holds a link, unless its name says that the reader came from there, or that it is a picture.
_TARGET = re.compile(
    r"[?&](?!utm_|ref|from|source|src|via|origin|return|back|im(?:g|age))\w{1,20}=(https?[:%][^&#]+)"
    r"|/\w{1,4}=(https?%[^/?#]+)",
    re.IGNORECASE,
)
_IN_BASE64 = re.compile(r"[=/]\w{0,2}?(aHR0c[\w-]{12,})", re.ASCII)  # how "http" begins there
_MAY_CARRY = re.compile("=http|/CBMi|aHR0c")
_MOST_WRAPPINGS = 3
_SLUG = re.compile(r"/[^/?-]*+-[^/?-]*+-[^/?]*+/?\?")
# The first bytes of a protocol buffer with a link in it, in Base64.
_PACKED = re.compile(r"/(CBMi[\w-]{12,})", re.ASCII)
_SEPARATOR = re.compile(r" [-–—|] ")
_NAME = re.compile(r"[^\sa-z]\S*(?: (?:[^\sa-z]\S*|[a-z]{1,3}(?= ))){0,5}|[\w.-]+\.[a-z]{2,}")
_ITEM_END = re.compile(r"</(?:li|p|div|tr)>|<br ?/?>", re.IGNORECASE)
_LINKED = re.compile(r"<a\s[^<>]*+>(.{1,600}?)</a>", re.IGNORECASE | re.DOTALL)
_LONE_LABEL = re.compile(r"(?:<p>)?<a\s[^<>]*+>[a-z]+(?: [a-z]+)?\W{0,3}</a>(?:</p>)?", re.IGNORECASE)
_PERMALINK = re.compile(
    r"""href=["']([^"'<>]++)[^<>]*+>\W{0,9}(?:permalink|permanent link|[★∞¶#⌘🔗])\W{0,9}</a>""", re.I
)
_TAG = re.compile(r"<[^<>]*+>|&nbsp;")
_REMARK = re.compile(r"[^\W\d][\"”’)]?[.!?:](?:\s|$)|[。！？]")
_MOST_BLOGGERS = 3
_FOOT = 600  # characters


class Origin(NamedTuple):
    """What a feed's entry says of where it comes from, besides its link."""

    outlet: str = ""  # the name in its `source`
    outlet_url: str = ""
    own_pages: Sequence[str] = ()  # other links, and an id, that may be the entry's own page
    discussion: str = ""


def credited(entry: Entry, outlet: str | None = None) -> Entry:
    """With the outlet's own link, and without its name in the title. A record gives that name as its source."""
    if target := _target(entry.url):
        names_the_aggregator = simplified(publisher_of(entry.url).partition(".")[0]) in simplified(entry.source)
        entry = entry._replace(url=target, source="" if names_the_aggregator else entry.source)
    if not _SEPARATOR.search(entry.title):
        return entry
    return _without_outlet(entry, entry.source if outlet is None else outlet, is_passed_on=target is not None)


def _without_outlet(entry: Entry, outlet: str, is_passed_on: bool) -> Entry:
    """Cuts " - Outlet", which may have a dash of its own, and drops a text that only repeats the title."""
    names = {simplified(outlet), simplified(publisher_of(entry.url))} - {""} if outlet else set()
    for separator in reversed(list(_SEPARATOR.finditer(entry.title))[-3:]):
        headline, ending = entry.title[: separator.start()], entry.title[separator.end() :]
        is_listed = _begins_a_list(entry.text, headline, ending)
        if is_listed or simplified(ending) in names or (is_passed_on and not outlet and _NAME.fullmatch(ending)):
            is_copy = is_listed or simplified(entry.text[:1000]) == simplified(entry.title)
            # A reader's export names the aggregator as the source, and only this ending tells the outlet.
            is_unnamed = is_listed and not is_passed_on and entry.source in ("", outlet)
            return entry._replace(
                title=headline, text="" if is_copy else entry.text, source=ending if is_unnamed else entry.source
            )
    return entry


def _begins_a_list(text: str, headline: str, outlet: str) -> bool:
    """As plain text, a list of links is each headline and its outlet, with only spaces between them."""
    return text.startswith(headline) and bool(re.match(rf"\s+{re.escape(outlet)}(?:\s\s|$)", text[len(headline) :]))


def _target(link: str, wrappings: int = _MOST_WRAPPINGS) -> str | None:
    """The page on another site that a redirecting link names, perhaps by way of another such link."""
    if not wrappings or not _MAY_CARRY.search(link):
        return None
    with suppress(ValueError, IndexError):  # it only looked like Base64
        target = _carried(link) or ""
        is_home_page = target.rstrip("/").count("/") < 3  # a partner's, which every link of a feed may carry
        if not is_home_page and publisher_of(target) not in ("", publisher_of(link)):
            return _target(target, wrappings - 1) or target
    return None


def _carried(link: str) -> str | None:
    if (found := _TARGET.search(link)) and not _SLUG.search(link[: found.start() + 1]):
        written = found[1] or found[2]
        return written if is_web_url(written) and not re.search("(?i)%3[fd]", written) else unquote(written)
    if found := _PACKED.search(link):
        packed = urlsafe_b64decode(found[1] + "==")[3:]
        start, length = (1, packed[0]) if packed[0] < 128 else (2, packed[0] - 128 + 128 * packed[1])
        return packed[start : start + length].decode()
    found = _IN_BASE64.search(link)
    is_own_address = found and _SLUG.search(link[: found.start()])
    return urlsafe_b64decode(found[1] + "==").decode() if found and not is_own_address else None


def is_list_of_links(markup: str) -> bool:
    """Several items, each a headline's link with at most an outlet's name beside it. Or a lone "Comments"."""
    if markup.count("<a ") < 2:
        return _LONE_LABEL.fullmatch(markup) is not None
    headlines = 0
    for item in _ITEM_END.split(markup):
        words = _TAG.sub(" ", item).split()
        linked = _TAG.sub(" ", found[1]).split() if (found := _LINKED.search(item)) else []
        beside = words[len(linked) :]
        if (
            words[: len(linked)] != linked
            or len(beside) > (6 if linked else 0)
            or _REMARK.search(" ".join(beside[-1:]))
        ):
            return False
        headlines += len(linked) > 2 or (len("".join(linked)) > 8 and not "".join(linked).isascii())
    return headlines > 1


def permalinks_in(markup: str) -> list[str]:
    """A link blog may name its own page only at the foot of its remarks."""
    return _PERMALINK.findall(markup[-_FOOT:])


def credited_in_feed(
    entries: Sequence[Entry], origins: Sequence[Origin], site: str, authors: Callable[[], set[str]]
) -> list[Entry]:
    """The entries of a feed on the domain `site`. A link blog's are credited to it, and link to its own pages."""
    publishers = [publisher_of(entry.url) for entry in entries]
    elsewhere, has_own_posts = set(publishers) - {site, ""}, site in publishers
    # A feed whose entries all lead to one other domain is that domain's.
    may_be_blog = bool(site) and (has_own_posts or len(elsewhere) > 1 or len(entries) == 1)
    names_outlets = len({origin.outlet for origin in origins} - {""}) > 1

    def credit(entry: Entry, origin: Origin, publisher: str) -> Entry:
        if origin.outlet or origin.outlet_url:
            is_signed = bool(origin.outlet) and entry.title.endswith(origin.outlet)
            if (publisher in elsewhere and not is_signed) or _target(entry.url):
                return entry
            name = origin.outlet if is_signed or names_outlets else ""
            return entry._replace(source=publisher_of(origin.outlet_url) or name)
        if not may_be_blog or publisher not in elsewhere or not _REMARK.search(entry.text) or entry.url in entry.text:
            return entry
        own = next((page for page in origin.own_pages if publisher_of(page) == site and page != origin.discussion), "")
        is_blog = own or (has_own_posts and len(elsewhere) > 1 and (authors() or site in entry.guid))
        # A planet or a forum has many authors, whose words or links it passes on.
        if is_blog and len(authors()) <= _MOST_BLOGGERS and not _target(entry.url):
            return entry._replace(source=site, url=own or entry.url)
        return entry

    return [
        credited(credit(entry, origin, publisher), origin.outlet)
        for entry, origin, publisher in zip(entries, origins, publishers, strict=True)
    ]
