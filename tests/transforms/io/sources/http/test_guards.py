import gzip
import ssl
from base64 import b64encode

import pytest

from newsbeam.transforms.io.sources.http import addresses
from tests.feed_server import FeedServer, item, rss
from tests.transforms.io.sources.http.helpers import home_page, opml, self_signed

FEED = rss("Dam opens")
LEADS = {
    "redirect": lambda server, url: server.redirect("/start", url),
    "opml": lambda server, url: server.serve("/start", opml(url)),
    "plain list": lambda server, url: server.serve("/start", f"{server.origin}/missing\n{url}\n"),
    "home page": lambda server, url: server.serve("/start", home_page(url)),
}


@pytest.mark.parametrize("lead", LEADS.values(), ids=LEADS)
def test_only_the_user_can_name_a_private_host(server, stranger, poller, lead):
    start = lead(server, stranger.serve("/feed", FEED))
    assert poller(start) == []
    assert not stranger.requests
    assert any("private address 127.0.0.2" in cause for cause in poller.failures.values())
    assert poller(start, allowed_hosts=("127.0.0.2",)) == ["Dam opens"]


@pytest.mark.parametrize("lead", LEADS.values(), ids=LEADS)
@pytest.mark.parametrize("scheme", ["file://", ""])
def test_nothing_fetched_leads_to_a_local_file(server, poller, tmp_path, lead, scheme):
    (tmp_path / "local.xml").write_text(FEED)
    assert poller(lead(server, f"{scheme}{tmp_path}/local.xml")) == []
    assert poller.failures


def test_naming_one_server_does_not_open_its_other_ports_to_every_feed(server, stranger, poller):
    named = stranger.serve("/named", rss("Port closes"))
    assert poller(named, server.redirect("/a", stranger.serve("/feed", FEED))) == ["Dam opens", "Port closes"]
    with FeedServer("127.0.0.2") as admin:
        poller(named, server.redirect("/b", admin.serve("/feed", FEED)))
        assert not admin.requests


def test_the_address_that_was_checked_is_the_one_connected_to(server, stranger, poller, resolver, monkeypatch):
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.2")
    stranger.serve("/feed", FEED)
    resolver["shifty.test"] = [["127.0.0.2"], ["127.0.0.2", "127.0.0.1"]]
    url = server.redirect("/start", f"http://shifty.test:{stranger.server_port}/feed", 301)
    assert poller(url) == ["Dam opens"]
    poller(url)
    assert "private address" in poller.failures[url]
    assert len(stranger.requests) == 1


def test_which_addresses_are_public():
    private = "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 255.255.255.255"
    private += " :: ::1 fe80::1%1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert [address for address in private.split() if addresses.is_public(address)] == []
    assert all(map(addresses.is_public, ["11.0.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"]))


def test_a_body_past_the_limit_is_refused_however_it_is_packed(server, poller):
    bomb = gzip.compress(b"<rss>" + bytes(33 << 20), 1)
    urls = [
        server.serve("/encoded", bomb, headers={"Content-Encoding": "gzip"}),
        server.serve("/feed.xml.gz", bomb),
        server.drip("/announced", b"HTTP/1.1 200 OK\r\nContent-Length: 99999999\r\n\r\n"),
    ]
    poller(*urls)
    assert all("32 MB" in poller.failures[url] for url in urls)


def test_credentials_reach_their_server_but_neither_store_nor_messages(server, poller):
    def private(path):
        return f"{server.origin.replace('//', '//ann:s3%40cret@')}{path}?topic=dams&token=t0ps3cret"

    server.redirect("/feed", "/new?token=t0ps3cret", 301)
    server.serve("/new", rss(item("Dam opens", link=private("/dam")), item("Port closes", link="#port")))
    server.serve("/list", f"{private('/listed')}\n")
    server.redirect("/loop", "/loop?token=t0ps3cret")
    urls = [*map(private, ["/feed", "/list", "/loop"]), "http://ann:s3cret@[oops/?token=t0ps3cret"]
    assert poller(*urls, commit=False) == ["Dam opens", "Port closes"]
    assert len(poller.failures) == 3
    stored = poller.stored_bytes()
    poller.poll.commit()
    assert b"cret" not in stored + poller.stored_bytes() + repr((poller.failures, poller.dispatches)).encode()
    assert {request.headers["Authorization"] for request in server.requests} == {basic("ann:s3@cret")}
    assert all("token=t0ps3cret" in request.target for request in server.requests)


def test_credentials_do_not_follow_a_redirect_to_another_server(server, stranger, poller):
    server.redirect("/feed", stranger.serve("/feed", FEED) + "?page=1&token=t0ps3cret", 301)
    url = f"{server.origin.replace('//', '//ann:s3cret@')}/feed?token=t0ps3cret"
    for _ in range(2):
        poller(url, allowed_hosts=("127.0.0.2",))
    assert [(request.target, request.headers["Authorization"]) for request in stranger.requests] == [
        ("/feed?page=1", None)
    ] * 2


def test_a_token_that_a_redirect_moves_into_the_path_is_not_stored(server, poller):
    url = server.redirect("/feed", server.serve("/t0ps3cret/feed", FEED), 301)
    assert poller(f"{url}?token=t0ps3cret", commit=False) == ["Dam opens"]
    assert b"cret" not in poller.stored_bytes()


def test_a_lists_login_is_lent_only_to_feeds_on_its_own_server(server, stranger, poller):
    server.serve("/list", opml(server.serve("/feed", FEED), stranger.serve("/feed", FEED)))
    poller(f"{server.origin.replace('//', '//ann:s3cret@')}/list", allowed_hosts=("127.0.0.2",))
    logins = [request.headers["Authorization"] for request in server.requests + stranger.requests]
    assert logins == [basic("ann:s3cret"), basic("ann:s3cret"), None]
    assert b"cret" not in poller.stored_bytes()


def test_feeds_that_differ_only_in_their_secret_are_both_polled(server, poller):
    url = server.route("/feed", lambda handler: handler.reply(rss(f"Story {handler.path[-1]}")))
    assert poller(f"{url}?token=a", f"{url}?token=b") == ["Story a", "Story b"]
    assert poller(f"{url}?token=a", f"{url}?token=b") == []


def test_the_proxy_variables_are_used(server, stranger, poller, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", stranger.origin.replace("//", "//ann:s3cret@"))
    monkeypatch.setenv("https_proxy", stranger.origin)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    stranger.redirect("http://news.test/feed", "http://cdn.test/feed")
    stranger.serve("http://cdn.test/feed", FEED)
    direct = server.serve("/feed", rss("Port closes"))
    assert poller("http://news.test/feed", "https://news.test/", direct) == ["Dam opens", "Port closes"]
    logins = {request.target: request.headers["Proxy-Authorization"] for request in stranger.requests}
    assert logins == {f"http://{host}.test/feed": basic("ann:s3cret") for host in ("news", "cdn")} | {
        "news.test:443": None
    }
    assert "404" in poller.failures["https://news.test/"]


@pytest.mark.parametrize("host", ["127.0.0.5", "inside.test", "wiki", "wiki.internal", "printer.local.", "0x7f.1"])
def test_a_proxy_is_no_way_around_the_guard(server, poller, resolver, monkeypatch, host):
    monkeypatch.setenv("all_proxy", server.origin)
    resolver["inside.test"] = [["127.0.0.5"]]
    server.redirect("http://news.test/feed", f"http://{host}/")
    poller("http://news.test/feed")
    assert "private address" in poller.failures["http://news.test/feed"]
    assert len(server.requests) == 1


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(poller, monkeypatch):
    monkeypatch.setenv("http_proxy", "socks5://ann:s3cret@127.0.0.1:1")
    poller("http://news.test/")
    assert poller.failures == {"http://news.test/": "the proxy variable does not hold an http:// or https:// URL"}


def test_tls_certificates_are_verified(poller, tmp_path, monkeypatch, resolver):
    (tmp_path / "own.pem").write_bytes(self_signed("127.0.0.1"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "own.pem")
    resolver["other.test"] = [["127.0.0.1"]]
    with FeedServer(tls=tls) as server:
        url = server.serve("/feed", FEED)
        assert poller(url) == []
        assert "certificate is not valid" in poller.failures[url]
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "own.pem"))
        misnamed = url.replace("127.0.0.1", "other.test")
        assert poller(url, misnamed) == ["Dam opens"]
        assert "certificate is not valid" in poller.failures[misnamed]


def basic(login):
    return "Basic " + b64encode(login.encode()).decode()
