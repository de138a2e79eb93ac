import pytest

from newsbeam.core.intake.options import ReadOptions, Subscription
from newsbeam.transforms.io.sources.http import FetchOptions, fetch_feeds, read_fetched
from tests.feed_server import item, rss
from tests.transforms.io.sources.http.helpers import PARAGRAPHS, START, TEASER, feed_of, page, texts


def test_the_article_replaces_its_teaser_and_is_fetched_once(server, poller):
    link = server.serve(
        "/dam", page(PARAGRAPHS).encode("cp1252"), headers={"Content-Type": "text/html; charset=latin1"}
    )
    assert texts(poller, feed_of(server, link)) == ["\n\n".join(PARAGRAPHS)]
    assert poller.dispatches[0].text_origin == "page"
    texts(poller, feed_of(server))
    texts(poller, feed_of(server, f"{link}?utm_source=feed"))
    assert server.hits() == {"/feed": 3, "/robots.txt": 1, "/dam": 1}


def test_articles_are_fetched_only_when_asked_for_and_then_at_once(server, poller):
    url = feed_of(server, server.serve("/dam", page(PARAGRAPHS)))
    poller(url)
    assert server.hits() == {"/feed": 1}
    assert texts(poller, url) == ["\n\n".join(PARAGRAPHS)]


def test_two_feeds_share_one_request_and_no_store_is_needed(server):
    url = feed_of(server, server.serve("/dam", page(PARAGRAPHS)))
    outcomes = fetch_feeds([Subscription(url), Subscription(f"{url}?b")], {}, START, FetchOptions(full_text=True))
    found = [read_fetched(outcome, ReadOptions(START)).dispatches[0].text for outcome in outcomes]
    assert (found, server.hits()["/dam"]) == (["\n\n".join(PARAGRAPHS)] * 2, 1)


def test_an_interrupted_run_keeps_its_articles(server, poller):
    url = feed_of(server, server.serve("/dam", page(PARAGRAPHS)))
    texts(poller, url, commit=False)
    assert texts(poller, url) == ["\n\n".join(PARAGRAPHS)]
    assert server.hits()["/dam"] == 1


@pytest.mark.parametrize(
    "rules",
    ["User-agent: *\nDisallow: /paid", "\ufeffUser-agent: NewsBeam\nDisallow: /*/dam$\n\nUser-agent: *\nAllow: /"],
)
def test_robots_txt_is_obeyed_also_after_a_redirect(server, poller, rules):
    server.serve("/robots.txt", rules)
    paid, free = server.serve("/paid/dam", page(PARAGRAPHS)), server.serve("/free", page(PARAGRAPHS))
    found = texts(poller, feed_of(server, paid, server.redirect("/short", paid), free))
    assert found == [TEASER, TEASER, "\n\n".join(PARAGRAPHS)]
    assert (server.hits()["/paid/dam"], server.hits()["/robots.txt"]) == (0, 1)


@pytest.mark.parametrize("down", ["/robots.txt", "/dam"])
def test_an_article_that_was_down_is_fetched_later_though_the_feed_is_unchanged(server, poller, down):
    url = feed_of(server, server.serve("/dam", page(PARAGRAPHS)))
    routes = dict(server.routes)
    server.serve(down, status=503)
    assert [texts(poller, url), texts(poller, url)] == [[TEASER], []]
    server.routes = routes
    assert texts(poller, url) == ["\n\n".join(PARAGRAPHS)]


@pytest.mark.parametrize(("status", "tries"), [(404, 1), (500, 3)])
def test_an_article_that_never_comes_is_given_up_on(server, poller, status, tries):
    url = feed_of(server, server.serve("/dam", status=status))
    for _ in range(5):
        texts(poller, url)
    assert (server.hits()["/dam"], poller.failures) == (tries, {})


@pytest.mark.parametrize(("status", "at_once"), [(500, True), (429, False)])
def test_one_failing_article_holds_up_the_others_only_if_the_site_asks_for_it(server, poller, status, at_once):
    url = feed_of(server, server.serve("/first", status=status), server.serve("/dam", page(PARAGRAPHS)))
    assert (texts(poller, url)[1] != TEASER) == at_once
    server.serve("/first", status=404)
    texts(poller, url)
    assert server.hits()["/dam"] == 1


def test_a_link_cannot_lead_to_a_private_address_or_a_file(server, stranger, poller, tmp_path):
    (tmp_path / "dam.html").write_text(page(PARAGRAPHS))
    private = stranger.serve("/dam", page(PARAGRAPHS))
    links = private, server.redirect("/short", private), (tmp_path / "dam.html").as_uri()
    assert texts(poller, feed_of(server, *links)) == [TEASER] * 3
    assert not stranger.requests


def test_a_page_that_is_not_the_article_leaves_the_teaser(server, poller):
    consent = server.serve("/consent", page(["We and our partners use cookies to measure adverts on this site."] * 5))
    shared = server.serve("/", page(PARAGRAPHS))
    assert texts(poller, feed_of(server, consent, shared, shared)) == [TEASER] * 3


def test_a_whole_article_in_the_feed_is_not_fetched(server, poller):
    texts(poller, server.serve("/feed", rss(item("Dam", link=f"{server.origin}/dam", text=" ".join(PARAGRAPHS * 5)))))
    assert server.hits() == {"/feed": 1}


def test_the_memory_of_articles_is_bounded(server, poller):
    server.serve("/robots.txt", "User-agent: *\nDisallow: /")
    for batch in range(6):
        url = feed_of(server, *(f"{server.origin}/{batch}/{n}" for n in range(60)))
        texts(poller, url)
    assert len(poller.states[url].articles) == 260
