"""The Atom feed, as a feed reader library keeps it across polls."""

import shutil

import pytest
from reader import make_reader

from tests.feed_server import FeedServer
from tests.news import record, table
from tests.pipelines.digest.helpers import report

TOLL = "Ferry crews in Port Oster went on strike over pay, and {} sailings to Vellmar Island were cancelled."


@pytest.fixture
def poll(tmp_path, monkeypatch):
    """Serves a feed's text on loopback, and gives the reader's counts of new and changed entries, and the reader."""
    monkeypatch.setenv("READER_NO_VENDORED_FEEDPARSER", "1")  # its own copy needs a module that is not installed
    with FeedServer() as server, make_reader(str(tmp_path / "reader.sqlite")) as reader:

        def read(text):
            url = server.serve("/news/feed.atom", text, headers={"Content-Type": "application/atom+xml"})
            reader.add_feed(url, exist_ok=True)
            result = reader.update_feed(url)
            return (result.new, result.modified), reader

        yield read


@pytest.mark.parametrize("as_site", [True, False])
def test_a_story_is_one_entry_across_midnight_an_edit_and_a_rename(add, newsbeam, store, tmp_path, poll, as_site):
    def after(records, name, now):
        add(records, "--site", tmp_path / "site", name=name, now=now)
        counts, reader = poll(
            (tmp_path / "site/feed.atom").read_text() if as_site else newsbeam("digest", store, "--format", "atom").out
        )
        [entry] = reader.get_entries()
        return counts, entry

    counts, first = after([record("evening", 0.5, text=TOLL.format(40))], "a.jsonl", "2031-03-03T22:00")
    assert counts == (1, 0)
    counts, edited = after([record("evening", 0.5, text=TOLL.format(14))], "a.jsonl", "2031-03-03T23:00")
    assert (counts, edited.updated > first.updated, "14 sailings" in edited.content[0].value) == ((0, 1), True, True)
    counts, _ = after([record("dawn", 0.8, source="Courier")], "b.jsonl", "2031-03-04T06:00")
    assert (counts, len(table(store, "summaries"))) == ((0, 1), 2)
    old_id = table(store, "summaries")[0]["story_id"]
    add([record("late", -1, source="Post")], now="2031-03-04T07:00")
    [late] = [row["dispatch_id"] for row in table(store, "dispatches") if row["guid"] == "late"]
    assert newsbeam("correct", store, "--together", late, old_id).status == 0
    counts, renamed = after([record("dawn", 0.8, source="Courier")], "b.jsonl", "2031-03-04T08:00")
    [new_id] = {row["story_id"] for row in table(store, "summaries")}
    assert (new_id, counts[0], renamed.id) == (late, 0, first.id)


def test_a_feed_that_is_rewritten_keeps_its_ids_even_when_runs_share_one_time(add, store, tmp_path, poll):
    for records in ([record("a", 0.5)], [record("late", 0.2, source="Post")]):
        add(records, "--site", tmp_path / "site")
        _, reader = poll((tmp_path / "site/feed.atom").read_text())
    assert (len(table(store, "summaries")), reader.get_entry_counts().total) == (1, 1)


def test_each_day_of_a_topic_is_an_entry(add, newsbeam, store, poll):
    for day in (0, 2):
        add([report(f"d{day}", 24 * day + 9, f"News of day {day}", topic="Harbour")], "--group-by", "topic")
        assert poll(newsbeam("digest", store, "--format", "atom").out)[0] == (1, 0)


def test_a_feed_links_to_itself_and_its_site_and_stays_the_same_when_the_store_moves(
    add, newsbeam, store, tmp_path, poll
):
    add([record("a")], "--site", tmp_path / "site")
    before = (tmp_path / "site/feed.atom").read_text()
    [feed] = poll(before)[1].get_feeds()
    assert (feed.link.endswith("index.html"), 'rel="self" type="application/atom+xml" href="feed.atom"' in before) == (
        True,
        True,
    )
    moved = shutil.move(store, tmp_path / "moved")
    newsbeam("digest", moved, "--format", "html", "--output", tmp_path / "other")
    assert (tmp_path / "other/feed.atom").read_text() == before
    public = newsbeam("digest", moved, "--format", "atom", "--site-url", "https://news.example/daily").out
    assert 'href="https://news.example/daily/feed.atom"' in public
    assert [feed.link for feed in poll(public)[1].get_feeds()] == ["https://news.example/daily/index.html"]
