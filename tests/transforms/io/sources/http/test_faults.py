import socket
import threading
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsbeam.core.intake.options import Subscription
from newsbeam.transforms.io.sources.http import FetchOptions, fetch_feeds
from tests.feed_server import FeedServer, rss
from tests.transforms.io.sources.http.helpers import START

FEED = rss("Dam opens")
OK = b"HTTP/1.1 200 OK\r\n"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (OK + b"\r\n<!doctype html><html><body>Back soon</body></html>", "HTML page"),
        (OK + b"\r\n", "not a feed"),
        (OK + b'\r\n{"title": "A record", "text": "It is no feed."}\n', "not a feed"),
        (OK + b"\r\ntitle,text\nA record,It is no feed.\n", "not a feed"),
        (OK + b"Content-Length: 9999\r\n\r\n" + FEED.encode(), "cut short"),
        (OK + b"Transfer-Encoding: chunked\r\n\r\nff\r\n<rss>", "cut short"),
        (OK + b"Content-Encoding: gzip\r\n\r\n" + FEED.encode(), "not compressed"),
        (b"HTTP/1.1 302 Found\r\n\r\n", "without a Location"),
        (b"HTTP/1.1 301 Moved\r\nLocation: /bad\r\n\r\n", "loop"),
        (b"HTTP/1.1 302 Found\r\nLocation: http://[oops\r\n\r\n", "not valid"),
        (b"HTTP/1.1 304 Not Modified\r\n\r\n", "HTTP 304"),
        (b"HTTP/1.1 410 \x1b[2JBye\r\n\r\n", "HTTP 410 Gone"),
        (b"SSH-2.0\r\n", "not HTTP"),
        (b"", "closed connection"),
    ],
)
def test_a_bad_answer_fails_that_feed_by_name_and_the_others_go_on(server, poller, answer, cause):
    bad = server.route("/bad", lambda handler: handler.wfile.write(answer))
    assert poller(bad, server.serve("/good", FEED)) == ["Dam opens"]
    assert list(poller.failures) == [bad]
    assert cause in poller.failures[bad]


def test_a_feed_that_cannot_be_reached_says_why(poller):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        causes = {
            f"http://127.0.0.1:{unheard.getsockname()[1]}/": "refused",
            "http://nowhere.test/feed": "name was not found",
            "http://127.0.0.1:port/": "not valid",
            "http://[oops/": "not valid",
        }
        poller(*causes)
    assert all(cause in poller.failures[url] for url, cause in causes.items())


def test_the_deadline_covers_lookup_headers_and_body(server, poller, monkeypatch):
    lookup, released = socket.getaddrinfo, threading.Event()
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *a, **k: (host == "slow.test" and released.wait()) or lookup(host, *a, **k)
    )
    with socket.create_server(("127.0.0.1", 0)) as silent:
        urls = [
            "http://slow.test/",
            f"https://127.0.0.1:{silent.getsockname()[1]}/handshake",
            server.hang("/silent"),
            server.drip("/headers", OK + b"Server: x"),
            server.drip("/body", OK + b"\r\n" + FEED.encode()),
        ]
        assert poller(*urls, deadline=timedelta(seconds=1)) == []
    released.set()
    assert poller.failures == dict.fromkeys(urls, "no complete response within the deadline of 1s")


def test_the_next_address_of_a_host_is_tried(server, poller, resolver):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.9", server.server_port))
        resolver["news.test"] = [["127.0.0.9", "127.0.0.1"]]
        server.serve("/feed", FEED)
        assert poller(f"http://news.test:{server.server_port}/feed") == ["Dam opens"]


def test_any_location_header_ends_in_an_outcome():
    pieces = ["http:", "//", "/", "[", "]", "@", ":", "?", "#", "%", "%00", ".", "..", "a", "\xe9", "\\", " ", "\t"]

    with FeedServer() as server:

        @settings(derandomize=True, deadline=None, database=None)
        @given(st.lists(st.sampled_from(pieces), max_size=8).map("".join))
        def check(location):
            feeds = [Subscription(server.redirect("/feed", location))]
            [outcome] = fetch_feeds(feeds, {}, START, FetchOptions())
            assert outcome.failure

        check()
