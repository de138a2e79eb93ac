"""One request and its response, over a connection of its own."""

import os
import socket
import ssl
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import certifi
import httpcore
import httpx

from .addresses import GuardedBackend, check_for_proxy
from .errors import FetchError, RefusedError
from .responses import Response

_FAULTS = (httpcore.NetworkError, httpcore.ProtocolError, httpcore.ProxyError, httpcore.TimeoutException, OSError)


class Transport:
    """In place of httpx's own, which has no hook on the connection and no bound on decompression."""

    def __init__(self) -> None:
        self._proxies = getproxies()

    async def send(self, request: httpx.Request, size_limit: int, may_be_private: bool) -> Response:
        url, proxy = request.url, self._proxy_for(request.url)
        pool = httpcore.AsyncConnectionPool(
            self._tls if url.scheme == "https" else None,
            proxy,
            network_backend=GuardedBackend(may_be_private or bool(proxy)),
        )
        try:
            if proxy and not may_be_private:
                await check_for_proxy(url.raw_host.decode())
            target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
            async with pool, pool.stream("GET", target, headers=request.headers.raw) as raw:
                response = Response(str(url), raw.status, httpx.Headers(raw.headers, "latin-1"))
                return (
                    response._replace(body=await _body(response, raw, size_limit)) if response.is_success else response
                )
        except _FAULTS as error:
            raise FetchError(("through the proxy: " if proxy else "") + _explain(error)) from None

    def _proxy_for(self, url: httpx.URL) -> httpcore.Proxy | None:
        address = self._proxies.get(url.scheme) or self._proxies.get("all")
        if not address or proxy_bypass(url.netloc.decode()):
            return None
        with suppress(ValueError, httpx.InvalidURL):  # its message would quote the proxy's password
            proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
            if proxy.url.scheme in ("http", "https"):
                return httpcore.Proxy(str(proxy.url), proxy.raw_auth)
        raise FetchError("the proxy variable does not hold an http:// or https:// URL")

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        """Some builds of Python, such as python.org's for macOS, see none of the system's certificates."""
        context, folder = ssl.create_default_context(), ssl.get_default_verify_paths().capath
        if not context.cert_store_stats()["x509"] and not (folder and any(Path(folder).glob("*.[0-9]"))):
            context.load_verify_locations(certifi.where())
        return context


async def _body(response: Response, raw: httpcore.Response, size_limit: int) -> bytes:
    def refuse_past_limit(size: int) -> None:
        if size > size_limit:
            raise RefusedError(f"the response is larger than the limit of {size_limit >> 20} MB")

    announced, body = response.headers.get("Content-Length", ""), bytearray()
    refuse_past_limit(int(announced) if announced.isdecimal() else 0)
    async for chunk in raw.aiter_stream():
        body += chunk
        refuse_past_limit(len(body))
    coding = response.headers.get("Content-Encoding", "").lower()
    if "gzip" not in coding and "deflate" not in coding:
        return bytes(body)
    for window_bits in (47, -15):  # with either header, or with none, as some servers deflate
        with suppress(zlib.error):
            refuse_past_limit(len(unpacked := zlib.decompressobj(window_bits).decompress(body, size_limit + 1)))
            return unpacked
    raise FetchError("the response is not compressed as it claims to be")


def _explain(error: BaseException) -> str:
    """The innermost cause in plain words. The library's own messages quote what was sent, and so its secrets."""
    if isinstance(error, socket.gaierror):
        return "the host's name was not found"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its TLS certificate is not valid: {error.verify_message}"
    if isinstance(error, ssl.SSLError):
        return "the TLS handshake failed"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno)
    if isinstance(error, httpcore.ProxyError):
        return f"HTTP {str(error)[:3]}"
    if isinstance(error, httpcore.LocalProtocolError):
        return "the URL or a header is not valid"
    if isinstance(error, httpcore.RemoteProtocolError):
        return "the server closed connection early, so the response is cut short, or it is not HTTP"
    inner = error.__cause__ or next((part for part in error.args if isinstance(part, BaseException)), None)
    return _explain(inner) if inner else "the connection failed"
