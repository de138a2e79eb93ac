"""Servers as they behave."""

import ssl
from datetime import timedelta

import certifi
import pytest

from tests.feed_server import FeedServer, rss
from tests.transforms.io.sources.http.helpers import PARAGRAPHS, TEASER, feed_of, page, self_signed, texts

FEED = rss("Dam opens")
ARTICLE = "\n\n".join(PARAGRAPHS)


def test_early_hints_and_long_headers_are_passed_over(server, poller):
    def answer(handler):
        handler.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>; rel=preload\r\n\r\n" * 2)
        handler.reply(FEED, headers={"Content-Security-Policy": "x" * 20_000})

    assert poller(server.route("/feed", answer)) == ["Dam opens"]


@pytest.mark.parametrize("status", [301, 302])
@pytest.mark.parametrize("path", ["/feed", "/inner"])
def test_a_redirects_cookie_goes_back_to_its_own_server_only(server, stranger, poller, status, path):
    def answer(handler):
        if handler.headers["Cookie"] == "pass=a/b":
            return handler.reply(status=302, headers={"Location": stranger.serve("/feed", FEED)})
        return handler.reply(status=status, headers={"Location": path, "Set-Cookie": "pass=a/b; Path=/"})

    server.route("/inner", answer)
    url = server.route("/feed", answer)
    assert [poller(url, allowed_hosts=("127.0.0.2",)) for _ in range(2)] == [["Dam opens"], []]
    assert [request.headers["Cookie"] for request in stranger.requests] == [None, None]


@pytest.mark.parametrize(
    ("headers", "ttl", "requests"),
    [
        ({"Cache-Control": "public, max-age=1800", "ETag": '"1"'}, 0, 4),
        ({"Cache-Control": "max-age=1800", "Age": "600"}, 0, 6),
        ({"Cache-Control": "max-age=31536000"}, 0, 2),
        ({"Cache-Control": "max-age=600"}, 0, 12),
        ({"Cache-Control": "no-cache, max-age=1800"}, 0, 12),
        ({"Cache-Control": "s-maxage=1800"}, 0, 12),
        ({"ETag": '"1"'}, 30, 4),
        ({}, 99999, 2),
    ],
)
def test_a_feed_that_says_it_keeps_is_left_alone_for_up_to_an_hour(server, poller, headers, ttl, requests):
    url = server.serve("/feed", FEED.replace("<channel>", f"<channel><ttl>{ttl}</ttl>"), headers=headers)
    for _ in range(12):
        poller(url)
    assert (len(server.requests), poller.failures) == (requests, {})


def test_a_feed_that_is_gone_is_named_and_no_longer_polled(server, poller):
    gone, detour = server.serve("/gone", status=410), server.redirect("/feed", server.serve("/today", status=410))
    for _ in range(3):
        poller(gone, detour, after=timedelta(days=3))
    assert server.hits() == {"/gone": 1, "/feed": 3, "/today": 3}
    assert "410 Gone: it is no longer polled" in poller.failures[gone]


def test_a_429_rests_the_whole_host_but_no_other(server, stranger, poller):
    urls = [server.serve(f"/{n}", status=429, headers={"Retry-After": "1500"}) for n in range(5)]
    assert poller(*urls, stranger.serve("/feed", FEED), per_host=1) == ["Dam opens"]
    new = server.serve("/new", rss("Port closes"))
    assert poller(new) + poller(new) == []
    assert (len(server.requests), "asked for a rest until" in poller.failures[new]) == (1, True)
    assert poller(new) == ["Port closes"]


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("path", ["/dam", "/robots.txt"])
def test_an_article_waits_for_retry_after_and_is_not_given_up(server, stranger, poller, status, path):
    url = feed_of(server, stranger.serve("/dam", page(PARAGRAPHS)))
    routes = dict(stranger.routes)
    stranger.serve(path, status=status, headers={"Retry-After": "1800"})
    for _ in range(12):
        texts(poller, url, allowed_hosts=("127.0.0.2",))
    assert stranger.hits()[path] == 4
    stranger.routes = routes
    assert texts(poller, url, allowed_hosts=("127.0.0.2",)) == [ARTICLE]


def test_an_article_outlasts_an_outage_of_robots_txt(server, poller):
    url = feed_of(server, server.serve("/dam", page(PARAGRAPHS)))
    server.serve("/robots.txt", status=500)
    assert [text for _ in range(6) for text in texts(poller, url)] == [TEASER]
    server.serve("/robots.txt")
    assert texts(poller, url) == [ARTICLE]


def test_https_works_without_the_systems_certificates(poller, tmp_path, monkeypatch):
    (tmp_path / "own.pem").write_bytes(self_signed("127.0.0.1"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "own.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "absent"))
    with FeedServer(tls=tls) as server:
        url = server.serve("/feed", FEED)
        assert poller(url) == []
        monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "own.pem"))
        assert poller(url) == ["Dam opens"]
