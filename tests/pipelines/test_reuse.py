"""A run does work in proportion to its change, and still gives the rows of a new store."""

import random

import pytest

from newsbeam.core import way
from newsbeam.core.stories import trace
from newsbeam.transforms.io.store import plan
from newsbeam.transforms.parts import parcels
from tests.news import made_up_records, record, table, tables, versions

STRANGER = {"title": "Hail ruins an orchard at Lindenau", "text": "The whole pear crop of Lindenau is lost."}


@pytest.fixture
def work(monkeypatch):
    """The days that are linked and the stories that are summarized, in stores that pass for large."""
    done = {"linked": [], "summarized": []}
    link, summarize = way.link, way.summarize_stories

    def noting_link(*arguments, **keywords):
        for linked, placements in link(*arguments, **keywords):
            done["linked"].append(linked.window.start.day)
            yield linked, placements

    def noting_summaries(stories, *others):
        done["summarized"] += [(story.window.start.day, story.dispatches[0].title) for story in stories]
        return summarize(stories, *others)

    monkeypatch.setattr(way, "link", noting_link)
    monkeypatch.setattr(way, "summarize_stories", noting_summaries)
    monkeypatch.setattr(plan, "_BYTES_OF_A_ROUND", 0)
    monkeypatch.setattr(trace, "TRICKLE", 0.3)
    return done


def assert_is_as_new(newsbeam, store, folder):
    assert newsbeam("run", store, "--output", folder).status == 0
    assert table(store, "summaries") == table(folder, "summaries")


def test_a_late_item_costs_its_own_story_and_leaves_later_windows_alone(newsbeam, add, store, tmp_path, work):
    add([*made_up_records(1, stories=20), *(record(f"day{day}", day) for day in range(5))])
    later = {
        name: one for name, one in versions(store, "summaries", "_carries").items() if "20310304T0000Z-" not in name
    }
    work.update(linked=[], summarized=[])
    add([record("hail", 1, **STRANGER)], now="2031-05-02")
    assert work == {"linked": [4], "summarized": [(4, STRANGER["title"])]}
    assert later.items() <= versions(store, "summaries", "_carries").items()
    assert_is_as_new(newsbeam, store, tmp_path / "new")


def test_a_late_item_of_a_running_story_reaches_its_later_days(newsbeam, add, store, tmp_path, work):
    add([*made_up_records(1, stories=20), *(record(f"day{day}", day) for day in range(5))])
    work.update(linked=[], summarized=[])
    add([record("more", 1, text="Ferry crews in Port Oster won the backing of the dockers' union.")], now="2031-05-02")
    assert set(work["linked"]) >= {4, 5, 6, 7}
    assert {title for _, title in work["summarized"]} == {record("any")["title"]}
    assert_is_as_new(newsbeam, store, tmp_path / "new")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_trickles_edits_and_corrections_give_the_rows_of_a_rebuild(newsbeam, add, store, work, seed):
    rng, records = random.Random(seed), made_up_records(seed, stories=30, days=6)
    rng.shuffle(records)
    add(records[12:], "--follow", "2d")
    for day, late in enumerate([records[:1], records[1:4], records[4:12]], 2):
        edited = [one | {"text": one["text"] + " Officials later denied it."} for one in rng.sample(records, day % 2)]
        add([*late, *edited], now=f"2031-05-0{day}")
        if day == 3:
            ids = {row["guid"]: row["dispatch_id"] for row in table(store, "dispatches")}
            near = min(
                records[12:], key=lambda one: (one["published"][:10] <= late[0]["published"][:10], one["published"])
            )
            assert newsbeam("correct", store, "--together", ids[late[0]["id"]], ids[near["id"]]).status == 0
    kept = table(store, "summaries")
    assert newsbeam("run", "--output", store, "--rebuild").status == 0
    assert table(store, "summaries") == kept


def test_summaries_that_were_swapped_are_not_reused(newsbeam, add, store, tmp_path):
    add([record("ferry"), record("hail", **STRANGER)])
    [path] = store.glob("summaries/*/*")
    old = path.read_bytes()
    add([record("hail", **STRANGER | {"text": "Half of the pear crop of Lindenau is lost."})], now="2031-05-02")
    path.write_bytes(old)
    add([record("more")], now="2031-05-03")
    assert_is_as_new(newsbeam, store, tmp_path / "new")


def test_a_large_input_waits_on_disk_and_leaves_nothing_there(add, store, tmp_path, monkeypatch):
    records, waiting = made_up_records(5, stories=12, days=6), set()
    add(records, name="all.jsonl", output=tmp_path / "whole")

    def noting_unpack(given):
        waiting.update(store.glob(".scratch-*/*"))
        return parcels.unpack(given)

    monkeypatch.setattr("newsbeam.pipelines.runners.local._BYTES_PER_PROCESS", 1000)
    monkeypatch.setattr("newsbeam.transforms.parts.relay.unpack", noting_unpack)
    monkeypatch.setattr(parcels, "_LARGEST_IN_MEMORY", 100)
    add(records, "--workers", "1", name="all.jsonl")
    assert (bool(waiting), list(store.glob(".scratch-*"))) == (True, [])
    assert tables(store) == tables(tmp_path / "whole")
