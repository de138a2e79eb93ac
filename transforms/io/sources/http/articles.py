"""The articles behind a feed's teasers."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from urllib.parse import urljoin

from w3lib.encoding import html_to_unicode

from .....core.errors import InputError
from .....core.intake.links import canonical_link
from .....core.intake.markup import clean
from .....core.intake.options import ReadOptions
from .....core.intake.sniff import sniff
from .....core.model import Dispatch
from .client import Client
from .errors import FetchError, RefusedError, RestingError
from .options import LARGEST_PAGE
from .outcomes import Outcome
from .reading import read_fetched
from .responses import Response
from .states import fingerprint

_LONGEST_TEASER = 1000  # bytes of UTF-8, which is about as much news in Chinese as in English
_TRIES = 3
_REMEMBERED = 200  # links that have left their feed, since feeds list old items again
_DEADLINES_PER_FEED = 4  # in one poll; the other articles wait for the next
_ROBOTS_BYTES = 500 << 10  # as much as RFC 9309 asks for
_TERM = re.compile(r"[\u3400-\u9fff]{2}|[^\W\u3400-\u9fff]{4,}")


class Articles:
    """Shared by a poll's feeds. Each feed's articles are fetched one after another."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._robots: dict[str, asyncio.Task[Callable[[str], bool] | None]] = {}
        self._texts: dict[str, asyncio.Task[str | None]] = {}
        self._parsing = asyncio.Lock()  # more threads at this would only starve the requests, which have a deadline

    async def add_texts(self, outcome: Outcome, named_url: str, now: datetime) -> Outcome:
        async with self._parsing:
            teasers = _teasers((await asyncio.to_thread(read_fetched, outcome, ReadOptions(now))).dispatches)
        known = outcome.state.articles
        gone = [key for key in known if key not in teasers and not known[key]]
        tries = dict.fromkeys(gone[-_REMEMBERED:], 0) | {key: known.get(key, _TRIES) for key in teasers}
        texts = {}
        end = time.monotonic() + _DEADLINES_PER_FEED * self._client.options.deadline.total_seconds()
        for key, teaser in teasers.items():
            url = str(teaser.url)
            if not tries[key] or time.monotonic() > end:
                continue
            self._texts[key] = self._texts.get(key) or asyncio.create_task(self._text_at(url, named_url))
            try:
                text = await self._texts[key]
            except RestingError:
                continue  # the article itself has not failed, so this is none of its tries
            tries[key] = tries[key] - 1 if text is None else 0
            if text and _is_article_of(teaser, text):
                texts[url] = text
        return outcome._replace(state=outcome.state._replace(articles=tries), texts=texts)

    async def _text_at(self, url: str, named_url: str) -> str | None:
        """Empty where there is none to be had; None where a later try may find it."""

        async def headers(step: str) -> dict[str, str]:
            robots = urljoin(step, "/robots.txt")
            self._client.rests.check(robots)
            self._robots[robots] = self._robots.get(robots) or asyncio.create_task(self._rules_at(robots, named_url))
            if (allows := await self._robots[robots]) is None:
                raise RestingError("robots.txt cannot be read", timedelta(0))
            if not allows(step):
                raise RefusedError("robots.txt forbids it")
            return {"Accept": "text/html, application/xhtml+xml"}

        try:
            response = await self._client.get(url, named_url, LARGEST_PAGE, headers)
        except (RefusedError, ValueError):
            return ""
        except RestingError:
            raise
        except InputError:
            return None
        if response.asks_for_rest:
            raise self._rest_for(response)
        if not response.is_success or sniff(response.body) != "page":
            return None if response.is_busy else ""
        async with self._parsing:
            return await asyncio.to_thread(
                _extract, html_to_unicode(response.headers.get("Content-Type"), response.body)[1]
            )

    async def _rules_at(self, url: str, named_url: str) -> Callable[[str], bool] | None:
        """By RFC 9309, a missing robots.txt allows everything and an unreachable one nothing."""
        from protego import Protego

        try:
            response = await self._client.get(url, named_url, LARGEST_PAGE)
        except RefusedError:
            return lambda _: False
        except FetchError:
            return None
        if response.asks_for_rest:
            raise self._rest_for(response)
        rules = Protego.parse(response.body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace"))
        agent = self._client.options.user_agent or "newsbeam"
        return None if response.is_busy else lambda page: rules.can_fetch(page, agent)

    def _rest_for(self, response: Response) -> RestingError:
        """For the site's articles, which its robots.txt stands for. Its feeds rest only after a 429."""
        wait = response.retry_after(self._client.rests.now)
        self._client.rests.begin(urljoin(response.url, "/robots.txt"), wait)
        return RestingError(response.status_line, wait)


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
