"""The four promises, on seeded random news."""

import itertools
import random
import shutil
from collections import Counter

import pytest

from newsbeam.transforms.io import files
from tests.news import NOW, made_up_records, table, tables, write_records

AWKWARD_TEXTS = [
    "",
    "…",
    "word " * 400,
    "No full stop here",
    "他说今天的会议已经结束。",
    "ข่าววันนี้ไม่มีอะไร",
    "- - -\n\n1 2 3",
]


@pytest.mark.parametrize(("seed", "method"), [(0, "coverage"), (1, "features"), (2, "cbseas")])
def test_nothing_is_lost_and_nothing_is_invented(add, store, seed, method):
    rng = random.Random(seed)
    records = made_up_records(seed)
    for one in rng.sample(records, 14):
        one.update(text=rng.choice(AWKWARD_TEXTS), language=None)
        one.update(rng.choice([{}, {"title": None}, {"published": None}, {"published": "soon"}]))
    records += [{**records[0], "id": "copy", "source": "Elsewhere", "url": None}, {"id": "blank"}]
    add(records, "--method", method)

    dispatches = {row["dispatch_id"]: row for row in table(store, "dispatches")}
    summaries = table(store, "summaries")
    assert len(dispatches) + len(table(store, "rejects")) == len(records)
    assert Counter(source["dispatch_id"] for row in summaries for source in row["sources"]) == Counter(list(dispatches))
    for row in summaries:
        assert row["sentences"]
        for sentence in row["sentences"]:
            cited = dispatches[sentence["dispatch_id"]]
            assert sentence["text"]
            assert sentence["text"] in cited["title" if sentence["position"] == -1 else "text"]
            assert sentence["dispatch_id"] in [source["dispatch_id"] for source in row["sources"]]


@pytest.mark.parametrize(
    ("seed", "flags"),
    [
        (0, []),
        (1, ["--follow", "1d"]),
        (2, ["--window", "6h", "--follow", "12h", "--timezone", "Asia/Kolkata"]),
        (3, ["--group-by", "topic", "--follow", "1d", "--method", "cbseas"]),
    ],
)
def test_any_split_into_runs_gives_the_summaries_of_one_run(newsbeam, add, store, tmp_path, seed, flags):
    rng = random.Random(seed)
    records = made_up_records(seed, stories=12, days=7)
    records += [{**one, "text": one["text"] + " Officials later corrected the report."} for one in records[::9]]
    rng.shuffle(records)
    cuts = [0, *sorted(rng.sample(range(1, len(records)), 3)), len(records) - 1, len(records)]
    for hour, (start, end) in enumerate(itertools.pairwise(cuts)):
        add(records[start:end], *flags, now=f"2031-05-01T{hour:02}:00:00Z")

    whole = tmp_path / "whole"
    assert newsbeam("run", store / "dispatches", "--output", whole, "--now", "2031-06-01", *flags).status == 0
    assert table(whole, "dispatches") == table(store, "dispatches")
    assert table(whole, "summaries") == table(store, "summaries")
    assert any(row["is_update"] for row in table(store, "summaries"))


def test_slices_of_a_backfill_give_the_summaries_of_one_pass(add, store, tmp_path, monkeypatch):
    records = made_up_records(5, stories=12, days=6)
    add(records, name="all.jsonl", output=tmp_path / "whole")
    monkeypatch.setattr("newsbeam.transforms.update_store.SLICE_BYTES", 10_000)
    add(records, name="all.jsonl")
    assert tables(store) == tables(tmp_path / "whole")


class Killed(KeyboardInterrupt):
    pass


@pytest.mark.parametrize("flags", [[], ["--rebuild", "--window", "12h"]])
@pytest.mark.slow
def test_a_run_stopped_before_any_write_is_finished_by_the_next(newsbeam, add, store, tmp_path, monkeypatch, flags):
    records = made_up_records(6, stories=6, days=5)
    records.sort(key=lambda one: one["published"])
    add(records[2:], "--follow", "1d")
    late = write_records(tmp_path / "late.jsonl", [*records[:2], {"title": "An item without a date"}, {"id": "blank"}])
    write, writes_left = files.write, [10_000]

    def failing_write(path, data):
        writes_left[0] -= 1
        if writes_left[0] < 0:
            raise Killed
        write(path, data)

    def run_in(output, allowed):
        writes_left[0] = allowed
        return newsbeam("run", late, "--output", output, "--now", NOW, *flags).status

    monkeypatch.setattr(files, "write", failing_write)
    assert run_in(shutil.copytree(store, tmp_path / "calm"), 10_000) == 0
    for allowed in random.Random(0).sample(range(10_000 - writes_left[0]), 6):
        stopped = shutil.copytree(store, tmp_path / f"stopped{allowed}")
        assert run_in(stopped, allowed) == 130
        listed = [source["dispatch_id"] for row in table(stopped, "summaries") for source in row["sources"]]
        assert len(listed) == len(set(listed))
        assert run_in(stopped, 10_000) == 0
        assert tables(stopped) == tables(tmp_path / "calm")
