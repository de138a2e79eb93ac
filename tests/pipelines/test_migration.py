"""Stores of format 1, as release 0.1.0 wrote them, and stores whose models are refitted."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import apache_beam as beam
import pyarrow.parquet as pq
import pytest

from newsbeam.transforms import UpdateStore
from newsbeam.transforms.io import files
from newsbeam.transforms.io.store import succession
from newsbeam.transforms.io.store.settle import open_for_writing
from newsbeam.transforms.io.store.tables import SUMMARIES
from tests.format1.make import KEY, PRIVATE, PRUNE, RECORDS
from tests.news import NOW, files_holding, record, table, tables, versions
from tests.transforms.pipelines import local_pipeline, stream, streaming_pipeline

HORIZON = datetime.fromisoformat("2031-03-06T00:00Z")
KINDS = ["whole", "pruned", "bare"]


@pytest.fixture
def unpack(store):
    def unpack_to(kind, folder=store):
        shutil.unpack_archive(Path(__file__).parents[1] / "format1" / f"{kind}.zip", folder)
        assert json.loads((folder / "_store.json").read_text())["format_version"] == 1
        return folder

    return unpack_to


def ferry(store):
    """The ids of the story that runs on every day, and whether each day continues it."""
    rows = sorted((row for row in table(store, "summaries") if row["topic"] == "Ferries"), key=lambda r: r["date"])
    return {row["story_id"] for row in rows}, [row["is_update"] for row in rows]


def frozen(store):
    return [row for row in table(store, "summaries") if row["window_end"] <= HORIZON]


def with_new_columns(rows):
    return [
        {
            **row,
            "event_id": row["story_id"],
            "sources": [{**one, "belonging": 1.0, "extra": []} for one in row["sources"]],
        }
        for row in rows
    ]


def first_versions(rows):
    return [{**row, "updated": None, "arrived": row["seen"], "extra": []} for row in rows]


def assert_is_of_format_2(store):
    saved = json.loads((store / "_store.json").read_text())
    assert (saved["format_version"], "migrating" in saved) == (2, False)
    assert all(pq.read_schema(path).equals(SUMMARIES) for path in store.glob("summaries/*/*.parquet"))


def models(store):
    return {path.parent.name for path in store.rglob("*.arrow") if "_cache" not in path.parts}


def markers(store):
    return {path.name: json.loads(path.read_text()) for path in store.glob("_windows/*.json")}


@pytest.mark.parametrize("kind", KINDS)
def test_reading_writes_nothing(newsbeam, unpack, store, tmp_path, kind):
    before = versions(unpack(kind), "")
    for command in (
        ["digest", store, "--last", "9d", "--match", "ferry"],
        ["search", store, "ferry"],
        ["timeline", store, "ferry"],
    ):
        done = newsbeam(*command)
        assert (done.status, done.err, "erry" in done.out) == (0, "", True)
    assert newsbeam("digest", store, "--format", "html", "--output", tmp_path / "site").status == 0
    assert "Healthy" in newsbeam("status", store).out
    assert "Would delete" in newsbeam("prune", store, *PRUNE, "--dry-run").out
    assert newsbeam("run", store, "--output", tmp_path / "copy").status == 0
    assert table(tmp_path / "copy", "dispatches") == first_versions(table(store, "dispatches"))
    rows = shutil.copy(next(store.glob("summaries/*/*")), tmp_path)
    assert "summaries or rejects" in newsbeam("run", rows, "--output", tmp_path / "copy").err
    assert newsbeam("run", "--output", store, "--words", 5).status == 2
    assert versions(store, "") == before


def test_the_first_write_gives_the_rows_of_a_new_store(newsbeam, add, unpack, store, tmp_path):
    before = tables(unpack("whole"))
    assert newsbeam("run", "--output", store, "--now", NOW).status == 0
    assert_is_of_format_2(store)
    assert newsbeam("run", store, "--output", tmp_path / "new").status == 0
    changed = {"summaries": table(tmp_path / "new", "summaries"), "dispatches": first_versions(before["dispatches"])}
    assert tables(store) == before | changed
    assert models(store) == {one["model_version"] for one in markers(store).values()} == {succession.MODEL_VERSION}

    settled = versions(store, "summaries", "_windows", "_carries", "dispatches")
    with local_pipeline() as pipeline:
        pipeline | beam.Create(RECORDS) | UpdateStore(store, now=datetime.fromisoformat(NOW))
    assert versions(store, "summaries", "_windows", "_carries", "dispatches") == settled


@pytest.mark.parametrize("kind", ["pruned", "bare"])
@pytest.mark.parametrize("flags", [[], ["--rebuild", "--words", "30"]])
def test_frozen_summaries_stay_and_their_stories_go_on(add, unpack, store, kind, flags):
    before, (ids, updates), marked = frozen(unpack(kind)), ferry(store), markers(store)
    add([record("day6", 6, topic="Ferries")], *flags)
    assert_is_of_format_2(store)
    assert frozen(store) == with_new_columns(before)
    assert ferry(store) == (ids, [*updates, True])
    assert models(store) == {succession.MODEL_VERSION}
    for name in sorted(marked)[:3] if before else ():
        after = markers(store)[name]
        assert after["content_hash"] != marked[name]["content_hash"]
        assert after == {**marked[name], "revision": 2, "content_hash": after["content_hash"]}


@pytest.mark.parametrize("flags", [[], ["--keep-summaries", "3d"]])
def test_prune_can_be_the_first_write(newsbeam, unpack, store, tmp_path, flags):
    ids, _ = ferry(unpack("whole"))
    assert newsbeam("prune", store, *PRUNE, *flags).status == 0
    assert_is_of_format_2(store)
    other = unpack("bare" if flags else "pruned", tmp_path / "other")
    for one in (store, other):
        assert newsbeam("run", "--output", one).status == 0
    assert tables(store) == tables(other)
    assert ferry(store)[0] == ids


@pytest.mark.parametrize("kind", ["whole", "pruned"])
def test_a_stream_catches_up_with_windows_long_past_their_lateness(newsbeam, unpack, store, kind):
    ids, updates = ferry(unpack(kind))
    with streaming_pipeline() as pipeline:
        news = stream(7.2, record("day7", 7, topic="Ferries"), 7.5)
        pipeline | news | UpdateStore(store, now=datetime.fromisoformat(NOW))
    assert_is_of_format_2(store)
    assert ferry(store) == (ids, [*updates, True])
    streamed = table(store, "summaries")
    assert newsbeam("run", "--output", store, "--rebuild").status == 0
    assert table(store, "summaries") == streamed


def test_a_damaged_summary_with_an_archive_does_not_stop_the_migration(newsbeam, unpack, store):
    before = ferry(unpack("pruned"))
    next(store.glob("summaries/date=2031-03-07/*")).write_bytes(b"not Parquet")
    assert newsbeam("run", "--output", store).status == 0
    assert ferry(store) == before


@pytest.mark.parametrize("grouping", ["story", "topic"])
def test_a_refit_computes_every_window_again_and_keeps_ids(newsbeam, add, store, monkeypatch, grouping):
    add(RECORDS, "--group-by", grouping)
    newsbeam("prune", store, *PRUNE)
    before, story = frozen(store), ferry(store)
    for path in store.rglob("_carries/*/*"):
        path.write_bytes(b"what only the old model can read")
    monkeypatch.setattr(succession, "MODEL_VERSION", "refitted")
    add([record("far on", 40, title="Hail ruins orchard", text="The pear crop is lost.")])
    assert (frozen(store), ferry(store), models(store)) == (before, story, {"refitted"})
    assert [one["model_version"] == "refitted" for _, one in sorted(markers(store).items())] == [False] * 3 + [True] * 4


def test_a_feeds_key_is_cleaned_away_and_its_entries_are_still_known(newsbeam, unpack, store):
    before = frozen(unpack("private"))
    assert {path.partition("/")[0] for path in files_holding(store, KEY)} == {
        "_fingerprints",
        "dispatches",
        "rejects",
        "summaries",
    }
    assert newsbeam("run", "--output", store, "--now", NOW).status == 0
    assert files_holding(store, KEY) == []
    assert [(row["story_id"], row["summary"]) for row in frozen(store)] == [
        (row["story_id"], row["summary"]) for row in before
    ]
    migrated = tables(store)
    with local_pipeline() as pipeline:
        pipeline | beam.Create(PRIVATE) | UpdateStore(store, now=datetime.fromisoformat(NOW))
    assert tables(store) == migrated


class Killed(KeyboardInterrupt):
    pass


def contents(store):
    paths = (path for path in store.rglob("*") if path.is_file() and path.name != "_lock")
    return {path.relative_to(store): path.read_bytes() for path in paths}


@pytest.mark.parametrize("kind", ["whole", "bare", "private"])
@pytest.mark.slow
def test_a_kill_at_any_write_or_deletion_changes_nothing_in_the_end(newsbeam, unpack, tmp_path, monkeypatch, kind):
    left = [0]

    def killable(change):
        def call(*arguments, **keywords):
            left[0] -= 1
            if left[0] < 0:
                raise Killed
            change(*arguments, **keywords)

        return call

    def upgrade(folder, allowed=10_000):
        left[0] = allowed
        succession.adopt_model(open_for_writing(str(folder), {}))

    monkeypatch.setattr(files, "write", killable(files.write))
    monkeypatch.setattr(files, "delete", killable(files.delete))
    calm = unpack(kind, tmp_path / "calm")
    digest = newsbeam("digest", calm, "--last", "9d").out
    upgrade(calm)
    changes = 10_000 - left[0]
    assert changes > 10
    for allowed in [*range(0, changes, 3), changes - 1]:
        hit = unpack(kind, tmp_path / str(allowed))
        with pytest.raises(Killed):
            upgrade(hit, allowed)
        assert kind == "private" or newsbeam("digest", hit, "--last", "9d").out == digest
        # Older releases refuse it from the first change on.
        assert json.loads((hit / "_store.json").read_text())["format_version"] == (2 if allowed else 1)
        upgrade(hit)
        assert contents(hit) == contents(calm)
