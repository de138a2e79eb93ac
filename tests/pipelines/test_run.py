import json
import shutil
import subprocess
import sys
from datetime import UTC, datetime

import duckdb
import pandas as pd
import polars as pl
import pytest

from newsbeam.transforms.io.store.lock import locked
from tests.news import NOW, SAMPLE, made_up_records, record, table, tables, versions, write_records

TABLES = ("summaries", "dispatches", "rejects", "_windows")


def marker(store, day):
    [path] = (store / "_windows").glob(f"203103{day:02}T*")
    return json.loads(path.read_text())


def test_the_sample_gives_stories_in_three_languages_with_updates_and_a_copy(newsbeam, store):
    done = newsbeam("run", SAMPLE, "--output", store)
    rows = table(store, "summaries")
    assert (done.status, done.err) == (0, "")
    assert f"{len(table(store, 'dispatches'))} read" in done.out
    assert f"{len(rows)} stories" in done.out
    assert {row["language"] for row in rows} == {"en", "fr", "zh"}
    assert any(row["is_update"] for row in rows)
    assert any(source["duplicate_of"] for row in rows for source in row["sources"])


def test_other_readers_see_the_same_rows(add, store):
    add([*made_up_records(0), {"id": "blank"}, record("a"), record("a", title="A mended title")])
    for name in ("summaries", "dispatches", "versions", "rejects"):
        count = len(table(store, name))
        assert count
        assert len(pd.read_parquet(store / name)) == count
        assert len(pl.read_parquet(store / name)) == count
        assert duckdb.sql(f"select count(*) from '{store / name}/**/*.parquet'").fetchall() == [(count,)]


def test_the_same_input_again_writes_nothing(add, store):
    records = [*made_up_records(0), {"id": "blank"}]
    add(records, name="news.jsonl")
    before = versions(store, *TABLES)
    add(records, name="news.jsonl", now="2031-06-01")
    assert versions(store, *TABLES) == before


def test_more_input_rewrites_only_its_own_windows(add, store, tmp_path):
    add([record("a", 0), record("b", 1), record("c", 20)])
    before = versions(store, "summaries")
    add([record("d", 1)], "--report", tmp_path / "report.json")
    report = json.loads((tmp_path / "report.json").read_text())
    changed = [path for path, version in versions(store, "summaries").items() if before[path] != version]
    assert changed == ["summaries/date=2031-03-04/20310304T0000Z-20310305T0000Z.parquet"]
    assert (report["read"], report["new"], report["rewritten_windows"]) == (1, 1, ["20310304T0000Z-20310305T0000Z"])


def test_a_late_dispatch_renames_the_story_beyond_the_span_that_it_is_followed(add, store):
    add([record(f"day{day}", day) for day in range(1, 6)], "--follow", "1d")
    add([record("late", 0)])
    [late] = [row["dispatch_id"] for row in table(store, "dispatches") if row["guid"] == "late"]
    assert [row["story_id"] for row in table(store, "summaries")] == [late] * 6


def test_saved_carries_can_be_deleted(add, store, tmp_path):
    for output in (store, tmp_path / "kept"):
        add([record(f"day{day}", day) for day in range(4)], "--follow", "1d", output=output, name="first.jsonl")
    shutil.rmtree(store / "_carries")
    for output in (store, tmp_path / "kept"):
        add([record("next", 4)], output=output, name="second.jsonl")
    assert tables(store) == tables(tmp_path / "kept")


def test_a_marker_closes_with_time_and_counts_revisions(newsbeam, add, store):
    add([record("a")], now="2031-03-03T12:00Z")
    first = marker(store, 3)
    newsbeam("run", "--output", store, "--now", "2031-03-04T00:00Z")
    assert (first["state"], first["revision"]) == ("open", 1)
    assert marker(store, 3) == first | {"state": "closed"}
    add([record("b")])
    assert marker(store, 3)["revision"] == 2
    assert marker(store, 3)["content_hash"] != first["content_hash"]


def test_days_follow_the_zone_and_the_hour_that_they_start(add, store):
    add([record("a", published="2031-03-30T03:30:00Z")], "--timezone", "Europe/Paris", "--day-starts", "06:00")
    [row] = table(store, "summaries")
    assert str(row["date"]) == "2031-03-29"
    assert (row["window_start"], row["window_end"]) == (
        datetime(2031, 3, 29, 5, tzinfo=UTC),
        datetime(2031, 3, 30, 4, tzinfo=UTC),
    )


def test_a_different_setting_is_refused_by_name(newsbeam, add, store):
    add([record("a")], "--words", "50", "--window", "24h")
    add([record("b")], "--window", "1d")
    done = newsbeam("run", "--output", store, "--words", "60")
    assert done.status == 2
    assert "--words 50, not 60" in done.err


@pytest.mark.parametrize(
    "flags", [["--window", "all"], ["--timezone", "Asia/Tokyo"], ["--topic", "Councils=council", "--group-by", "topic"]]
)
def test_a_rebuild_gives_what_a_new_store_would_hold(newsbeam, add, store, tmp_path, flags):
    records = [one | {"topic": None} for one in made_up_records(1)]
    add(records, name="news.jsonl")
    assert newsbeam("run", "--output", store, "--rebuild", "--now", NOW, *flags).status == 0
    add(records, *flags, name="news.jsonl", output=tmp_path / "new")
    assert tables(store) == tables(tmp_path / "new")
    assert versions(store, "_windows").keys() == versions(tmp_path / "new", "_windows").keys()


def test_named_topics_can_be_taken_away(newsbeam, add, store):
    add([record("a")], "--topic", "Ships=ferry")
    assert newsbeam("run", "--output", store, "--rebuild", "--topic", "").status == 0
    assert [row["topic"] for row in table(store, "summaries")] == ["Other"]


def test_a_rebuild_of_no_store_fails(newsbeam, store):
    assert (newsbeam("run", "--output", store, "--rebuild").status, store.exists()) == (1, False)


def test_an_unreadable_input_is_named_and_the_rest_is_done(newsbeam, store, tmp_path):
    (tmp_path / "broken.parquet").write_bytes(b"PAR1\0\0")
    good = write_records(tmp_path / "good.jsonl", [record("a")])
    for _ in range(2):
        done = newsbeam("run", tmp_path / "missing.xml", tmp_path / "broken.parquet", good, "-o", store, "--now", NOW)
        assert done.status == 3
        assert "missing.xml" in done.err
        assert "broken.parquet" in done.err
    assert len(table(store, "summaries")) == 1


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--wrods", "5"], "--wrods"),
        (["--window", "7h"], "window"),
        (["--timezone", "Mars/Olympus"], "Mars/Olympus"),
        (["--weights", "1:2"], "weights"),
        (["--since", "2031-02-01", "--until", "2031-01-01"], "--since"),
        (["--column", "colour=Hue"], "--column"),
        (["--runner", "NoSuchRunner"], "NoSuchRunner"),
    ],
)
def test_wrong_usage_is_named(newsbeam, store, flags, named):
    done = newsbeam("run", SAMPLE, "--output", store, *flags)
    assert done.status == 2
    assert named in done.err


def test_beams_options_may_stand_before_the_inputs(newsbeam, store):
    assert newsbeam("run", "--runner", "DirectRunner", SAMPLE, "--output", store).status == 0
    assert table(store, "summaries")


def test_a_folder_of_other_parquet_files_is_not_taken_for_a_store(newsbeam, add, store):
    add([record("a")])
    (store / "_store.json").unlink()
    assert newsbeam("run", SAMPLE, "--output", store).status == 2


def test_a_store_of_a_later_format_is_refused(newsbeam, add, store):
    add([record("a")])
    (store / "_store.json").write_text('{"format_version": 99}')
    done = newsbeam("run", "--output", store)
    assert (done.status, "upgrade newsbeam" in done.err) == (1, True)


def test_a_second_writer_is_refused_or_waits(newsbeam, store):
    with locked(str(store)):
        refused = newsbeam("run", "--output", store)
        waiting = subprocess.Popen([sys.executable, "-m", "newsbeam.pipelines", "run", "-o", store, "--wait-for-lock"])
        with pytest.raises(subprocess.TimeoutExpired):
            waiting.wait(1)
    assert (refused.status, "--wait-for-lock" in refused.err) == (1, True)
    assert waiting.wait(60) == 0


@pytest.mark.parametrize(
    "command",
    [["--help"], ["run", "--help"], ["digest", "{}"], ["search", "{}", "ferry"], ["status", "{}"], ["run", "-o", "{}"]],
)
def test_commands_without_a_pipeline_do_not_import_beam(add, store, command):
    add([record("a")])
    line = [sys.executable, "-X", "importtime", "-m", "newsbeam.pipelines", *(one.format(store) for one in command)]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.stdout
    assert "apache_beam" not in done.stderr


def test_deleted_summaries_are_made_again(newsbeam, add, store):
    add([record("a"), record("b", 1)])
    before = tables(store)
    shutil.rmtree(store / "summaries")
    assert newsbeam("run", "--output", store).status == 0
    assert tables(store) == before


def test_a_damaged_or_stray_file_in_the_store_is_named(newsbeam, add, store, tmp_path):
    add([record("a")])
    more = write_records(tmp_path / "more.jsonl", [record("b", 1)])
    (store / "summaries" / "._finder.parquet").write_text("")
    own = [store / "_files.json", *store.glob("_windows/*"), *store.glob("_carries/*/*")]
    for path in [store / "summaries" / "export.parquet", store / "_stale" / "x.json", *own]:
        copy = shutil.copytree(store, tmp_path / path.name)
        (copy / path.relative_to(store)).write_text("{x")
        done = newsbeam("run", more, "--output", copy, "--now", "2031-03-04T12:00Z")
        assert (done.status, str(path.relative_to(store)) in done.err) == (1, True)


def test_a_wrong_runner_fails_before_a_rebuild_begins(newsbeam, add, store):
    add([record("a")])
    before = tables(store)
    assert newsbeam("run", "--output", store, "--rebuild", "--window", "6h", "--runner", "Nope").status == 2
    assert tables(store) == before
