"""Links: which are safe to keep, which are the same, and whose they are."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any
from urllib.parse import urljoin

from .limits import MAX_URL_CHARACTERS
from .markup import one_line

HIDDEN = "hidden-"

_REDIRECTORS = ("feedproxy.google.com", ".feedburner.com", ".feedsportal.com", ".feedblitz.com")
_WEB_URL = re.compile(r"(https?)://(?:[^/?#\\]*@)?([^/?#\\\s@<>\"]+)((?:[/?#].*)?)", re.IGNORECASE | re.ASCII)
_USER = re.compile(r"(?<=://)[^/?#\s]*@")
# A password typed with a bare "/", "?" or "#". Digits alone after the colon are a port.
_UNESCAPED_USER = re.compile(r"(?<=://)[^/?#\s:@\[]*:(?!\d*[/?#])[^\s@]{1,200}@")
_SECRET = re.compile(
    r"([?&;](?:[\w-]{0,20}(?:token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key|signature)|auth|pass|pwd|sig"
    rf"|key(?==[^&#\s]{{16}}))=)(?!{HIDDEN})([^&#\s\"]+)",
    re.IGNORECASE,
)
_TRACKING = re.compile(
    r"(?:(?:utm|at|ns|mc|pk|mtm|hsa)_\w+|(?:fb|g|d|ms|y|tw)clid|igshid|_ga|_hs\w+|mkt_tok|xtor|wt[._]\w+|cmp|cmpid"
    r"|ocid|ncid|icid|smid|smtyp|emc|ito|mbid|spm|ftag|ref_src|traffic_source"
    r"|(?:ref|src|source|from|partner|mod|via|origin)(?==[\w-]{0,20}(?:rss|feed|atom)))(?:=|$)",
    re.IGNORECASE,
)
_TRACKING_FRAGMENT = re.compile(r"(?:xtor|utm_\w+|ref|ns_\w+|at_\w+)=|(?:rss|feed|comments|respond|top)?$", re.I)


def is_web_url(location: str) -> bool:
    return location[:8].lower().startswith(("http://", "https://"))


def without_credentials(url: str) -> str:
    """A name to store and show, not to fetch. A token becomes a short digest, so that two feeds stay apart."""
    if "@" in url:
        url = _UNESCAPED_USER.sub("", _USER.sub("", url))
    return _SECRET.sub(lambda found: found[1] + HIDDEN + sha256(ascii(found[2]).encode()).hexdigest()[:8], url)


def web_url(link: str, base: str | None = None) -> str | None:
    """An absolute http(s) URL with no user name or password, or None."""
    link = one_line(link).replace(" ", "%20")
    if not link or len(link) > MAX_URL_CHARACTERS:
        return None
    if not is_web_url(link):
        try:
            link = f"https://{link}" if link.startswith("www.") else urljoin(base or "", link)
        except ValueError:
            return None
    found = _WEB_URL.fullmatch(link)
    return found and f"{found[1].lower()}://{found[2]}{found[3]}"


def canonical_link(url: str) -> str:
    """A key that is equal for two spellings of one article's link."""
    found = _WEB_URL.fullmatch(url)
    if not found:
        return url
    host = found[2].lower().removesuffix(":443").removesuffix(":80").removeprefix("www.")
    rest, _, fragment = found[3].partition("#")
    path, _, query = rest.partition("?")
    link = f"https://{host}{path.rstrip('/')}"
    if query and (kept := sorted(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))):
        link += "?" + "&".join(kept)
    # Live blogs and one-page diaries tell their items apart by the fragment alone.
    return f"{link}#{fragment}" if fragment and not _TRACKING_FRAGMENT.match(fragment) else link


def publisher_of(url: str | None) -> str:
    """The registrable domain, or "" where there is no link or it only counts clicks."""
    found = _WEB_URL.fullmatch(url or "")
    return _registrable_domain(found[2].lower()) if found and not found[2].endswith(_REDIRECTORS) else ""


@lru_cache(maxsize=65_536)
def _registrable_domain(host: str) -> str:
    parts = _public_suffixes()(host)
    if parts.suffix or not parts.subdomain:
        return ".".join(filter(None, (parts.domain, parts.suffix)))
    return f"{parts.subdomain.rpartition('.')[2]}.{parts.domain}"  # an unlisted ending, such as .example


@cache
def _public_suffixes() -> Callable[[str], Any]:
    from tldextract import TLDExtract

    # The packaged snapshot only: by default the library downloads the list and caches it on disk.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
