from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest

from tests.core.intake.reading import atom, only, read, rss

LINK = "https://courier.example/a?id=7"
REMARK = "This is the best account of the grounding that I have read."
SITE = "<link>https://blog.example/</link>"


@pytest.mark.parametrize(
    "wrapped",
    [
        "http://www.search.example/news/apiclick.aspx?aid=&amp;url=https%3a%2f%2fcourier.example%2fa%3fid%3d7&amp;c=1",
        "https://www.search.example/url?rct=j&amp;url=https://courier.example/a%3Fid%3D7&amp;ct=ga",
        "https://search.example/l/?uddg=https%3A%2F%2Fcourier.example%2Fa%3Fid%3D7&amp;rut=1",
        "https://r.search.example/RV=2/RU=https%3a%2f%2fcourier.example%2fa%3fid%3d7/RK=2",
        f"https://search.example/ck?p=1&amp;u=a1{urlsafe_b64encode(LINK.encode()).decode()}&amp;ntb=1",
        f"https://search.example/url?q={quote('https://click.example/r?url=' + quote(LINK, safe=''), safe='')}",
        "https://search.example/articles/"
        + urlsafe_b64encode(b'\x08\x13"\x1e' + LINK.encode() + b"\xd2\x01\0").decode(),
    ],
)
def test_a_link_that_carries_its_target_is_unwrapped(wrapped):
    dispatch = only(rss(f"<title>Ferry - a history - The Courier</title><link>{wrapped}</link>"))
    assert dispatch[3:6] == ("courier.example", LINK, "Ferry - a history")


@pytest.mark.parametrize(
    "item",
    [
        "<link>https://post.example/ferry-runs-aground?url=https://courier.example/a</link>",
        "<link>https://post.example/a?utm_source=https://courier.example/</link>",
        "<link>https://post.example/a?referrer=https://courier.example/front</link>",
        "<link>https://post.example/a?partner=https://courier.example/</link>",
        "<link>https://post.example/a/aHR0cXXXXXXXXXXXXXXX-_-</link>",
        "<link>https://post.example/a</link><source>Photo: Ann Lee</source>",
    ],
)
def test_an_ordinary_entry_is_left_alone(item):
    dispatch = only(rss(f"<title>Ferry Aground - Live Updates</title>{item}"))
    assert (dispatch.source, dispatch.title) == ("post.example", "Ferry Aground - Live Updates")


def test_a_text_with_links_in_it_is_a_text():
    html = (
        '<p><a href="/a">The ferry to Averil</a> sails again.</p><p><a href="/b">The old north bridge</a> is shut.</p>'
    )
    assert only(rss(f"<title>News</title><description><![CDATA[{html}]]></description>")).text.endswith("is shut.")


def test_a_lone_link_to_the_comments_is_no_text():
    html = '<p><a href="https://forum.example/1">Comments</a></p>'
    assert only(rss(f"<title>News</title><description><![CDATA[{html}]]></description>")).text == ""


def test_an_outlet_that_is_only_named_is_the_source():
    item = "<title>Ferry aground – The Courier</title><link>https://post.example/1</link><source>The Courier</source>"
    assert only(rss(item))[3:6] == ("The Courier", "https://post.example/1", "Ferry aground")


def post(number, more="", host="outlet{}.example"):
    return f"<title>Post {number}</title><link>https://{host.format(number)}/a</link><description>{REMARK}</description>{more}"


def credits(feed):
    return [dispatch[3:5] for dispatch in read(feed).dispatches]


def test_a_link_blogs_remarks_are_its_own():
    own = [("blog.example", "https://blog.example/1")]
    assert credits(rss(post(1, "<guid>https://blog.example/1</guid>"), channel=SITE)) == own
    links = '<link href="https://outlet.example/a"/><link rel="related" href="https://blog.example/1"/>'
    assert credits(atom(f"{links}<summary>{REMARK}</summary>", about='<link href="https://blog.example/"/>')) == own
    foot = '&lt;p>&lt;a href="https://blog.example/1">∞ Permalink&lt;/a>&lt;/p></description>'
    assert credits(rss(post(1).replace("</description>", foot), channel=SITE)) == own
    signed = [post(n, "<author>Ann</author>", "outlet{}.example" if n else "blog.example") for n in range(3)]
    assert {source for source, _ in credits(rss(*signed, channel=SITE))} == {"blog.example"}


@pytest.mark.parametrize(
    "more",
    [
        "",
        "<author>Writer {0}</author><guid>https://blog.example/{0}</guid>",
        "<guid>https://blog.example/{0}</guid><comments>https://blog.example/{0}</comments>",
        "<guid>https://blog.example/{0}</guid><source url='https://outlet{0}.example/rss'>Outlet</source>",
    ],
    ids=["portal", "planet", "forum", "aggregator"],
)
def test_words_that_a_feed_passes_on_stay_their_outlets(more):
    feed = rss(*(post(n, more.format(n)) for n in range(5)), channel=SITE)
    assert credits(feed) == [(f"outlet{n}.example", f"https://outlet{n}.example/a") for n in range(5)]


def test_a_direct_link_tells_the_outlet_better_than_the_host_of_its_feed():
    source = "<source url='https://feeds.cdn.example/1'>Outlet</source>"
    assert credits(rss(post(1, source), channel=SITE))[0][0] == "outlet1.example"


def test_a_site_with_two_domains_is_no_link_blog():
    feed = rss(*(post(n, f"<guid>https://blog.example/?p={n}</guid>", "post.example") for n in range(3)), channel=SITE)
    assert {source for source, _ in credits(feed)} == {"post.example"}
