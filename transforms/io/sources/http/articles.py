"""The articles behind a feed's teasers."""

import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Generic, TypeVar
from urllib.parse import urljoin

from .....core.errors import InputError
from .....core.intake.encodings import decode_markup
from .....core.intake.links import canonical_link, publisher_of
from .....core.intake.markup import clean
from .....core.intake.options import ReadOptions
from .....core.intake.sniff import sniff
from .....core.model import Dispatch
from .client import Client
from .errors import FetchError, RefusedError
from .options import LARGEST_PAGE
from .outcomes import Outcome
from .reading import read_fetched
from .states import fingerprint

_LONGEST_TEASER = 1000  # bytes of UTF-8, which is about as much news in Chinese as in English
_TRIES = 3
_REMEMBERED = 200  # links that have left their feed, since feeds list old items again
_DEADLINES_PER_FEED = 4  # in one poll; the other articles wait for the next
_ROBOTS_BYTES = 500 << 10  # as much as RFC 9309 asks for
_TERM = re.compile(r"[\u3400-\u9fff]{2}|[^\W\u3400-\u9fff]{4,}")

T = TypeVar("T")


class Articles:
    """Shared by a poll's threads. Each feed's articles are fetched one after another."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._robots: _Once[Callable[[str], bool] | None] = _Once()
        self._texts: _Once[str | None] = _Once()
        self._paused: set[str] = set()  # sites that have asked for a rest
        self._parsing = threading.Lock()  # more threads at this would only starve those that have a deadline

    def add_texts(self, outcome: Outcome, named_url: str, now: datetime) -> Outcome:
        with self._parsing:
            teasers = _teasers(read_fetched(outcome, ReadOptions(now)).dispatches)
        known = outcome.state.articles
        gone = [key for key in known if key not in teasers and not known[key]]
        tries = dict.fromkeys(gone[-_REMEMBERED:], 0) | {key: known.get(key, _TRIES) for key in teasers}
        texts = {}
        end = time.monotonic() + _DEADLINES_PER_FEED * self._client.options.deadline.total_seconds()
        for key, teaser in teasers.items():
            url = str(teaser.url)
            if not tries[key] or time.monotonic() > end or publisher_of(url) in self._paused:
                continue
            text = self._texts.get(key, self._text_at, url, named_url)
            tries[key] = tries[key] - 1 if text is None else 0
            if text and _is_article_of(teaser, text):
                texts[url] = text
        return outcome._replace(state=outcome.state._replace(articles=tries), texts=texts)

    def _text_at(self, url: str, named_url: str) -> str | None:
        """Empty where there is none to be had; None where a later try may find it."""

        def headers(step: str) -> dict[str, str]:
            robots_url = urljoin(step, "/robots.txt")
            allows = self._robots.get(robots_url, self._rules_at, robots_url, named_url)
            if allows is None:
                raise FetchError("robots.txt cannot be read")
            if not allows(step):
                raise RefusedError("robots.txt forbids it")
            return {"Accept": "text/html, application/xhtml+xml"}

        try:
            response = self._client.get(url, named_url, LARGEST_PAGE, headers)
        except (RefusedError, ValueError):
            return ""
        except InputError:
            return None
        if response.asks_for_rest:
            self._paused.add(publisher_of(url))
        if not response.is_success or sniff(response.body) != "page":
            return None if response.is_busy else ""
        with self._parsing:
            return _extract(decode_markup(response.body, response.headers.get("Content-Type")))

    def _rules_at(self, url: str, named_url: str) -> Callable[[str], bool] | None:
        """By RFC 9309, a missing robots.txt allows everything and an unreachable one nothing."""
        from protego import Protego

        try:
            response = self._client.get(url, named_url, LARGEST_PAGE, lambda _: {})
        except RefusedError:
            return lambda _: False
        except FetchError:
            return None
        rules = Protego.parse(response.body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace"))
        agent = self._client.options.user_agent or "newsbeam"
        return None if response.is_busy else lambda page: rules.can_fetch(page, agent)


class _Once(Generic[T]):
    """Computes each key's value one time, however many threads ask for it."""

    def __init__(self) -> None:
        self._locks: dict[str, threading.Lock] = {}
        self._values: dict[str, T] = {}

    def get(self, key: str, compute: Callable[..., T], *arguments: str) -> T:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._values:
                self._values[key] = compute(*arguments)
            return self._values[key]


def _teasers(dispatches: Sequence[Dispatch]) -> dict[str, Dispatch]:
    """By their link's fingerprint. A link that several entries share is the article of none of them."""
    linked = [(fingerprint(canonical_link(dispatch.url)), dispatch) for dispatch in dispatches if dispatch.url]
    uses = Counter(key for key, _ in linked)
    return {key: entry for key, entry in linked if uses[key] == 1 and len(entry.text.encode()) <= _LONGEST_TEASER}


def _extract(html: str) -> str:
    import trafilatura

    try:
        text = trafilatura.extract(html, fast=True, include_comments=False, include_tables=False) or ""
    except Exception:  # no page may cost its feed the teasers
        return ""
    return "\n\n".join(filter(None, (clean(line).strip() for line in text.splitlines())))


def _is_article_of(teaser: Dispatch, text: str) -> bool:
    """A consent form or a login page has none of the teaser's words. A very short teaser can't tell."""
    terms = set(_TERM.findall(f"{teaser.title} {teaser.text}".casefold()))
    page = text.casefold()
    return len(text) > len(teaser.text) and (len(terms) < 10 or sum(term in page for term in terms) >= len(terms) / 4)
