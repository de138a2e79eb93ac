"""One visit to a feed's URL, which may turn out to hold a list or a home page."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from hashlib import blake2b
from http import HTTPStatus
from urllib.parse import urljoin

from .....core.errors import InputError
from .....core.intake.limits import MAX_FEED_BYTES
from .....core.intake.lists import read_list
from .....core.intake.options import Document, Subscription
from .....core.intake.secrets import feed_name, scrub
from .....core.intake.sniff import advertised_feeds, decompressed, sniff
from .articles import Articles
from .client import Client
from .credentials import Credentials
from .errors import FetchError, RestingError
from .options import DEEPEST_LISTS, LONGEST_FRESHNESS, MOST_LISTED_FEEDS
from .outcomes import Outcome, Target
from .responses import Response
from .rhythm import with_news
from .states import FeedState, fingerprint

_ACCEPT = "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.5"
_PAGE_KEEPS = timedelta(hours=1)
_PUNCTUALITY = 0.98  # a feed that keeps for ten minutes is due at a poll ten minutes later, give or take seconds
_TTL = re.compile(rb"<ttl>\s*([0-9]{1,6})\s*</ttl>")
# Many servers stamp each response with the time of the request, which is no news.
_BUILD_DATE = re.compile(rb"<lastBuildDate>[^<]{0,80}</lastBuildDate>")


class Visitor:
    def __init__(self, client: Client, states: Mapping[str, FeedState], now: datetime) -> None:
        self._client = client
        self._states = states
        self._now = now
        self._articles = Articles(client) if client.options.full_text else None

    async def visit(self, target: Target) -> Outcome:
        outcome = await self._visit(target)
        is_waiting = outcome.state.error or self._owes_articles(outcome.state)
        return outcome._replace(state=outcome.state._replace(rests=dict(self._client.rests.ends) if is_waiting else {}))

    async def _visit(self, target: Target) -> Outcome:
        state = self._states.get(target.name, FeedState())._replace(listed=self._now)
        if state.is_resting(self._now) or self._is_settled_page(target, state):
            return _nothing_new(target, state)
        state = state._replace(last_attempt=self._now)
        try:
            credentials = Credentials(target.subscription.location, target.named_url)
            response = await self._get(target, state, credentials)
            credentials.led_to(response.url)
            if response.status == HTTPStatus.NOT_MODIFIED and state.kind:
                return _nothing_new(target, self._unchanged(_moved(state, response, credentials), response))
            if response.is_success:
                return await self._take(target, state, response, credentials)
            if response.status == HTTPStatus.GONE and not response.is_detour:
                cause = f"{response.status_line}: it is no longer polled, so take it out of your inputs"
                return _nothing_new(target, state.failed(cause, self._now)._replace(is_gone=True))
            return _nothing_new(target, state.failed(response.status_line, self._now, response.retry_after(self._now)))
        except RestingError as error:
            return _nothing_new(target, state.failed(str(error), self._now, error.wait))
        except InputError as error:
            return _nothing_new(target, state.failed(scrub(str(error), target.subscription.location), self._now))
        except Exception as error:
            # No feed may stop the others. The error's own message might quote the URL, with any secret in it.
            cause = f"its URL or its response is not valid ({type(error).__name__})"
            return _nothing_new(target, state.failed(cause, self._now))

    def _is_settled_page(self, target: Target, state: FeedState) -> bool:
        """While its feed works, a home page need not be read at every poll."""
        is_recent = state.last_success and abs(self._now - state.last_success) < _PAGE_KEEPS
        if state.kind != "page" or state.error or not state.members or not is_recent:
            return False
        feed = state.members[0]
        is_working = self._states.get(feed.location, FeedState(failures=1)).failures == 0
        return is_working and feed == target.subscription._replace(location=feed.location)

    async def _get(self, target: Target, state: FeedState, credentials: Credentials) -> Response:
        async def headers(url: str) -> dict[str, str]:
            conditions = {"If-None-Match": state.etag, "If-Modified-Since": state.last_modified}
            applies = state.validated == self._request_print(target, url) and not self._owes_articles(state)
            # A validator that is not UTF-8 can't go back as it came.
            usable = {name: value for name, value in conditions.items() if applies and value and value.isprintable()}
            return {"Accept": _ACCEPT} | usable

        # While a moved feed fails, the two addresses take turns: the move may have been a mistake.
        url = state.moved_to if state.moved_to and state.failures % 2 == 0 else target.subscription.location
        return await self._client.get(url, target.named_url, MAX_FEED_BYTES, headers, credentials)

    async def _take(self, target: Target, state: FeedState, response: Response, credentials: Credentials) -> Outcome:
        response = response._replace(body=decompressed(response.body))
        kind = sniff(response.body)
        etag = response.headers.get("ETag", "")
        fresh = _moved(state, response, credentials)._replace(
            etag=etag if etag and credentials.scrub(etag) == etag else None,
            last_modified=response.headers.get("Last-Modified"),
            validated=self._request_print(target, response.url),
        )
        if kind == "feed":
            return await self._take_feed(target, fresh, response, credentials)
        # A site's error pages advertise its main feed too, and that is no stand-in for what was here.
        if kind == "page" and state.kind in (None, "page") and not target.is_advertised:
            return self._take_members(target, fresh._replace(kind=kind), _feed_of_page(target, response), credentials)
        if kind == "list" and state.kind != "feed":
            return self._take_members(target, fresh._replace(kind=kind), _feeds_of_list(target, response), credentials)
        raise FetchError("the response is an HTML page, not a feed" if kind == "page" else "the response is not a feed")

    async def _take_feed(
        self, target: Target, state: FeedState, response: Response, credentials: Credentials
    ) -> Outcome:
        content_type = response.headers.get("Content-Type")
        body = credentials.scrub_body(response.body, content_type)
        content = self._request_print(target, "") + blake2b(_BUILD_DATE.sub(b"", body, 1)).hexdigest()[:32]
        is_changed = content != state.content
        state = with_news(state._replace(kind="feed", members=(), content=content), body, self._now)
        ttl = 60 * int(found[1]) if (found := _TTL.search(body)) else 0
        state = state._replace(keeps=max(ttl, response.freshness))
        state = self._unchanged(state._replace(unreadable=None) if is_changed else state, response)
        subscription = target.subscription._replace(location=target.name)
        document = Document("", subscription, self._now, content_type, credentials.base_url(response.url))
        outcome = Outcome(target.name, state, document, body)
        if self._articles and (is_changed or self._owes_articles(state)):
            outcome = await self._articles.add_texts(outcome, target.named_url, self._now)
        return outcome if is_changed or outcome.texts else Outcome(target.name, outcome.state)

    def _take_members(
        self, target: Target, state: FeedState, members: Sequence[Subscription], credentials: Credentials
    ) -> Outcome:
        if target.depth >= DEEPEST_LISTS:
            raise FetchError(f"lists and pages are nested deeper than the limit of {DEEPEST_LISTS}")
        if len(members) > MOST_LISTED_FEEDS:
            raise FetchError(f"the list is longer than the limit of {MOST_LISTED_FEEDS:,} feeds")
        members = [member._replace(location=credentials.lend(member.location)) for member in members]
        public = tuple(member for member in members if credentials.may_be_stored(member.location))
        # Members with credentials can't be remembered, so their list is fetched whole every time.
        validated = state.validated if len(public) == len(members) else None
        state = state._replace(members=public, validated=validated, content=None, unreadable=None)
        return Outcome(target.name, state.succeeded(self._now), members=members)

    def _unchanged(self, state: FeedState, response: Response) -> FeedState:
        if state.unreadable:
            return state.failed(state.unreadable, self._now)
        keeps = min(timedelta(seconds=max(response.freshness, state.keeps)), LONGEST_FRESHNESS) * _PUNCTUALITY
        return state.succeeded(self._now)._replace(
            not_before=self._now + keeps if keeps and state.kind == "feed" else None
        )

    def _owes_articles(self, state: FeedState) -> bool:
        return self._articles is not None and any(state.articles.values())

    def _request_print(self, target: Target, url: str) -> str:
        """The same body gives other dispatches once the feed has another folder, zone or language."""
        return fingerprint(feed_name(url), *target.subscription[1:], self._articles is not None)


def _nothing_new(target: Target, state: FeedState) -> Outcome:
    """The feeds of a list are polled even while the list itself is down."""
    return Outcome(target.name, state, members=state.members)


def _moved(state: FeedState, response: Response, credentials: Credentials) -> FeedState:
    if response.moved_to:
        return state._replace(moved_to=response.moved_to if credentials.may_be_stored(response.moved_to) else None)
    return state if state.failures % 2 == 0 else state._replace(moved_to=None)


def _feed_of_page(target: Target, response: Response) -> list[Subscription]:
    links = advertised_feeds(response.body, response.url, response.headers.get("Content-Type"))
    others = [link for link in links if link not in (response.url, target.subscription.location)]
    if not others:
        raise FetchError("the response is an HTML page that leads to no feed")
    return [target.subscription._replace(location=others[0])]


def _feeds_of_list(target: Target, response: Response) -> list[Subscription]:
    members = read_list(response.body, target.subscription, response.headers.get("Content-Type"))
    return [member._replace(location=_joined(response.url, member.location)) for member in members]


def _joined(base: str, location: str) -> str:
    try:
        return urljoin(base, location)
    except ValueError:
        return location  # it fails by itself, and the rest of the list goes on
