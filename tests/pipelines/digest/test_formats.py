"""Each form, read back by a real parser."""

import os
from html.parser import HTMLParser
from io import BytesIO
from xml.etree import ElementTree

import feedparser
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from newsbeam.core.settings import Settings
from newsbeam.core.timeline import key_days
from newsbeam.pipelines.digest import TIMELINE_FORMATS, render_timeline
from newsbeam.pipelines.digest.forms.escaping import markdown_text
from newsbeam.pipelines.digest.labels import Labels
from tests.pipelines.digest.helpers import SHOWN, hostile_rows, row, save, source, three_days

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])
MARKDOWN.validateLink = lambda url: True  # a renderer with no defences of its own
SAFE_LINK = "https://b.example/a%20b%22%29%3Cx%3E%1B"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src") and not value.startswith("#")}

    def handle_data(self, data):
        self.text += data


def read_feed(text):
    feed = feedparser.parse(BytesIO(text.encode()))
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed


def as_page(text, format):
    if format == "atom":
        read_feed(text)
        return Page("".join(part.text for part in ElementTree.fromstring(text).iterfind(".//{*}content")))
    return Page(MARKDOWN.render(text) if format == "markdown" else text)


def test_hostile_text_cannot_drive_a_terminal(newsbeam, store):
    save(store, hostile_rows())
    out = newsbeam("digest", store).out
    assert all(text in out for text in SHOWN)
    assert out.replace("\n", "").isprintable()
    assert "\n# second line" not in out


@pytest.mark.parametrize("format", ["text", "markdown", "html", "atom"])
def test_a_sentence_without_a_full_stop_does_not_run_into_the_next(newsbeam, store, format):
    story = row("ferry", source("one", 1), source("two", 2), says="Crews walked out")
    then = story.sentences[0]._replace(text="Roe said “Stay home.”", dispatch_id="two")
    save(store, [story._replace(sentences=[*story.sentences, then])])
    out = newsbeam("digest", store, "--format", format).out
    assert "Crews walked out." in out
    assert "Stay home.”" in out
    assert "Stay home.”." not in out


@pytest.mark.parametrize("format", ["markdown", "html", "atom"])
def test_hostile_text_stays_text(newsbeam, store, format):
    save(store, hostile_rows())
    page = as_page(newsbeam("digest", store, "--format", format).out, format)
    assert all(f"{text} said so" in page.text for text in SHOWN)
    assert page.links - {"data:,"} == {SAFE_LINK}
    assert not {"img", "b", "strong", "code", "s"} & set(page.tags)
    assert page.tags.count("script") == (format == "html")


def test_hostile_titles_are_plain_text_to_a_feed_reader(newsbeam, store):
    save(store, hostile_rows())
    entries = read_feed(newsbeam("digest", store, "--format", "atom").out).entries
    assert {(entry.title, entry.title_detail.type) for entry in entries} == {(text, "text/plain") for text in SHOWN}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.text("a1 .)(*_-+=#>[]!<&;`~|\\:/", min_size=1, max_size=10).map(lambda text: " ".join(text.split())).filter(bool)
)
def test_any_text_comes_through_markdown_as_itself(text):
    page = Page(MARKDOWN.render(markdown_text(text)))
    assert (page.tags, page.text.strip()) == (["p"], text)


@pytest.mark.parametrize("format", ["markdown", "html", "atom"])
def test_every_article_is_linked(newsbeam, store, format):
    save(store, three_days())
    page = as_page(newsbeam("digest", store, "--format", format).out, format)
    articles = {it.url for one in three_days()[3:] for it in one.sources}
    assert page.links - {"data:,"} == articles
    assert "yesterday: Tue 4 Mar" in page.text


@pytest.mark.parametrize("format", TIMELINE_FORMATS)
def test_an_empty_store_says_so(newsbeam, store, format):
    save(store, [])
    assert "No stories." in newsbeam("digest", store, "--format", format).out


@pytest.mark.parametrize("window", ["1d", "all"])
def test_an_entry_keeps_its_id_while_its_window_fills(newsbeam, store, window):
    def entries():
        return read_feed(newsbeam("digest", store, "--format", "atom").out).entries

    save(store, [row("fire", source("first", 20))], window=window)
    [early] = entries()
    save(store, [row("fire", source("other", 19), source("first", 20), source("more", 21))], window=window)
    [later] = entries()
    assert (later.id, later.title) == (early.id, "Title of other")
    assert later.updated > early.updated


@pytest.mark.parametrize(
    ("name", "format"), [("a.txt", "text"), ("a.md", "markdown"), ("a.HTML", "html"), ("a.xml", "atom")]
)
def test_a_file_gets_the_form_that_its_name_implies(newsbeam, store, tmp_path, name, format):
    save(store, three_days())
    assert newsbeam("digest", store, "--output", tmp_path / "new" / name).out == ""
    assert (tmp_path / "new" / name).read_text() == newsbeam("digest", store, "--format", format).out


def test_text_does_not_replace_a_folder_or_a_pipe(newsbeam, store, tmp_path):
    save(store, three_days())
    os.mkfifo(tmp_path / "pipe")
    assert "is a folder" in newsbeam("digest", store, "--output", tmp_path).err
    assert "is not a file" in newsbeam("digest", store, "--output", tmp_path / "pipe").err


@pytest.mark.parametrize("format", TIMELINE_FORMATS)
def test_a_timeline_tells_its_days_in_order_with_links(format):
    rows = [row("saga", source(f"day{day}", 24 * day + 1), says=text) for day, text in enumerate(SHOWN)]
    text = render_timeline(SHOWN[0], key_days(rows, None, Settings()), format, Labels("en", Settings().calendar.zone))
    if format != "text":
        page = as_page(text, format)
        assert page.links - {"data:,"} == {one.sources[0].url for one in rows}
        assert not {"img", "script"} & set(page.tags)
        text = page.text
    places = [text.rindex(sentence) for sentence in SHOWN]
    assert places == sorted(places)
