from datetime import timedelta

from tests.feed_server import rss
from tests.transforms.io.sources.http.helpers import home_page, opml


def test_a_home_page_leads_to_its_feed_and_is_read_again_when_that_fails(server, poller):
    home, feed = server.serve("/", home_page("feed")), server.serve("/feed", rss("Dam opens"))
    assert [poller(home), poller(home)] == [["Dam opens"], []]
    assert (server.hits(), poller.poll.feeds, poller.states[feed].kind) == ({"/": 1, "/feed": 2}, 1, "feed")
    server.routes.clear()
    server.serve("/", home_page(server.serve("/new", rss("Port closes"))))
    assert poller(home) + poller(home) == ["Port closes"]


def test_an_error_page_is_not_taken_for_a_home_page(server, poller):
    url = server.serve("/science/feed", rss("Dam opens"))
    poller(url)
    server.serve("/science/feed", home_page(server.serve("/feed", rss("Port closes"))))
    assert poller(url) == []
    assert poller.failures == {url: "the response is an HTML page, not a feed"}


def test_a_feed_first_met_as_an_error_page_is_found_once_it_is_back(server, poller):
    url = server.serve("/science/feed", home_page(server.serve("/feed", rss("Port closes"))))
    poller(url)
    server.serve("/science/feed", rss("Dam opens"))
    assert poller(url, after=timedelta(hours=1)) == ["Dam opens"]


def test_pages_that_advertise_each_other_fail(server, poller):
    other = server.serve("/feed", home_page("/"))
    poller(server.serve("/", home_page("/feed")))
    assert list(poller.failures) == [other]


def test_a_page_that_advertises_itself_fails(server, poller):
    url = server.serve("/feed", home_page("/feed"))
    poller(url)
    assert "leads to no feed" in poller.failures[url]


def test_a_fetched_list_gives_its_feeds_and_their_folders(server, poller):
    server.serve("/a", rss("Dam opens"))
    server.serve("/home", home_page(server.serve("/b", rss("Port closes"))))
    assert poller(server.serve("/list", opml("/a", f"{server.origin}/home"))) == ["Dam opens", "Port closes"]
    assert [dispatch.folder for dispatch in poller.dispatches] == ["World", "World"]
    assert poller.poll.feeds == 2


def test_a_lists_feeds_are_polled_while_it_is_unchanged_or_down_and_follow_its_edits(server, poller):
    url = server.serve("/list", server.serve("/a", rss("Dam opens")), headers={"ETag": '"1"'})
    poller(url)
    server.serve("/a", rss("Dam leaks"))
    assert poller(url) == ["Dam leaks"]
    server.serve("/a", rss("Dam holds"))
    assert poller(server.serve("/list", status=500)) == ["Dam holds"]
    server.serve("/a", rss("Dam breaks"))
    assert poller(server.serve("/list", server.serve("/b", rss("Port closes")))) == ["Port closes"]


def test_a_listed_feed_with_credentials_is_polled_every_time(server, poller):
    url = server.serve("/list", server.serve("/a", rss("Dam opens")) + "?token=s3cret", headers={"ETag": '"1"'})
    poller(url)
    poller(url)
    assert server.hits() == {"/list": 2, "/a?token=s3cret": 2}


def test_a_bad_line_of_a_list_fails_alone(server, poller):
    url = server.serve("/list", opml("http://[oops/", server.serve("/feed", rss("Dam opens"))))
    assert (poller(url), list(poller.failures)) == (["Dam opens"], ["http://[oops/"])


def test_a_feed_is_fetched_once_however_often_it_is_listed(server, poller):
    feed = server.serve("/feed", rss("Dam opens"))
    assert poller(feed, feed, server.serve("/list", opml(feed, f"{server.origin}/list"))) == ["Dam opens"]
    assert server.hits() == {"/feed": 1, "/list": 1}


def test_lists_end_at_the_limit_of_nesting(server, poller):
    poller(server.route("/list", lambda handler: handler.reply(opml(f"{server.origin}{handler.path}x"))) + "?x")
    assert len(server.requests) == 4
    assert ["limit of 3" in cause for cause in poller.failures.values()] == [True]
