"""Links: which are safe to keep, which are the same, and whose they are."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urljoin

from .limits import MAX_URL_CHARACTERS
from .markup import one_line
from .secrets import HIDDEN, without_digests

_REDIRECTORS = ("feedproxy.google.com", ".feedburner.com", ".feedsportal.com", ".feedblitz.com")
_WEB_URL = re.compile(r"(https?)://(?:[^/?#\\]*@)?([^/?#\\\s@<>\"]+)((?:[/?#].*)?)", re.IGNORECASE | re.ASCII)
_SESSION = re.compile(r"(?:\w*sess(?:ion)?[_-]?id\w*|_?sid|sess|(?:osc|zen|x)s?id|cfid|cftoken)=", re.IGNORECASE)
_SESSION_IN_PATH = re.compile(r";(?:\w*sess(?:ion)?_?id|sid)=[^/;]*|/\((?:[A-Z]\(\w+\))+\)", re.IGNORECASE)
# In "article.php?sid=1234", with no other number beside it, the "s" stands for "story".
_STORY_ID = re.compile(r"(?:\.(?:php\d?|pl|cgi|aspx?|jsp|cfm)|^/?)\?(?:[^\d&]*&)*(sid=[\d/]+)(?:&\D*)?$")
_TRACKING = re.compile(
    r"(?:(?:utm|at|ns|mc|pk|mtm|hsa)_\w+|(?:fb|g|d|ms|y|tw)clid|igshid|_ga|_hs\w+|mkt_tok|xtor|wt[._]\w+|cmp|cmpid"
    r"|ocid|ncid|icid|smid|smtyp|emc|ito|mbid|spm|ftag|ref_src|traffic_source"
    r"|(?:ref|src|source|from|partner|mod|via|origin)(?==[\w-]{0,20}(?:rss|feed|atom)))(?:=|$)",
    re.IGNORECASE,
)
_TRACKING_FRAGMENT = re.compile(r"(?:xtor|utm_\w+|ref|ns_\w+|at_\w+)=|(?:rss|feed|comments|respond|top)?$", re.I)


def is_web_url(location: str) -> bool:
    return location[:8].lower().startswith(("http://", "https://"))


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
    host = without_digests(found[2].lower()).removesuffix(":443").removesuffix(":80").removeprefix("www.")
    rest, _, fragment = found[3].partition("#")
    path, _, query = rest.partition("?")
    link = f"https://{host}{without_digests(_SESSION_IN_PATH.sub('', path)).rstrip('/')}"
    if query and (kept := _telling_pairs(path, query)):
        link += "?" + "&".join(sorted(kept))
    fragment = without_digests(fragment)
    # Live blogs and one-page diaries tell their items apart by the fragment alone.
    return f"{link}#{fragment}" if fragment and not _TRACKING_FRAGMENT.match(fragment) else link


def _telling_pairs(path: str, query: str) -> list[str]:
    """The parameters that can tell one article from another."""
    pairs = [pair for pair in query.split("&") if pair and not _TRACKING.match(pair) and not HIDDEN.search(pair)]
    story = _STORY_ID.search(f"{path[-20:]}?{'&'.join(pairs)}")
    return [
        pair for pair in pairs if not pair.endswith("=") and (not _SESSION.match(pair) or (story and pair == story[1]))
    ]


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
