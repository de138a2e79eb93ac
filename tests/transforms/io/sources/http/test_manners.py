import gzip
import threading
from datetime import timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsbeam.core.errors import UsageError
from newsbeam.core.intake.options import Subscription
from newsbeam.transforms.io.sources.http import FetchOptions, fetch_feeds
from newsbeam.transforms.io.sources.http.responses import Response
from tests.feed_server import FeedServer, rss
from tests.transforms.io.sources.http.helpers import START

FEED = rss("Dam opens")


def test_a_feed_is_fetched_compressed_under_our_name(server, poller):
    url = server.serve("/feed", gzip.compress(FEED.encode()), headers={"Content-Encoding": "gzip"})
    assert poller(url) == ["Dam opens"]
    assert (poller.dispatches[0].feed, poller.dispatches[0].seen) == (url, START)
    assert server.requests[0].headers["User-Agent"].startswith("newsbeam/")
    assert "gzip" in server.requests[0].headers["Accept-Encoding"]


def test_a_gzipped_file_is_a_feed_too(server, poller):
    assert poller(server.serve("/feed.xml.gz", gzip.compress(FEED.encode()))) == ["Dam opens"]


@pytest.mark.parametrize(
    ("header", "condition", "value"),
    [
        ("ETag", "If-None-Match", 'W/"a b"'),
        ("ETag", "If-None-Match", "unquoted-é".encode().decode("latin-1")),
        ("Last-Modified", "If-Modified-Since", "Saturday, 14-Mar-26 08:00:00 +0100"),
    ],
)
def test_validators_go_back_exactly_as_given(server, poller, header, condition, value):
    url = server.serve("/feed", FEED, headers={header: value})
    assert [poller(url), poller(url), poller(url)] == [["Dam opens"], [], []]
    assert [request.headers[condition] for request in server.requests] == [None, value, value]
    assert poller.states[url].last_success == poller.now


def test_a_validator_that_is_not_utf_8_is_left_out_and_the_content_decides(server, poller):
    url = server.serve("/feed", FEED, headers={"ETag": "caf\xe9"})
    assert [poller(url), poller(url)] == [["Dam opens"], []]
    assert server.requests[1].headers["If-None-Match"] is None


def test_validators_belong_to_the_url_that_gave_them(server, poller):
    for path, title in (("/a", "Dam opens"), ("/b", "Port closes")):
        server.serve(path, rss(title), headers={"ETag": '"1"'})
    poller(server.redirect("/today", "/a"))
    assert poller(server.redirect("/today", "/b")) == ["Port closes"]


def test_without_validators_the_content_tells_a_change(server, poller):
    def built(minute, feed):
        stamp = f"<lastBuildDate>Sat, 14 Mar 2026 09:{minute} GMT</lastBuildDate>"
        return server.serve("/feed", feed.replace("<channel>", f"<channel>{stamp}"))

    assert poller(built(10, FEED)) == ["Dam opens"]
    assert poller(built(20, FEED)) == []
    assert poller(built(30, rss("Port closes"))) == ["Port closes"]


def test_a_feed_moved_to_another_folder_is_read_again(server, poller):
    url = server.serve("/feed", FEED, headers={"ETag": '"1"'})
    poller(Subscription(url, "World"))
    assert poller(Subscription(url, "Energy")) == ["Dam opens"]


def test_a_permanent_redirect_is_remembered_and_the_feed_keeps_its_name(server, poller):
    url = server.redirect("/old", "/new", 301)
    server.redirect("/new", "/mirror", 302)
    server.serve("/mirror", FEED)
    poller(url)
    server.serve("/mirror", rss("Port closes"))
    assert poller(url) == ["Port closes"]
    assert poller.dispatches[0].feed == url
    assert server.hits() == {"/old": 1, "/new": 2, "/mirror": 2}


@pytest.mark.parametrize("survivor", ["/old", "/new"])
def test_a_moved_feed_recovers_at_either_address(server, poller, survivor):
    url = server.redirect("/old", "/new", 308)
    server.serve("/new", FEED)
    poller(url)
    server.routes.clear()
    poller(url)
    server.serve(survivor, rss("Port closes"))
    assert poller(url) + poller(url) == ["Port closes"]
    poller(url)
    assert not poller.failures
    assert server.requests[-1].target == survivor


def test_a_location_in_raw_utf_8_is_followed(server, poller):
    server.serve("/actualit%C3%A9s", FEED)
    assert poller(server.redirect("/feed", "/actualités".encode().decode("latin-1"))) == ["Dam opens"]


@pytest.mark.parametrize("value", ["1500", "Sat, 14 Mar 2026 09:25:00 GMT"])
def test_retry_after_is_obeyed_and_the_feed_counts_as_failing_meanwhile(server, poller, value):
    url = server.serve("/feed", status=429, headers={"Retry-After": value})
    poller(url, commit=False)
    server.serve("/feed", FEED)
    assert poller(url) + poller(url) == []
    assert (poller.failures, poller.poll.feeds, len(server.requests)) == ({url: "HTTP 429 Too Many Requests"}, 1, 1)
    assert poller(url) == ["Dam opens"]


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.text() | st.from_regex(r"[0-9]{1,400}|Sat, [0-9]{1,3} Mar [0-9]{1,20} 09:25:00 [+-][0-9]{1,20}", fullmatch=True)
)
def test_no_retry_after_silences_a_feed_for_more_than_a_day(value):
    assert timedelta(0) <= Response("", 503, {"Retry-After": value}).retry_after(START) <= timedelta(days=1)


def test_backoff_grows_to_a_cap_and_ends_with_the_outage(server, poller):
    url = server.serve("/feed", status=500)
    attempts = set()
    for _ in range(100):
        poller(url)
        attempts.add(poller.states[url].last_attempt)
    gaps = [later - earlier for earlier, later in pairwise(sorted(attempts))]
    assert gaps == sorted(gaps)
    assert (gaps[0], gaps[-2], gaps[-1]) == (timedelta(minutes=10), timedelta(hours=2), timedelta(hours=2))
    assert len(server.requests) == len(attempts)
    server.serve("/feed", FEED)
    assert poller(url, after=timedelta(hours=2)) == ["Dam opens"]
    assert poller(server.serve("/feed", rss("Port closes"))) == ["Port closes"]


def test_a_clock_set_back_does_not_silence_a_feed(server, poller):
    poller(server.serve("/feed", status=500))
    assert poller(server.serve("/feed", FEED), after=-timedelta(days=300)) == ["Dam opens"]


def test_a_host_gets_as_many_requests_at_once_as_its_limit_and_no_more(server, poller):
    together, seats, overflow = threading.Barrier(3, timeout=10), threading.Semaphore(3), []

    def answer(handler):
        overflow.append(not seats.acquire(blocking=False))
        together.wait()
        seats.release()
        handler.reply(FEED)

    url = server.route("/feed", answer)
    assert len(poller(*(f"{url}?page={n}" for n in range(30)), per_host=3, deadline=timedelta(hours=1))) == 30
    assert not any(overflow)


def test_500_feeds_with_a_tenth_bad_wait_for_the_stuck_ones_only_once(server):
    # The stuck feeds answer only when all of them are waiting together, so none can have been left to time out.
    stuck = threading.Barrier(20, timeout=20)
    urls = [server.route(f"/slow/{n}", lambda handler: (stuck.wait(), handler.reply(FEED))) for n in range(20)]
    bad = [server.serve(f"/dead/{n}", status=503) for n in range(15)]
    bad += [server.serve(f"/broken/{n}", b"\x00\xff") for n in range(15)]
    urls += bad + [server.serve(f"/good/{n}", FEED) for n in range(450)]
    options = FetchOptions(deadline=timedelta(seconds=15))
    outcomes = list(fetch_feeds([Subscription(url) for url in urls], {}, START, options))
    assert {outcome.name for outcome in outcomes if outcome.failure} == set(bad)
    assert sum(outcome.document is not None for outcome in outcomes) == 470


def test_a_host_that_never_answers_is_given_up_on(server, poller):
    with FeedServer() as dead:
        urls = [dead.hang(f"/{n}") for n in range(40)]
        assert poller(*urls, server.serve("/feed", FEED), deadline=timedelta(seconds=1)) == ["Dam opens"]
        assert set(poller.failures) == set(urls)
        assert len(dead.requests) <= 6


def test_a_poll_that_is_broken_off_does_not_wait_for_its_requests(server):
    feeds = [Subscription(server.hang("/stuck")), Subscription(server.serve("/feed", FEED))]
    outcomes = fetch_feeds(feeds, {}, START, FetchOptions(deadline=timedelta(hours=1)))
    assert next(outcomes).body == FEED.encode()
    outcomes.close()


@pytest.mark.parametrize(
    "wrong", [{"per_host": 0}, {"connections": 9999}, {"deadline": timedelta(0)}, {"user_agent": "a\r\nb: c"}]
)
def test_wrong_options_are_refused(wrong):
    with pytest.raises(UsageError):
        FetchOptions(**wrong)
