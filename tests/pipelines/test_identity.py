"""Which entries are one dispatch, across runs."""

import os

import pytest

from tests.news import NOW, record, rss, table, write_records

MONDAY, TUESDAY, FRIDAY = (f"{day} Mar 2031 09:00:00 GMT" for day in ("Mon, 03", "Tue, 04", "Fri, 07"))
FIRST = {
    "guid": "g1",
    "link": "https://courier.example/ferry",
    "title": "Ferry crews strike",
    "description": "Crews walked out over pay.",
    "pubDate": MONDAY,
}
OTHER = {"title": "Library reopens", "description": "The roof has been mended.", "pubDate": FRIDAY}


@pytest.fixture
def poll(newsbeam, tmp_path, store):
    def run(*items, name="feed.xml", now=NOW):
        (tmp_path / name).write_text(rss(*items))
        assert newsbeam("run", tmp_path / name, "--output", store, "--now", now).status == 0
        return table(store, "dispatches")

    return run


@pytest.mark.parametrize(
    "edit",
    [
        {"title": "Ferry crews end strike", "guid": "g2"},
        {"title": "Ferry crews end strike", "link": "https://courier.example/ferry-strike-ends"},
        {"link": "https://courier.example/ferry?utm_source=rss", "guid": "g2"},
        {"description": "Crews are back at work."},
        {"title": "Library reopens", "description": "The roof has been mended."},
    ],
)
def test_an_edit_replaces_the_entry_and_keeps_its_id_and_dates(poll, store, edit):
    [before] = poll(FIRST)
    [after] = poll(FIRST | edit, now="2031-05-02")
    assert (after["title"], after["text"]) == ((FIRST | edit)["title"], (FIRST | edit)["description"])
    assert [after[key] for key in ("dispatch_id", "published", "seen")] == [
        before[key] for key in ("dispatch_id", "published", "seen")
    ]
    assert [row["headline"] for row in table(store, "summaries")] == [after["title"]]


@pytest.mark.parametrize(
    "later",
    [
        FIRST | OTHER | {"link": "https://courier.example/library"},
        FIRST | OTHER | {"link": "https://courier.example/library", "description": FIRST["description"]},
        FIRST | OTHER | {"link": "https://courier.example/library", "pubDate": MONDAY},
        FIRST | OTHER | {"guid": "g2"},
        FIRST | {"guid": "g2", "description": "Talks go on for a second day.", "pubDate": TUESDAY},
    ],
    ids=["shared guid", "shared guid and stock text", "shared guid and date", "shared link", "daily bulletin"],
)
@pytest.mark.slow
def test_another_article_under_a_used_key_overwrites_nothing(poll, later):
    poll(FIRST)
    assert sorted(row["text"] for row in poll(later)) == sorted([FIRST["description"], later["description"]])


def test_positional_guids_under_one_section_link_and_stock_text_overwrite_nothing(poll):
    stock = {"link": "https://courier.example/news", "description": "This article is for subscribers only. " * 2}
    for date, titles in ((MONDAY, ["Dam opens", "Port closes"]), (FRIDAY, ["Mayor quits", "Fire at mill"])):
        rows = poll(*(stock | {"guid": str(at), "title": title, "pubDate": date} for at, title in enumerate(titles)))
    assert len(rows) == 4


def test_bare_titles_that_are_dated_anew_at_each_poll_do_not_double(poll):
    item = {"title": "Dam opens", "link": "https://courier.example/"}
    assert poll(item | {"pubDate": MONDAY}) == poll(item | {"pubDate": FRIDAY})


def test_an_undated_entry_does_not_move_at_the_next_poll(poll):
    undated = {key: value for key, value in FIRST.items() if key != "pubDate"}
    assert poll(undated, now="2031-05-01") == poll(undated, now="2031-05-09")


def test_a_first_version_that_returns_beside_its_edit_stays_an_earlier_one(poll, store):
    edited = FIRST | {"title": "Ferry crews end strike"}
    poll(FIRST)
    poll(edited)
    assert [row["title"] for row in poll(FIRST, edited)] == [edited["title"]]
    assert [row["title"] for row in table(store, "versions")] == [FIRST["title"]]


def test_one_article_in_two_feeds_is_two_dispatches_and_one_a_duplicate(poll, store):
    poll(FIRST)
    assert len(poll(FIRST, name="second.xml")) == 2
    [row] = table(store, "summaries")
    assert sorted(source["duplicate_of"] is None for source in row["sources"]) == [False, True]


def test_repeats_are_rejected_once_each_however_often_the_feed_is_read(poll, store):
    poll(FIRST, FIRST, FIRST)
    assert len(poll(FIRST, FIRST, FIRST, OTHER)) == 2
    assert [row["reason"] for row in table(store, "rejects")] == ["repeat", "repeat"]


@pytest.mark.parametrize("second_name", ["monday.jsonl", "tuesday.jsonl"])
def test_reused_row_numbers_overwrite_nothing(add, store, second_name):
    add([record("1")], name="monday.jsonl")
    add([record("1", day=1, title="Library reopens", text="The roof has been mended.")], name=second_name)
    assert len(table(store, "dispatches")) == 2


@pytest.mark.parametrize(
    ("shared", "second_name"),
    [
        ({"id": "1", "title": "Briefs"}, "second.jsonl"),
        ({"id": "1", "url": "https://courier.example/"}, "first.jsonl"),
        ({"id": "row-1"}, "first.jsonl"),
        ({"title": "Briefs"}, "first.jsonl"),
        ({"url": "https://courier.example/news"}, "second.jsonl"),
    ],
)
def test_what_many_records_share_on_one_day_makes_no_edit(add, store, shared, second_name):
    for name, subject in (("first.jsonl", "dam"), (second_name, "library")):
        own = {
            "title": f"The {subject}",
            "text": f"The {subject} opened.",
            "source": None if "title" in shared else subject,
        }
        add([own | {"published": "2031-03-03", "language": "en"} | shared], name=name)
    assert len(table(store, "dispatches")) == 2


def test_of_two_files_in_one_run_the_later_has_the_later_version(newsbeam, store, tmp_path):
    for age, name, text in ((2, "9.jsonl", "Old."), (1, "10.jsonl", "Corrected.")):
        os.utime(write_records(tmp_path / name, [record("a", text=text)]), (1e9 - age, 1e9 - age))
    assert newsbeam("run", tmp_path / "*.jsonl", "--output", store, "--now", NOW).status == 0
    assert [row["text"] for row in table(store, "dispatches")] == ["Corrected."]


def test_records_with_different_ids_are_different_dispatches(add, store):
    first = record("a", url="https://courier.example/ferry")
    add([first], name="export.jsonl")
    add([first | {"id": "b"}], name="export.jsonl")
    assert sorted(row["guid"] for row in table(store, "dispatches")) == ["a", "b"]


def test_a_record_in_two_overlapping_exports_is_one_dispatch(add, store):
    add([record("a"), record("b")])
    add([record("b", text="Crews are back at work."), record("c")])
    texts = {row["guid"]: row["text"] for row in table(store, "dispatches")}
    assert (len(table(store, "dispatches")), texts["b"]) == (3, "Crews are back at work.")


def test_a_feed_is_still_recognised_in_a_store_that_imported_it(newsbeam, poll, store, tmp_path):
    [before] = poll(FIRST)
    assert newsbeam("run", store.rename(tmp_path / "old") / "dispatches", "--output", store, "--now", NOW).status == 0
    [after] = poll(FIRST | {"title": "Ferry crews end strike"})
    assert after["dispatch_id"] == before["dispatch_id"]
