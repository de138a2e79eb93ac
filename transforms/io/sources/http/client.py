"""GET with redirects, deadlines, guards and turns at each host, for the length of one poll."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from http import HTTPStatus
from importlib.metadata import version
from urllib.parse import quote, urljoin

import httpx

from .....core.durations import format_duration
from .credentials import Credentials
from .errors import FetchError, RefusedError
from .hosts import Host
from .options import MOST_REDIRECTS, FetchOptions
from .responses import Response
from .rests import Rests
from .transport import Transport

_PERMANENT = (301, 308)
_REDIRECTS = (302, 303, 307, *_PERMANENT)
_PRINTABLE = "".join(map(chr, range(33, 127)))


class Client:
    def __init__(self, named_urls: Iterable[str], options: FetchOptions, rests: Rests) -> None:
        self.options, self.rests = options, rests
        self._headers = {
            "User-Agent": options.user_agent or f"newsbeam/{version('newsbeam')} (feed reader)",
            "Accept-Encoding": "gzip, deflate",
            "Connection": "close",
        }
        self._named = {host.lower().replace("[", "").replace("]", "") for host in options.allowed_hosts}
        for url in named_urls:
            with suppress(FetchError):  # it is reported when its turn comes
                self._named.add(_server(_parse(url)))
        self._hosts: defaultdict[str, Host] = defaultdict(lambda: Host(options))
        self._transport = Transport()

    async def get(
        self,
        url: str,
        named_url: str,
        size_limit: int,
        prepare: Callable[[str], Awaitable[Mapping[str, str]]] | None = None,
        credentials: Credentials | None = None,
    ) -> Response:
        """`named_url` is the user's own that led here. `prepare` gives each step's headers, or refuses it."""
        target = _parse(url)
        named_host = _parse(named_url).host
        seconds = self.options.deadline.total_seconds()
        moved_to, is_permanent = None, True
        cookies = httpx.Cookies()
        for _ in range(MOST_REDIRECTS + 1):
            headers = {**self._headers, **(await prepare(str(target)) if prepare else {})}
            if credentials:
                headers |= credentials.headers_for(str(target))
                target = _parse(credentials.withhold(str(target)))
            request = httpx.Request("GET", target, headers=httpx.Headers(headers, "latin-1"), cookies=cookies)
            is_named = target.host == named_host or not self._named.isdisjoint((target.host, _server(target)))
            try:
                async with self._hosts[_server(target)].turn(), asyncio.timeout(seconds):
                    self.rests.check(_server(target))
                    start = time.monotonic()  # waiting for a turn is not the server's fault
                    response = await self._transport.send(request, size_limit, is_named)
                    seconds -= time.monotonic() - start
                    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
                        self.rests.begin(_server(target), response.retry_after(self.rests.now))
            except TimeoutError:
                deadline = format_duration(self.options.deadline)
                raise FetchError(f"no complete response within the deadline of {deadline}") from None
            if response.status not in _REDIRECTS:
                return response._replace(moved_to=moved_to, is_detour=not is_permanent)
            cookies.extract_cookies(httpx.Response(response.status, headers=response.headers, request=request))
            target = _follow(response)
            # The new address may work only with the cookie, so such a step is taken every time.
            is_permanent &= response.status in _PERMANENT and "Set-Cookie" not in response.headers
            moved_to = str(target) if is_permanent else moved_to
        raise RefusedError(f"it redirects in a loop, or more than {MOST_REDIRECTS} times")


def _follow(response: Response) -> httpx.URL:
    if not (location := response.headers.get("Location")):
        raise RefusedError(f"it redirects ({response.status}) without a Location")
    try:
        # Headers arrive decoded as Latin-1; this gives the server its own bytes back.
        return _parse(urljoin(response.url, quote(location, _PRINTABLE, "latin-1")))
    except ValueError:
        raise RefusedError("it redirects to a URL that is not valid") from None


def _parse(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        if url.scheme not in ("http", "https") or not url.host:
            raise RefusedError("it leads to something other than an http:// or https:// URL")
        return url.copy_with(userinfo=b"", fragment=None)
    except (httpx.InvalidURL, ValueError):
        raise RefusedError("the URL is not valid") from None


def _server(url: httpx.URL) -> str:
    return f"{url.host}:{url.port or (443 if url.scheme == 'https' else 80)}"
