import json
from base64 import b64encode
from xml.sax.saxutils import escape

import pytest

from newsbeam.core.errors import InputError
from newsbeam.core.intake.options import ReadOptions
from tests.core.intake.reading import NOW, URL, atom, only, read, rss

SENTENCE = "The ferry sailed again on Monday."


def test_the_three_formats_give_the_same_dispatch():
    date, html = "2026-03-14T09:00:00+01:00", f"<p>{SENTENCE}</p><p>Crowds&nbsp;came.</p>"
    item = f"<guid isPermaLink='false'>7</guid><title>Tea &amp; ferries</title><link>/a</link><pubDate>{date}</pubDate>"
    atom = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>7</id><title>Tea &amp; ferries</title>
        <link href="/a"/><published>{date}</published><summary>Short.</summary>
        <content type="xhtml"><div>{html.replace("&nbsp;", "&#160;")}</div></content></entry></feed>"""
    entry = {"id": 7, "title": "Tea & ferries", "url": "/a", "date_published": date, "content_html": html}
    dispatch = only(rss(f"{item}<description><![CDATA[{html}]]></description>"), folder="Sea")
    assert dispatch == only(atom, folder="Sea") == only(json.dumps({"items": [entry]}), folder="Sea")
    assert dispatch[:8] == (
        *("", "7", URL, "post.example", "https://www.post.example/a"),
        *("Tea & ferries", f"{SENTENCE}\n\nCrowds\xa0came.", "en"),
    )
    assert (dispatch.published, dispatch.utc_offset) == (NOW.replace(hour=8), 60)
    assert (dispatch.topic, dispatch.folder, dispatch.seen) == ("", "Sea", NOW)


@pytest.mark.parametrize("date", ["", "2026", "Thu, 01 Jan 1970 00:00:00 GMT", "1969-12-31T19:00-05:00", "2099-01-01"])
def test_an_unusable_date_gives_way_to_the_feeds_or_to_the_time_seen(date):
    item = f"<title>Ferry</title><pubDate>{date}</pubDate>"
    assert only(rss(item))[9:11] == (NOW, "seen")
    dated = rss(item, channel="<lastBuildDate>Sat, 14 Mar 2026 06:00:00 GMT</lastBuildDate>")
    assert only(dated)[9:11] == (NOW.replace(hour=6), "feed")


def test_the_feeds_zone_comes_before_the_runs():
    feed, paris = rss("<title>Ferry</title><pubDate>2026/3/14 10:00</pubDate>"), ReadOptions(NOW, "Europe/Paris")
    assert only(feed, options=paris).published == NOW.replace(hour=9)
    in_tokyo = only(feed, options=paris, timezone="Asia/Tokyo")
    assert (in_tokyo.published, in_tokyo.utc_offset) == (NOW.replace(hour=1), 540)
    assert only(feed.replace("10:00", "10:00 GMT"), options=paris).utc_offset is None


def test_live_entries_are_kept_whatever_the_span():
    assert only(rss("<title>Ferry</title><pubDate>2020-01-01</pubDate>"), options=ReadOptions(NOW, since=NOW))


@pytest.mark.parametrize(
    ("title", "declared", "real"),
    [
        ("渡轮今天恢复通航，镕", "gb2312", "gbk"),
        ("똠방각하 여객선 운항 재개", "EUC-KR", "cp949"),
        ("L’été du ferry à Sélune", "ISO-8859-1", "cp1252"),
        ("フェリーが運航を再開", "ISO-2022-JP", "iso2022_jp"),
        ("Паром снова ходит между островами", "unknown", "cp1251"),
        ("L’été du ferry à Sélune", "utf-16", "utf-8"),
        ("L’été du ferry à Sélune", "utf-8", "utf-16"),
        ("Паром снова ходит", "windows-1251", "cp1251"),
    ],
)
def test_the_declared_encoding_is_read_as_browsers_read_it(title, declared, real):
    feed = f'<?xml version="1.0" encoding="{declared}"?>' + rss(f"<title>{title}</title>")
    assert only(feed.encode(real)).title == title


@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0" encoding="windows-1251"?>'])
def test_the_servers_charset_comes_first(declaration):
    assert (
        only((declaration + rss("<title>Паром</title>")).encode("koi8-r"), "text/xml; charset=KOI8-R").title == "Паром"
    )


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize("bad", [b"\xff", b"\xb6"])
def test_one_bad_byte_leaves_the_rest_intact(encoding, bad):
    items = "<title><![CDATA[渡轮恢复通航@]]></title>", "<title>港口迎来首批旅客</title>"
    feed = f'<?xml version="1.0" encoding="{encoding}"?>{rss(*items)}'.encode(encoding).replace(b"@", bad)
    assert [d.title.rstrip("\ufffd") for d in read(feed).dispatches] == ["渡轮恢复通航", "港口迎来首批旅客"]


@pytest.mark.parametrize(
    "body",
    [
        "<description/>",
        "<description>&lt;img src='a.jpg' alt='The quay'&gt;</description>",
        "<description><![CDATA[<figure><img src=a><figcaption>The quay.</figcaption></figure>]]></description>",
        "<description><![CDATA[<img src=a><p class='wp-caption-text'>The quay.</p>]]></description>",
        "<description><![CDATA[<img src=a alt='The quay.'><p>The quay.</p>]]></description>",
        "<description><![CDATA[<p><img src=a><br><em>The quay.</em></p>]]></description>",
        "<media:content url='a'><media:title>Quay</media:title><media:description>The quay.</media:description>"
        "</media:content>",
    ],
)
def test_a_picture_or_caption_is_no_body(body):
    assert only(rss(f"{body}<title>Ferry sails</title>"))[5:7] == ("Ferry sails", "")


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Tea & toast&nbsp;at caf&eacute;", "Tea & toast\xa0at café"),
        ("&amp;lt;p&amp;gt;Twice &amp;amp;amp; over&amp;lt;/p&amp;gt;", "Twice & over"),
        ("Shares of &lt;BHAM.L&gt; rose, as 1 &lt; 2", "Shares of <BHAM.L> rose, as 1 < 2"),
        ("Smile &#55357;&#56832; &#55357;&#0;&#99999999999;now\x08", "Smile 😀 now"),
        ("It&#146;s\u200b here", "It’s here"),
        ("<![CDATA[One<script>alert(1)</script><br>Two]]>", "One\n\nTwo"),
    ],
)
def test_markup_becomes_text(written, text):
    assert only(rss(f"<description>{written}</description>")).text == text


def test_only_link_title_and_text_together_make_a_repeat():
    def item(title, link="", text=""):
        return f"<guid isPermaLink='false'>1</guid><title>{title}</title><link>{link}</link><summary>{text}</summary>"

    different = item("A", "/a"), item("B", "/a"), item("A", "/b"), item("A", text="One."), item("A", text="Two.")
    different += (item("A", "/a", "Three."),)
    result = read(rss(*different, item("A", "/a?utm_source=x"), item("A", "/a"), item("A", "/a"), ""))
    assert len(result.dispatches) == len(different)
    assert [reject.reason for reject in result.rejects] == ["repeat", "repeat", "repeat", "empty"]
    assert len(set(result.rejects)) == 4


def test_links_are_never_invented_or_dangerous():
    items = ["<guid>123</guid>", "<link>javascript:alert(1)</link>", "<link>https://me:pw@post.example/a</link>"]
    result = read(rss(*(f"<title>Ferry</title>{item}" for item in items)))
    assert [dispatch.url for dispatch in result.dispatches] == [None, None, "https://post.example/a"]


def test_a_feeds_text_outvotes_its_declared_language():
    titles = [
        "Le marché couvert a rouvert ce matin",
        "Les élus repoussent le vote sur le pont",
        "Le port accueille ses premiers voyageurs",
        "Festival Open",
        SENTENCE * 3,
    ]
    feed = rss(*(f"<title>{title}</title>" for title in titles), channel="<language>en-US</language>")
    assert [dispatch.language for dispatch in read(feed).dispatches] == ["fr", "fr", "fr", "fr", "en"]
    assert {dispatch.language for dispatch in read(feed, language="German").dispatches} == {"de"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_entity_is_expanded_or_fetched(tmp_path, encoding):
    (tmp_path / "private").write_text("leaked")
    doctype = f'<!DOCTYPE rss [<!ENTITY a "boom"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "file://{tmp_path}/private">]>'
    title = only((doctype + rss("<title>Ferry &a; &b; &c;</title>")).encode(encoding)).title
    assert title.startswith("Ferry")
    assert "boom" not in title
    assert "leaked" not in title


@pytest.mark.parametrize(
    ("feed", "cause"),
    [
        (rss("<a>" * 600), "nested deeper"),
        (rss(*[""] * 50_001), "more entries"),
        ('{"items": ' + "[" * 100_000, "nested too deeply"),
        ('{"items": 3}', "no list"),
        ("<urlset>" + "<url/>" * 50_001, "more entries"),
        ("<urlset><url>" + "<news>" * 600, "nested deeper"),
        ("<urlset><url><loc>https://post.example/</loc></url></urlset>", "without news titles"),
    ],
    ids=["xml depth", "entries", "json depth", "no items", "sitemap entries", "sitemap depth", "plain sitemap"],
)
def test_refuses_past_the_limits(feed, cause):
    with pytest.raises(InputError, match=cause):
        read(feed)


def test_a_feed_that_breaks_off_keeps_its_whole_entries():
    feed = rss("<title>Whole</title>", f"<title>Cut</title><description>{SENTENCE}</description>")
    result = read(feed[: feed.index("Monday")])
    assert [dispatch.title for dispatch in result.dispatches] == ["Whole"]
    assert [reject.reason for reject in result.rejects] == ["malformed"]
    assert "breaks off" in result.failure.cause


@pytest.mark.parametrize(
    "broken",
    [
        *("<description>a <b>b</description>", "<description>a<br>b</description>", "<x>"),
        *("<height/></width>", "<gml:poslist>x</gml:poslist>", "</media:player>", "<cc:license/>"),
    ],
)
def test_one_broken_entry_spoils_no_other(broken):
    result = read(rss(f"<title>One</title>{broken}", f"<title>Two</title><description>{SENTENCE}</description>"))
    assert [dispatch.title for dispatch in result.dispatches] == ["One", "Two"]
    assert (result.dispatches[1].text, result.failure) == (SENTENCE, None)


@pytest.mark.parametrize("kind", ["", ' type="text"'])
@pytest.mark.parametrize("title", ["The <dialog> element", "<p> and </p> explained"])
def test_a_plain_title_keeps_its_angle_brackets(kind, title):
    assert only(atom(f"<title{kind}>{escape(title)}</title>")).title == title


@pytest.mark.parametrize(
    ("outer", "url"),
    [("https://a.example/x/", "https://a.example/x/2026/03/a"), ("/x/", "https://www.post.example/x/2026/03/a")],
)
def test_bases_nest(outer, url):
    nested = '<entry xml:base="2026/"><title>A</title><link xml:base="03/" href="a"/></entry>'
    feed = atom(nested, '<title>B</title><link href="b"/>', attributes=f'xml:base="{outer}"')
    assert [dispatch.url for dispatch in read(feed).dispatches] == [url, url.replace("2026/03/a", "b")]


@pytest.mark.parametrize(
    ("attributes", "content", "text"),
    [
        ('type="text/html" mode="base64"', f"<p>{SENTENCE}</p>".encode(), SENTENCE),
        ('type="application/octet-stream"', SENTENCE.encode(), SENTENCE),
        ('type="image/png"', b"\x89PNG" * 40, "A map."),
        ('type="application/pdf"', b"%PDF-1.4 obj endobj", "A map."),
    ],
)
def test_base64_is_decoded_or_left_out(attributes, content, text):
    entry = f"<summary>A map.</summary><content {attributes}>{b64encode(content).decode()}</content>"
    assert only(atom(entry)).text == text


@pytest.mark.parametrize(
    ("dates", "channel", "offset"),
    [
        (["13 Mar 2026 10:00 CST"], "", -6),
        (["13 Mar 2026 10:00 CST"], "<link>https://daily.example.cn/</link>", 8),
        (["13 Mar 2026 10:00 CST"], "<lastBuildDate>13 Mar 2026 11:00 +0800</lastBuildDate>", 8),
        (["13 Mar 2026 10:00 CST", "14 Mar 2026 18:00 CST"], "", 8),
        (["14 Mar 2026 08:00 CST", "13 Mar 2026 10:00 CDT"], "", -6),
        (["13 Jul 2025 10:00 IST"], "<lastBuildDate>13 Mar 2026 11:00 GMT</lastBuildDate>", 5.5),
        (["13 Jul 2025 10:00 IST"], "<link>https://times.example.ie/</link>", 1),
        (["13 Jul 2025 10:00 IST"], "<language>en-IE</language>", 1),
        (["13 Jul 2025 10:00 IST", "13 Jan 2026 10:00 GMT"], "", 1),
        (["13 Mar 2026 10:00 IST"], "<lastBuildDate>14 Mar 2026 13:58 IST</lastBuildDate>", 2),
    ],
)
def test_an_abbreviation_is_read_by_what_the_feed_shows_of_its_place(dates, channel, offset):
    feed = rss(*(f"<title>{SENTENCE}</title><pubDate>{date}</pubDate>" for date in dates), channel=channel)
    assert read(feed).dispatches[0].utc_offset == offset * 60


def test_an_entrys_own_fields_can_be_kept():
    changed = "2026-03-14T10:00:00Z"
    feeds = [
        rss(
            "<title>A</title><dc:creator><![CDATA[Ann & Bo]]></dc:creator><category domain='x'>Sea</category>"
            f"<category>Port</category><atom:updated>{changed}</atom:updated>"
        ).replace("<rss", '<rss xmlns:atom="http://www.w3.org/2005/Atom"'),
        atom(
            "<title>A</title><author><name>Ann &amp; Bo</name><uri>/ann</uri></author>"
            f'<category term="Sea"/><category term="Port"/><updated>{changed}</updated>'
        ),
        json.dumps(
            {
                "items": [
                    {"title": "A", "authors": [{"name": "Ann & Bo"}], "tags": ["Sea", "Port"], "date_modified": changed}
                ]
            }
        ),
    ]
    for feed in feeds:
        dispatch = only(feed, options=ReadOptions(NOW, keep=["author", "tags"]))
        assert (dispatch.extra, dispatch.updated) == ({"author": "Ann & Bo", "tags": "Sea, Port"}, NOW.replace(hour=10))
    assert only(rss(f"<title>A</title><dc:date>{changed}</dc:date>")).updated is None


def test_a_full_text_in_an_element_of_its_own_is_found():
    assert only(rss(f"<title>Ferry</title><portal:full-text>{SENTENCE}</portal:full-text>")).text == SENTENCE
