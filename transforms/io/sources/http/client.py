"""GET with redirects, deadlines, guards and turns at each host, for the length of one poll."""

import asyncio
import os
import ssl
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote, unquote
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from yarl import URL

from .....core.durations import format_duration
from .addresses import PublicResolver, public_socket
from .credentials import Credentials
from .errors import FetchError, RefusedError
from .hosts import Host
from .options import MOST_REDIRECTS, FetchOptions
from .responses import Response
from .rests import Rests

_PERMANENT = (301, 308)
_REDIRECTS = (302, 303, 307, *_PERMANENT)
_PRINTABLE = "".join(map(chr, range(33, 127)))
_LONGEST_HEADER = 65_536  # content security policies run past the library's 8 KB


class Client:
    def __init__(self, named_urls: Iterable[str], options: FetchOptions, rests: Rests) -> None:
        self.options, self.rests = options, rests
        self._headers = {
            "User-Agent": options.user_agent or f"newsbeam/{version('newsbeam')} (feed reader)",
            "Accept-Encoding": "gzip, deflate",
        }
        self._named = {host.lower().replace("[", "").replace("]", "") for host in options.allowed_hosts}
        for url in named_urls:
            with suppress(FetchError):  # it is reported when its turn comes
                self._named.add(_server(_parse(url)))
        self._hosts: defaultdict[str, Host] = defaultdict(lambda: Host(options))
        self._proxies = getproxies()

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
        named_host = _parse(named_url).raw_host
        seconds = self.options.deadline.total_seconds()
        moved_to, is_permanent = None, True
        cookies = aiohttp.CookieJar(unsafe=True, quote_cookie=False)  # "unsafe" takes those of numeric hosts too
        for _ in range(MOST_REDIRECTS + 1):
            headers = {**self._headers, **(await prepare(str(target)) if prepare else {})}
            if credentials:
                headers |= credentials.headers_for(str(target))
                target = _parse(credentials.withhold(str(target)))
            is_named = target.raw_host == named_host or not self._named.isdisjoint((target.raw_host, _server(target)))
            try:
                async with self._hosts[_server(target)].turn(), asyncio.timeout(seconds):
                    self.rests.check(_server(target))
                    start = time.monotonic()  # waiting for a turn is not the server's fault
                    response = await self._request(target, headers, size_limit, is_named, cookies)
                    seconds -= time.monotonic() - start
                    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
                        self.rests.begin(_server(target), response.retry_after(self.rests.now))
            except TimeoutError:
                deadline = format_duration(self.options.deadline)
                raise FetchError(f"no complete response within the deadline of {deadline}") from None
            except (aiohttp.ClientError, OSError, ValueError) as error:
                raise FetchError(_explain(error)) from None
            if response.status not in _REDIRECTS:
                return response._replace(moved_to=moved_to, is_detour=not is_permanent)
            if not response.headers.get("Location"):
                raise RefusedError(f"it redirects ({response.status}) without a Location")
            target = _parse(response.headers["Location"], target)
            # The new address may work only with the cookie, so such a step is taken every time.
            is_permanent &= response.status in _PERMANENT and "Set-Cookie" not in response.headers
            moved_to = str(target) if is_permanent else moved_to
        raise RefusedError(f"it redirects in a loop, or more than {MOST_REDIRECTS} times")

    async def _request(
        self, url: URL, headers: Mapping[str, str], size_limit: int, may_be_private: bool, cookies: aiohttp.CookieJar
    ) -> Response:
        proxy = self._proxy_for(url)
        if proxy and not may_be_private:
            await PublicResolver().check_for_proxy(str(url.raw_host))
        is_guarded = not (proxy or may_be_private)
        connector = aiohttp.TCPConnector(
            resolver=PublicResolver() if is_guarded else aiohttp.ThreadedResolver(),
            socket_factory=public_socket if is_guarded else None,
            ssl=self._tls if url.scheme == "https" else True,
            force_close=True,
        )
        async with (
            aiohttp.ClientSession(connector=connector, cookie_jar=cookies, timeout=aiohttp.ClientTimeout()) as session,
            session.get(
                url, headers=headers, proxy=proxy, allow_redirects=False, max_field_size=_LONGEST_HEADER
            ) as raw,
        ):
            response, body = Response(str(url), raw.status, raw.headers), bytearray()
            while max(raw.content_length or 0, len(body)) <= size_limit:
                if not response.is_success or not (chunk := await raw.content.readany()):
                    return response._replace(body=bytes(body))
                body += chunk
        raise RefusedError(f"the response is larger than the limit of {size_limit >> 20} MB")

    def _proxy_for(self, url: URL) -> URL | None:
        """Not the library's `trust_env`, which ignores all_proxy and sends the logins in ~/.netrc."""
        address = self._proxies.get(url.scheme) or self._proxies.get("all")
        if not address or proxy_bypass(_server(url)):
            return None
        with suppress(ValueError):
            if (proxy := URL(address if "://" in address else f"http://{address}")).scheme in ("http", "https"):
                return proxy
        raise FetchError("the proxy variable does not hold an http:// or https:// URL")

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        """Some builds of Python, such as python.org's for macOS, see none of the system's certificates."""
        context, folder = ssl.create_default_context(), ssl.get_default_verify_paths().capath
        if not context.cert_store_stats()["x509"] and not (folder and any(Path(folder).glob("*.[0-9]"))):
            context.load_verify_locations(certifi.where())
        return context


def _parse(text: str, base: URL | None = None) -> URL:
    """Escapes stay as they were written, since a signed URL is valid in one spelling only."""
    try:
        url = URL(quote(text, _PRINTABLE, errors="surrogateescape"), encoded=True)
        url = base.join(url) if base else url
        if url.scheme not in ("http", "https") or not url.host:
            raise RefusedError("it leads to something other than an http:// or https:// URL")
        origin = URL.build(scheme=url.scheme, host=unquote(url.host).lower(), port=url.explicit_port)
        return URL(f"{origin}{url.raw_path_qs}", encoded=True)
    except ValueError:
        raise RefusedError(f"{'it redirects to a URL that' if base else 'the URL'} is not valid") from None


def _server(url: URL) -> str:
    return f"{url.raw_host}:{url.port}"


def _explain(error: Exception) -> str:
    """In plain words. The library's own messages quote the URL, and so its secrets."""
    match error:
        case aiohttp.ClientHttpProxyError():
            return f"the proxy answers HTTP {error.status}"
        case aiohttp.ClientConnectorDNSError():
            return "the host's name was not found"
        case aiohttp.ClientConnectorCertificateError():
            return f"its TLS certificate is not valid: {getattr(error.certificate_error, 'verify_message', '')}"
        case aiohttp.ClientSSLError():
            return "the TLS handshake failed"
        case aiohttp.ServerDisconnectedError():
            return "the server closed connection without a response"
        case OSError():
            place = "at the proxy: " if isinstance(error, aiohttp.ClientProxyConnectionError) else ""
            return place + (os.strerror(error.errno) if error.errno else "the connection failed")
        case ValueError():
            return "the URL or a header is not valid"
    if "content-encoding" in str(error):
        return "the response is not compressed as it claims to be"
    return "the response is cut short or is not HTTP"
