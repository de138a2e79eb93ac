"""A web server on loopback, whose pages and faults a test chooses.

with FeedServer() as server:
    url = server.serve("/world.xml", rss("Dam opens", "Port closes"), headers={"ETag": '"1"'})
"""

import threading
from collections import Counter
from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from xml.sax.saxutils import escape


def item(title, *, link=None, text=None, published="Sat, 14 Mar 2026 08:00:00 GMT"):
    slug = "-".join(title.lower().split())
    return (
        f"<item><title>{escape(title)}</title><guid isPermaLink='false'>{escape(slug)}</guid>"
        f"<link>{escape(link or f'https://gazette.example/{slug}')}</link><pubDate>{published}</pubDate>"
        f"<description>{escape(text or f'{title}, the council said on Saturday.')}</description></item>"
    )


def rss(*entries):
    """A feed of entries, each a title or an `item`."""
    items = "".join(entry if entry.startswith("<item>") else item(entry) for entry in entries)
    return (
        "<?xml version='1.0' encoding='utf-8'?><rss version='2.0'><channel><title>Gazette</title>"
        f"<language>en</language>{items}</channel></rss>"
    )


class Request(NamedTuple):
    target: str  # with the query; a whole URL, when the server is used as a proxy
    headers: Message


class FeedServer(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, host="127.0.0.1", tls=None):
        assert host.startswith("127.")
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://{host}:{self.server_port}"
        self.routes = {}
        self.requests = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def server_bind(self):
        # The inherited one also asks the resolver for the host's name.
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()
        self.server_port = self.server_address[1]

    def hits(self):
        return Counter(request.target for request in self.requests)

    def route(self, path, answer):
        """`answer` gets the request's handler. Returns the URL."""
        self.routes[path] = answer
        return self.origin + path

    def serve(self, path, body="", status=200, headers=None):
        """With an ETag or Last-Modified among the headers, a matching conditional request gets a 304."""
        return self.route(path, lambda handler: handler.reply(body, status, headers))

    def redirect(self, path, location, status=302):
        return self.serve(path, status=status, headers={"Location": location})

    def hang(self, path):
        return self.route(path, lambda _: self.closing.wait())

    def drip(self, path, start=b"HTTP/1.1 200 OK\r\n\r\n<rss>"):
        """After the start, a byte now and then for ever: no single read ever times out."""

        def answer(handler):
            handler.wfile.write(start)
            while not self.closing.wait(0.05):
                handler.wfile.write(b" ")

        return self.route(path, answer)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(Request(self.path, self.headers))
        answer = self.server.routes.get(self.path.partition("?")[0], lambda _: self.reply("Not here", 404))
        with suppress(OSError):  # the client may have given up
            answer(self)

    do_CONNECT = do_GET  # noqa: N815

    def reply(self, body="", status=200, headers=None):
        body = body.encode() if isinstance(body, str) else body
        headers = {"Content-Length": len(body), **(headers or {})}
        validator, condition = (
            ("ETag", "If-None-Match") if "ETag" in headers else ("Last-Modified", "If-Modified-Since")
        )
        if validator in headers and self.headers[condition] == headers[validator]:
            status, body, headers = 304, b"", {}
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
