"""GET with redirects, deadlines, guards and turns at each host, for the length of one poll."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib.metadata import version
from urllib.parse import quote, urljoin

from urllib3.util import Url, parse_url

from .....core.durations import format_duration
from .credentials import Credentials
from .errors import DeadlineError, FetchError, RefusedError
from .exchange import Exchange
from .hosts import Host
from .options import MOST_REDIRECTS, FetchOptions
from .responses import Response

_PERMANENT = (301, 308)
_REDIRECTS = (302, 303, 307, *_PERMANENT)


class Client:
    def __init__(self, named_urls: Iterable[str], options: FetchOptions) -> None:
        self.options = options
        self._headers = {
            "User-Agent": options.user_agent or f"newsbeam/{version('newsbeam')} (feed reader)",
            "Accept-Encoding": "gzip, deflate",
            "Connection": "close",
        }
        self._named = {host.lower() for host in options.allowed_hosts}
        for url in named_urls:
            with suppress(FetchError):  # it is reported when its turn comes
                self._named.add(_server(_parse(url)))
        self._hosts: defaultdict[str, Host] = defaultdict(lambda: Host(options))
        self._lock = threading.Lock()
        self._exchanges: set[Exchange] = set()
        self._is_closed = False

    def get(
        self,
        url: str,
        named_url: str,
        size_limit: int,
        prepare: Callable[[str], Mapping[str, str]],
        credentials: Credentials | None = None,
    ) -> Response:
        """`named_url` is the user's own that led here. `prepare` gives each step's headers, or refuses it."""
        target = _parse(url)
        named_host = _parse(named_url).host
        seconds = self.options.deadline.total_seconds()
        moved_to, is_permanent = None, True
        for _ in range(MOST_REDIRECTS + 1):
            headers = {**self._headers, **prepare(target.url)}
            if credentials:
                headers |= credentials.headers_for(target.url)
                target = _parse(credentials.withhold(target.url))
            may_be_private = target.host == named_host or not self._named.isdisjoint((target.host, _server(target)))
            with self._host(target).turn():
                start = time.monotonic()  # waiting for a turn is not the server's fault
                response = self._run(Exchange(target, headers, size_limit, may_be_private), seconds)
                seconds -= time.monotonic() - start
            if response.status not in _REDIRECTS:
                return response._replace(moved_to=moved_to)
            target = _follow(response)
            is_permanent &= response.status in _PERMANENT
            moved_to = target.url if is_permanent else moved_to
        raise RefusedError(f"it redirects in a loop, or more than {MOST_REDIRECTS} times")

    def close(self) -> None:
        """Every request, under way or still to come, fails at once."""
        with self._lock:
            self._is_closed = True
            for exchange in self._exchanges:
                exchange.cut()

    def _host(self, url: Url) -> Host:
        with self._lock:
            return self._hosts[_server(url)]

    def _run(self, exchange: Exchange, seconds: float) -> Response:
        with self._lock:
            if self._is_closed:
                raise FetchError("the poll was stopped")
            self._exchanges.add(exchange)
        try:
            response = exchange.run(seconds)
        finally:
            with self._lock:
                self._exchanges.remove(exchange)
        if response is None:
            raise DeadlineError(f"no complete response within the deadline of {format_duration(self.options.deadline)}")
        return response


def _follow(response: Response) -> Url:
    if not (location := response.headers.get("Location")):
        raise RefusedError(f"it redirects ({response.status}) without a Location")
    # Headers arrive decoded as Latin-1; this gives the server its own bytes back.
    location = quote(location, safe="".join(map(chr, range(33, 127))), encoding="latin-1")
    try:
        return _parse(urljoin(response.url, location))
    except ValueError:
        raise RefusedError("it redirects to a URL that is not valid") from None


def _parse(text: str) -> Url:
    try:
        url = parse_url(text)
    except ValueError:
        raise RefusedError("the URL is not valid") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise RefusedError("it leads to something other than an http:// or https:// URL")
    return url._replace(auth=None, fragment=None)


def _server(url: Url) -> str:
    return f"{url.host}:{url.port or (443 if url.scheme == 'https' else 80)}"
