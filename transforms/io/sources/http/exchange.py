"""One request and its response, over a connection of its own that another thread can cut."""

import socket
import ssl
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from http.client import HTTPException
from typing import Any
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import DecodeError, HTTPError, ProxyError
from urllib3.util import Url, create_urllib3_context, make_headers, parse_url

from . import addresses
from .errors import FetchError, RefusedError
from .responses import Response

_CONNECT_SECONDS = 4  # before the next of a host's addresses is tried


class Exchange:
    """Socket timeouts bound single reads, not lookups or a dripping server. So the work runs in a thread apart."""

    def __init__(self, url: Url, headers: Mapping[str, str], size_limit: int, may_be_private: bool) -> None:
        self._url = url
        self._headers = headers
        self._size_limit = size_limit
        self._may_be_private = may_be_private
        self._is_proxied = False
        self._lock = threading.Lock()
        self._over = threading.Event()
        self._socket: socket.socket | None = None
        self._result: Response | Exception | None = None

    def run(self, seconds: float) -> Response | None:
        """None if it was not done in time."""
        threading.Thread(target=self._work, daemon=True).start()
        self._over.wait(seconds)
        result = self._result
        self.cut()
        if isinstance(result, HTTPError | HTTPException | OSError | ValueError):
            raise FetchError(_explain(result))
        if isinstance(result, Exception):
            raise result
        return result

    def cut(self) -> None:
        with self._lock:
            self._over.set()
            if self._socket:
                with self._socket, suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)

    def _work(self) -> None:
        result: Response | Exception
        try:
            result = self._request()
        except Exception as error:
            result = error
        with self._lock:
            # A body that ends because the line was cut would look complete.
            if not self._over.is_set():
                self._result = result
            self._over.set()

    def _request(self) -> Response:
        url = self._url.url
        with self._manager() as manager:
            pool: Any = manager.connection_from_url(url)
            pool.ConnectionCls = _with_own_sockets(pool.ConnectionCls)
            pool.conn_kw["open_socket"] = self._open_socket
            with manager.urlopen(
                "GET", url, redirect=False, retries=False, timeout=None, headers=self._headers, preload_content=False
            ) as raw:
                response = Response(url, raw.status, raw.headers)
                return response._replace(body=self._read(raw)) if response.is_success else response

    def _manager(self) -> urllib3.PoolManager:
        proxies = getproxies()
        address = proxies.get(str(self._url.scheme)) or proxies.get("all")
        tls = _tls_context() if self._url.scheme == "https" else None
        if not address or proxy_bypass(str(self._url.netloc)):
            return urllib3.PoolManager(ssl_context=tls)
        self._is_proxied = True
        if not self._may_be_private:
            addresses.check_for_proxy(str(self._url.host))
        try:
            proxy = parse_url(address if "://" in address else f"http://{address}")
            login = make_headers(proxy_basic_auth=unquote(proxy.auth, "latin-1")) if proxy.auth else {}
            return urllib3.ProxyManager(proxy._replace(auth=None).url, proxy_headers=login, ssl_context=tls)
        except ValueError:
            # Its own message would quote the proxy's password.
            raise FetchError("the proxy variable does not hold an http:// or https:// URL") from None

    def _open_socket(self, host: str, port: int) -> socket.socket:
        *others, last = addresses.resolve(host, port, self._may_be_private or self._is_proxied)
        for address in others:
            with suppress(OSError):
                return self._connect(address, _CONNECT_SECONDS)
        return self._connect(last, None)

    def _connect(self, address: Any, timeout: float | None) -> socket.socket:
        family, kind, protocol, _, target = address
        with self._lock:
            if self._over.is_set():
                raise TimeoutError
            if self._socket:
                self._socket.close()
            self._socket = socket.socket(family, kind, protocol)
            # TLS takes over the socket that it is given, so it gets a second handle on the same line.
            handle = self._socket.dup()
        try:
            handle.settimeout(timeout)
            handle.connect(target)
            handle.settimeout(None)
        except OSError:
            handle.close()
            raise
        return handle

    def _read(self, raw: urllib3.BaseHTTPResponse) -> bytes:
        body = bytearray()
        announced = raw.length_remaining or 0
        while max(announced, len(body)) <= self._size_limit:
            if not (chunk := raw.read(1 << 16)):
                return bytes(body)
            body += chunk
        raise RefusedError(f"the response is larger than the limit of {self._size_limit >> 20} MB")


@cache
def _with_own_sockets(base: Any) -> type:
    class Connection(base):  # type: ignore[misc]
        def __init__(self, *, open_socket: Any, **arguments: Any) -> None:
            super().__init__(**arguments)
            self._open_socket = open_socket

        def _new_conn(self) -> Any:
            return self._open_socket(self._dns_host, self.port)

    return Connection


_tls_lock = threading.Lock()


def _tls_context() -> ssl.SSLContext:
    with _tls_lock:  # loading the certificates is slow, and a poll's threads all come at once
        return _load_certificates(ssl.get_default_verify_paths())


@cache
def _load_certificates(_paths: ssl.DefaultVerifyPaths) -> ssl.SSLContext:
    context = create_urllib3_context()
    context.load_default_certs()
    return context


def _explain(error: BaseException) -> str:
    """The innermost cause in plain words. urllib3's wrappers quote the URL, and so its secrets."""
    if isinstance(error, DecodeError):
        return "the response is not compressed as it claims to be"
    if inner := next((part for part in error.args if isinstance(part, BaseException)), None):
        return ("at the proxy: " if isinstance(error, ProxyError) else "") + _explain(inner)
    if isinstance(error, socket.gaierror):
        return "the host's name was not found"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its TLS certificate is not valid: {error.verify_message}"
    if isinstance(error, OSError):
        return error.strerror or str(error)[:200]
    if isinstance(error, ValueError):
        return "the URL or a header is not valid"
    return f"the response is cut short or is not HTTP ({type(error).__name__})"
