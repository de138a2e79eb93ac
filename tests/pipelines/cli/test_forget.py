import shutil

import pytest

from newsbeam.transforms.io import files
from tests.news import NOW, files_holding, record, rss, table, tables

NAME = "Quillamor"
ACCUSED = {
    "url": "https://gazette.example/accused",
    "source": "Gazette",
    "title": f"{NAME} blamed as harbour ferry strike halts crossings to Vellmar Island",
    "text": f"Ferry crews in Port Oster say that {NAME} took their pay, and halted crossings to Vellmar Island.",
}
OTHERS = [record(f"day{day}", day, source="Courier") for day in range(4)]
FIRST = record("accused", 1, **ACCUSED)
EDITED = FIRST | {"text": f"{FIRST['text']} The police are asking."}
PRUNE = ("--keep-dispatches", "3d", "--now", "2031-03-09T12:00Z")


@pytest.fixture
def accused(add, store):
    """The id of a dispatch that has an earlier version and a repeat, and is quoted."""
    add([*OTHERS, FIRST, EDITED, EDITED], name="news.jsonl")
    assert {path.partition("/")[0] for path in files_holding(store, NAME)} >= {"dispatches", "versions", "summaries"}
    return next(row["dispatch_id"] for row in table(store, "dispatches") if row["guid"] == "accused")


@pytest.mark.parametrize(
    "named", [None, ("--url", "http://www.gazette.example/accused/?utm_source=x"), ("--source", "gazette")]
)
def test_it_leaves_the_store_as_if_the_dispatch_had_never_come(newsbeam, add, store, tmp_path, accused, named):
    named, before = named or ("--id", accused), tables(store)
    assert "Would erase 1 dispatches and 1 earlier" in newsbeam("forget", store, *named, "--dry-run").out
    assert tables(store) == before
    done = newsbeam("forget", store, *named)
    assert (done.status, accused in done.out, NAME in done.out) == (0, True, False)
    assert files_holding(store, NAME) == files_holding(store, ACCUSED["url"]) == []
    add(OTHERS, name="news.jsonl", output=tmp_path / "never")
    assert tables(store) == tables(tmp_path / "never")
    assert newsbeam("forget", store, *named).status == newsbeam("status", store).status == 0


def test_no_replay_edit_backup_or_other_feed_brings_it_back(newsbeam, add, store, tmp_path, accused):
    backup = shutil.copytree(store, tmp_path / "backup")
    newsbeam("forget", store, "--id", accused)
    add([FIRST, EDITED, EDITED, EDITED | {"title": f"{NAME} denies it"}], name="news.jsonl")
    item = {"link": FIRST["url"], "title": FIRST["title"], "description": FIRST["text"]}
    (tmp_path / "feed.xml").write_text(rss(item, item))
    assert newsbeam("run", backup, tmp_path / "feed.xml", "--output", store, "--rebuild", "--now", NOW).status == 0
    assert files_holding(store, NAME) == []
    assert {row["reason"] for row in table(store, "rejects")} == {"forgotten"}
    assert len(table(store, "dispatches")) == len(OTHERS)


def test_a_sources_later_articles_are_taken_in(newsbeam, add, store, accused):
    newsbeam("forget", store, "--source", "Gazette")
    add([record("later", 2, source="Gazette")])
    assert "later" in [row["guid"] for row in table(store, "dispatches")]


def test_a_frozen_summary_loses_what_it_quoted(newsbeam, store, accused):
    newsbeam("prune", store, *PRUNE)
    assert files_holding(store, NAME)
    assert newsbeam("forget", store, "--url", ACCUSED["url"]).status == newsbeam("status", store).status == 0
    assert files_holding(store, NAME) == []
    assert sorted(one["guid"] for row in table(store, "summaries") for one in row["sources"]) == [
        one["id"] for one in OTHERS
    ]


@pytest.mark.parametrize(
    ("flags", "status"), [([], 2), (["--source", ""], 2), (["--source", "Gazette", "--id", "typo"], 1)]
)
def test_a_mistake_erases_nothing(newsbeam, store, accused, flags, status):
    before = tables(store)
    assert (newsbeam("forget", store, *flags).status, tables(store)) == (status, before)


class Killed(KeyboardInterrupt):
    pass


@pytest.mark.parametrize("folder", ["dispatches", "summaries", "rejects", "_carries"])
@pytest.mark.slow
def test_the_next_run_finishes_one_that_was_killed(newsbeam, store, accused, monkeypatch, folder):
    write = files.write

    def killed_there(path, data):
        if f"/{folder}/" in path:
            raise Killed
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(files, "write", killed_there)
        assert newsbeam("forget", store, "--id", accused).status == 130
    assert newsbeam("status", store).status == 3
    assert newsbeam("run", "--output", store).status == newsbeam("status", store).status == 0
    assert files_holding(store, NAME) == []
