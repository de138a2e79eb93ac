from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsbeam.core.errors import InputError
from newsbeam.core.intake.lists import read_list
from newsbeam.core.intake.options import Subscription
from newsbeam.core.intake.sniff import advertised_feeds, sniff


def listed(text, encoding="utf-8"):
    data = text.encode(encoding)
    assert sniff(data) == "list"
    return [(feed.location, feed.folder) for feed in read_list(data, Subscription("list"))]


def opml(body):
    return f"<opml><head><title>Mine</title></head><body>{body}</body></opml>"


def test_the_nearest_folder_and_zone_are_inherited():
    body = """<outline text="World" timezone="Asia/Tokyo">
        <outline title="Asia"><outline xmlUrl="a" text="A"></outline></outline><outline xmlUrl="b"/>
        </outline><!-- <outline xmlUrl="gone"/> --><outline xmlUrl="c"/>"""
    assert read_list(opml(body).encode(), Subscription("list", "Mine", "UTC", "fr")) == [
        Subscription("a", "Asia", "Asia/Tokyo", "fr"),
        Subscription("b", "World", "Asia/Tokyo", "fr"),
        Subscription("c", "Mine", "UTC", "fr"),
    ]


@pytest.mark.parametrize(
    "outline",
    [
        '<outline text="Tea & toast" xmlUrl="https://a.example/?x=1&copy=2"/>',
        '<outline text="The "best" <b>news</b>" description="a > b" xmlUrl="https://a.example/?x=1&amp;copy=2" />',
        "<OUTLINE XMLURL=' https://a.example/?x=1&copy=2 '/>",
        '<outline xmlUrl="feed:https://a.example/?x=1&copy=2">',
        '<outline htmlUrl="https://a.example/" xmlUrl=https://a.example/?x=1&copy=2 />',
        '<outline description="see <a href="x">this</a>" xmlUrl="https://a.example/?x=1&copy=2"/>',
    ],
)
def test_malformed_outlines_lose_no_feed(outline):
    text = opml(f'<outline text="R&amp;D">{outline}</outline><outline xmlUrl="b"/>')
    assert listed(text) == [("https://a.example/?x=1&copy=2", "R&D"), ("b", None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plain_list_may_have_names_and_remarks(encoding):
    text = '# mine\r\n\r\n https://a.example/#x # daily\r\nThe Post: https://b.example/\r\nhttps://c.example/ "tag"\r\n'
    urls = [url for url, _ in listed(text + "www.d.example/rss\r\nsaved feeds/e.xml", encoding)]
    assert urls == [
        *("https://a.example/#x", "https://b.example/", "https://c.example/"),
        *("https://www.d.example/rss", "saved feeds/e.xml"),
    ]


def test_an_empty_or_too_deep_list_is_refused():
    with pytest.raises(InputError, match="no feed"):
        listed(opml(""))
    with pytest.raises(InputError, match="deeper than the limit"):
        listed(opml("<outline text='x'>" * 600))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("ab&<>\"'=/ é;#", min_size=1).map(str.strip).filter(bool), min_size=1, max_size=4))
def test_well_formed_lists_are_read_exactly(names):
    outlines = (f"<outline text={quoteattr(n)}><outline xmlUrl={quoteattr(n)} text='x'/></outline>" for n in names)
    assert listed(opml("".join(outlines))) == [(name, name) for name in names]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b'<b>Warning</b>: slow query\n<?xml version="1.0"?><rss version="2.0">', "feed"),
        (b"<!-- not <html> --><feed xmlns='http://www.w3.org/2005/Atom'>", "feed"),
        (b'{"items": [], "version": "https:\\/\\/jsonfeed.org\\/version\\/1"}', "feed"),
        (b"<!DOCTYPE html><p>Our <rss> is down", "page"),
        (b'{"title": "<rss>"}', "records"),
        (b"Why the <rss> tag endures\n\nIt is simple.", "text"),
        (b"The ferry sailed again on Monday, after a month in dry dock.\nSource: https://post.example/a", "text"),
    ],
)
def test_sniffing(data, kind):
    assert sniff(data) == kind


def test_a_page_leads_to_its_feeds_with_comments_last():
    page = b"""<link rel=alternate type=application/rss+xml href=/comments/feed><link type=text/css href=a.css>
        <link rel=alternate type="application/atom+xml" href="feed?a=1&amp;b=2">
        <link rel=alternate type=application/rss+xml href="file:///feed.xml">"""
    found = advertised_feeds(page, "https://post.example/news/")
    assert found == ["https://post.example/news/feed?a=1&b=2", "https://post.example/comments/feed"]


def test_comments_are_skipped_and_a_category_stands_in_for_a_folder():
    body = """<outline text="Old" isComment="true"><outline xmlUrl="a"/></outline><outline xmlUrl="b" isComment="true"/>
        <outline xmlUrl="c" category="/News/World,/Other" isComment="false"/>
        <outline text="Sea"><outline xmlUrl="d" category="/News"/></outline>"""
    assert listed(opml(body)) == [("c", "World"), ("d", "Sea")]
