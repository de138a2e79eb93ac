"""A store that something else has damaged says so, loses no more, and can be repaired."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from newsbeam.transforms.io import files
from newsbeam.transforms.io.store import writing
from tests.news import NOW, record, table, tables, write_records

RECORDS = [record(f"{name}{day}", day) for day in range(3) for name in "ab"]
DAY = "dispatches/date=2031-03-04/dispatches.parquet"


def truncate(path):
    path.write_bytes(path.read_bytes()[:200])


@pytest.mark.parametrize("damage", [Path.unlink, truncate])
@pytest.mark.slow
def test_a_damaged_day_keeps_its_summaries_until_its_source_is_read_again(newsbeam, add, store, tmp_path, damage):
    for output in (store, tmp_path / "calm"):
        add(RECORDS, name="news.jsonl", output=output)
    before = table(store, "summaries")
    damage(store / DAY)
    status = newsbeam("status", store)
    assert (status.status, DAY in status.out) == (3, True)

    more = write_records(tmp_path / "more.jsonl", [record("late", 1), record("on", 30)])
    done = newsbeam("run", more, "--output", store, "--now", NOW)
    assert (done.status, DAY in done.err) == (3, True)
    assert newsbeam("run", "--output", store, "--rebuild", "--window", "6h").status == 1
    assert [row for row in table(store, "summaries") if row not in before] == table(store, "summaries")[-1:]
    assert len(table(store, "summaries")) == len(before) + 1

    assert newsbeam("run", tmp_path / "news.jsonl", "--output", store, "--now", NOW).status == 0
    assert newsbeam("run", more, "--output", tmp_path / "calm", "--now", NOW).status == 0
    assert (tables(store), newsbeam("status", store).status) == (tables(tmp_path / "calm"), 0)


def test_a_lost_day_can_be_given_up(newsbeam, add, store):
    add(RECORDS)
    (store / DAY).unlink()
    next(store.glob("summaries/date=2031-03-04/*")).unlink()
    assert newsbeam("run", "--output", store).status == newsbeam("status", store).status == 0


@pytest.mark.parametrize("damage", [Path.unlink, truncate])
def test_damaged_summaries_are_reported_and_made_again(newsbeam, add, store, damage):
    add(RECORDS)
    before = tables(store)
    damage(next(store.glob("summaries/date=2031-03-04/*")))
    assert newsbeam("status", store).status == 3
    assert newsbeam("run", "--output", store).status == newsbeam("status", store).status == 0
    assert tables(store) == before


def test_dispatches_without_summaries_are_a_problem_unless_a_writer_is_at_work(newsbeam, add, store):
    add(RECORDS)
    for folder in ("summaries", "_windows"):
        shutil.rmtree(store / folder)
    done = newsbeam("status", store)
    assert (done.status, "3 windows" in done.out) == (3, True)
    with writing(str(store), {}):
        assert newsbeam("status", store).status == 0


def test_any_truncated_file_gives_a_message_and_no_traceback(newsbeam, add, store, tmp_path):
    add([*RECORDS, record("a0", title="A mended title"), {"id": "blank"}])
    (store / "_watch.json").write_text("{}")
    for number, pattern in enumerate(["_watch.json", "rejects/*", "versions/date=2*/*", "summaries/*/*", DAY]):
        hit = shutil.copytree(store, tmp_path / str(number))
        path = sorted(hit.glob(pattern))[-1]
        if number:
            truncate(path)
            (hit / "_watch.json").unlink()
        done = newsbeam("status", hit)
        assert done.status in (1, 3)
        assert pattern.startswith("summaries") or str(path) in done.out + done.err
        assert newsbeam("digest", hit, "--last", "9d").status in (0, 1)


def test_prune_works_on_a_full_disk(newsbeam, add, store, monkeypatch):
    def used():
        return sum(-(-path.stat().st_size // 4096) for path in store.rglob("*"))

    def write_if_there_is_room(path, data):
        if used() + 1 + len(data) // 4096 > capacity:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), path)
        write(path, data)

    add(RECORDS)
    capacity, write = used(), files.write
    monkeypatch.setattr(files, "write", write_if_there_is_room)
    assert "No space left" in newsbeam("run", "--output", store).err
    assert newsbeam("prune", store, "--keep-dispatches", "1d", "--now", "2031-03-06T12:00Z").status == 0
    assert len(table(store, "dispatches")) == 2
