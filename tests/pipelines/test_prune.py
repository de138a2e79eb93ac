import shutil

import pytest

from tests.news import record, table, tables

PRUNE = ("--keep-dispatches", "3d", "--now", "2031-03-09T12:00Z")  # the archive then begins on day 3
RECORDS = [record(f"day{day}", day) for day in range(6)]


def guids(store):
    return sorted(row["guid"] for row in table(store, "dispatches"))


def test_old_dispatches_go_and_their_summaries_stay(newsbeam, add, store):
    add(RECORDS)
    before = tables(store)
    assert "Would delete 3 dispatches" in newsbeam("prune", store, *PRUNE, "--dry-run").out
    assert tables(store) == before
    assert newsbeam("prune", store, *PRUNE).status == 0
    assert guids(store) == ["day3", "day4", "day5"]
    assert table(store, "summaries") == before["summaries"]


def test_older_summaries_go_too(newsbeam, add, store):
    add(RECORDS)
    newsbeam("prune", store, *PRUNE, "--keep-summaries", "5d")
    assert sorted(row["window_start"].day for row in table(store, "summaries")) == [4, 5, 6, 7, 8]


def test_pruned_entries_do_not_return_and_unseen_old_ones_are_rejects(newsbeam, add, store):
    undated = record("undated", published=None)
    add([undated], name="feed.jsonl", now="2031-03-03T12:00Z")
    add(RECORDS, name="feed.jsonl")
    newsbeam("prune", store, *PRUNE)
    before = table(store, "summaries")
    add([undated, *RECORDS, record("straggler", 1)], name="feed.jsonl")
    assert guids(store) == ["day3", "day4", "day5"]
    assert table(store, "summaries") == before
    assert [row["reason"] for row in table(store, "rejects")] == ["pruned"]


def test_a_rebuild_keeps_frozen_summaries_and_story_ids(newsbeam, add, store):
    add(RECORDS)
    before = table(store, "summaries")
    newsbeam("prune", store, *PRUNE)
    shutil.rmtree(store / "_carries")
    assert newsbeam("run", "--output", store, "--rebuild").status == 0
    assert table(store, "summaries") == before
    assert newsbeam("run", "--output", store, "--rebuild", "--window", "12h").status == 0
    after = table(store, "summaries")
    assert (after[:3], len(after)) == (before[:3], 6)
    assert {row["story_id"] for row in after} == {before[0]["story_id"]}


@pytest.mark.parametrize(("made", "asked"), [(["--window", "all"], []), ([], ["--keep-summaries", "1d"])])
def test_a_pruning_that_would_break_a_promise_is_refused(newsbeam, add, store, made, asked):
    add(RECORDS, *made)
    assert newsbeam("prune", store, *PRUNE, *asked).status == 2
    assert len(guids(store)) == 6


@pytest.mark.parametrize("flags", [["--window", "7d"], ["--window", "all"], ["--group-by", "topic"]])
def test_no_rebuild_touches_frozen_summaries(newsbeam, add, store, flags):
    add(RECORDS)
    frozen = sorted(store.glob("summaries/*/*.parquet"))[:3]
    before = [path.read_bytes() for path in frozen]
    newsbeam("prune", store, *PRUNE)
    assert newsbeam("run", "--output", store, "--rebuild", *flags).status == 0
    assert [path.read_bytes() for path in frozen] == before
    assert sum(len(row["sources"]) for row in table(store, "summaries")) == len(RECORDS)


def test_dispatches_left_by_a_killed_pruning_do_not_thaw_their_windows(newsbeam, add, store, tmp_path):
    add(RECORDS)
    before, archive = table(store, "summaries"), shutil.copytree(store / "dispatches", tmp_path / "archive")
    newsbeam("prune", store, *PRUNE)
    shutil.copytree(archive, store / "dispatches", dirs_exist_ok=True)
    assert newsbeam("run", "--output", store, "--rebuild").status == 0
    assert table(store, "summaries") == before


def test_minutes_are_not_taken_for_months(newsbeam, store):
    done = newsbeam("prune", store, "--keep-dispatches", "6m")
    assert (done.status, "months" in done.err) == (2, True)
