"""Corrections land, and no text is overwritten."""

import os
import random
import shutil
from datetime import datetime, timedelta

import apache_beam as beam
import pytest

from newsbeam.core import summarize
from newsbeam.core.identity import identify, versions_of
from newsbeam.core.intake.options import ReadOptions
from newsbeam.core.intake.records import adopt
from newsbeam.transforms import SummarizeNews, UpdateStore
from newsbeam.transforms.io import files
from tests.feed_server import FeedServer
from tests.news import NOW, START, made_up_records, rss, table, tables, write_records
from tests.transforms.pipelines import Collected, local_pipeline, stream, streaming_pipeline

FIXED = datetime.fromisoformat(NOW)
ITEM_NAMES = {"id": "guid", "url": "link", "title": "title", "text": "description", "published": "pubDate"}


def at(hours):
    return (START + timedelta(hours=hours)).isoformat()


WRONG = {
    "id": "crash-17",
    "url": "https://courier.example/bus-crash-kills-40",
    "title": "Bus crash near Port Oster kills 40",
    "text": "A bus left the coast road near Port Oster on Monday and killed 40 people, the police said.",
    "published": at(9),
}
RIGHT = WRONG | {name: WRONG[name].replace("40", "4") for name in ("title", "text")}
LIBRARY = {"title": "Library reopens", "text": "The town library opened again after its roof was mended in the winter."}


def column(store, name, of="dispatches"):
    return sorted(row[name] for row in table(store, of))


def as_feed(records):
    return rss(*({ITEM_NAMES[name]: value for name, value in one.items() if value} for one in records))


@pytest.fixture(params=["records", "feed"])
def read(request, newsbeam, store, tmp_path):
    """Saves one file again, as records or as a feed, and runs over it."""

    def run(*records, name="news", output=store):
        path = tmp_path / f"{name}.{'xml' if request.param == 'feed' else 'jsonl'}"
        path.parent.mkdir(exist_ok=True)
        path.write_text(as_feed(records[::-1])) if request.param == "feed" else write_records(path, records)
        done = newsbeam("run", path, "--output", output, "--now", NOW, "--language", "en")
        assert done.status == 0, done.err

    return run


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"id": "N001"}, {"id": "N001", **LIBRARY, "url": "https://courier.example/library", "published": at(33)}),
        ({"id": "1", "title": "Morning briefing", "url": None}, {"text": LIBRARY["text"], "published": at(33)}),
        ({"id": None}, {**LIBRARY, "published": at(20)}),
        ({"title": "Crash: live"}, {"text": "Twelve dead have now been found in the ravine.", "published": at(81)}),
        ({}, {"text": WRONG["text"].replace("40", "44"), "published": at(81)}),
        ({"title": "Briefing"}, {"id": "crash-18", "text": LIBRARY["text"], "published": at(20)}),
    ],
    ids=["id used again", "row 1", "alerts", "live page", "live page, much alike", "briefings"],
)
@pytest.mark.slow
def test_another_article_under_a_used_key_is_a_dispatch_of_its_own_day(read, store, tmp_path, first, second):
    both = [WRONG | first, WRONG | first | second]
    for one in both:
        read(one)
    read(*both, output=tmp_path / "together")
    for output in (store, tmp_path / "together"):
        found = {(row["text"], row["published"].isoformat()) for row in table(output, "dispatches")}
        assert found == {(one["text"], one["published"]) for one in both}
        assert table(output, "rejects") == table(output, "versions") == []


@pytest.mark.parametrize(
    "correction",
    [RIGHT, RIGHT | {"url": "https://courier.example/bus-crash-kills-4", "published": at(34)}],
    ids=["in place", "new link and day"],
)
@pytest.mark.parametrize("is_appended", [False, True])
def test_a_correction_lands_and_the_withdrawn_text_is_kept(newsbeam, read, store, correction, is_appended):
    read(WRONG)
    ids = column(store, "dispatch_id")
    read(*[WRONG] * is_appended, correction)
    assert (column(store, "text"), column(store, "text", "versions")) == ([RIGHT["text"]], [WRONG["text"]])
    assert column(store, "dispatch_id") == column(store, "dispatch_id", "versions") == ids
    digest = newsbeam("digest", store, "--last", "7d").out
    assert ("kills 4" in digest, " 40" in digest) == (True, False)


def test_a_correction_without_an_id_can_be_appended(add, store):
    add([WRONG | {"id": None}, RIGHT | {"id": None}])
    assert column(store, "text") == [RIGHT["text"]]


def test_neither_an_old_file_nor_a_backup_undoes_a_correction(newsbeam, add, store, tmp_path):
    add([WRONG], name="old.jsonl")
    backup = shutil.copytree(store, tmp_path / "backup")
    add([RIGHT], name="new.jsonl")
    corrected = tables(store)
    os.utime(tmp_path / "old.jsonl")
    assert newsbeam("run", tmp_path / "old.jsonl", backup, "--output", store).status == 0
    assert tables(store) == corrected

    # The other way round, the backup learns of it; and a copy has both tables.
    for output in (backup, tmp_path / "copy"):
        assert newsbeam("run", store, "--output", output).status == 0
        assert tables(output) == corrected


def test_a_publisher_can_take_an_edit_back(read, store):
    for version in (RIGHT, WRONG, RIGHT):
        read(version)
    assert (column(store, "text"), column(store, "text", "versions")) == ([RIGHT["text"]], [WRONG["text"]])


@pytest.mark.parametrize("later", [{"published": at(11)}, {"published": at(30)}])
@pytest.mark.slow
def test_dated_versions_give_one_current_version_in_any_order(read, tmp_path, later):
    old, new = WRONG, RIGHT | later
    for number, runs in enumerate([[[old], [new]], [[new], [old]], [[old, new]], [[new, old]]]):
        for records in runs:
            read(*records, output=tmp_path / str(number))
        [row] = table(tmp_path / str(number), "dispatches")
        assert (row["text"], row["published"].isoformat()) == (new["text"], new["published"])
        assert column(tmp_path / str(number), "text", "versions") == [old["text"]]


@pytest.mark.parametrize("order", [1, -1])
def test_the_transforms_and_the_function_choose_the_same_version(store, tmp_path, order):
    rows = [WRONG | {"language": "en"}, RIGHT | {"language": "en", "published": at(11)}][::order]
    batch, streamed = Collected(tmp_path / "batch"), Collected(tmp_path / "streamed")
    with local_pipeline() as pipeline:
        pipeline | beam.Create(rows) | SummarizeNews(now=FIXED) | batch.sink()
    with streaming_pipeline() as pipeline:
        source = pipeline | stream(rows[0], 0.5, rows[1], 0.6)
        source | SummarizeNews(now=FIXED) | streamed.sink()
        source | UpdateStore(store, now=FIXED)
    found = [*batch.rows(), streamed.rows()[-1], summarize(rows)]
    assert [row.headline for row in found] + column(store, "title") == [RIGHT["title"]] * 4


def current_of(*readings):
    """Each reading is a record and the hour at which it was read."""
    results = (adopt([one], ReadOptions(START + timedelta(hours=hour), language="en")) for one, hour in readings)
    return [history.current for history in identify(version for one in results for version in versions_of(one))]


def test_a_date_of_update_counts_before_arrival():
    old, new = WRONG | {"updated": at(10)}, RIGHT | {"updated": at(12)}
    assert [(one.text, one.published.isoformat()) for one in current_of((new, 20), (old, 21))] == [(new["text"], at(9))]


def test_a_live_page_that_only_shows_its_updates_is_in_each_of_its_days():
    thursday = WRONG | {"text": "Twelve dead have now been found in the ravine below.", "updated": at(81)}
    later = thursday | {"text": "Thirteen dead have now been found in the ravine below.", "updated": at(83)}
    found = current_of((WRONG, 10), (thursday, 82), (later, 84), (later, 85))
    assert [(one.text[:8], one.published.day) for one in found] == [("A bus le", 3), ("Thirteen", 6)]


@pytest.mark.parametrize(
    ("first", "mended"),
    [
        ({"published": at(24 * 31)}, {"published": at(9)}),
        ({"published": at(9)}, {"published": at(57)}),
        ({"source": "Curier"}, {"source": "Courier"}),
        ({"published": None}, {"published": at(9)}),
    ],
)
@pytest.mark.parametrize("keys", [{}, {"id": "7", "url": None}, {"id": None}])
@pytest.mark.slow
def test_a_date_or_a_source_is_mended_in_place(add, store, first, mended, keys):
    add([WRONG | keys | first], name="export.jsonl")
    ids = column(store, "dispatch_id")
    add([WRONG | keys | mended], name="export.jsonl")
    [row], [summary] = table(store, "dispatches"), table(store, "summaries")
    assert ([row["dispatch_id"]], row["published"].isoformat()) == (ids, (WRONG | mended)["published"])
    assert [(one["source"], one["published"]) for one in summary["sources"]] == [
        (mended.get("source", row["source"]), row["published"])
    ]


def test_an_undated_entry_takes_the_date_that_it_later_gets(read, store):
    read(WRONG | {"published": None})
    read(WRONG)
    read(WRONG | {"published": None})
    assert [row["published"].isoformat() for row in table(store, "dispatches")] == [at(9)]


def test_a_new_folder_or_session_id_stores_nothing_again(read, store):
    def entry(session):
        return WRONG | {"id": None, "url": f"{WRONG['url']}?sid={session}"}

    read(entry("8f3a91c2d07e4b65"), name="inbox/news")
    before = tables(store)
    read(entry("02bd77e1a9c35f48"), name="inbox/news")
    read(entry("c41e09aa5b7d3862"), name="renamed/news")
    assert tables(store) == before


def test_a_new_token_stores_nothing_again(newsbeam, store):
    with FeedServer() as server:
        for token in ("Zq7xW2pLk9RtB4mN", "Hv3cY8sDf6JgK1wA"):
            link = f"{WRONG['url']}?token={token}"
            url = server.serve(f"/{token}/rss", as_feed([WRONG | {"id": link, "url": link}]))
            assert newsbeam("run", f"{url}?token={token}", "--output", store, "--now", NOW).status == 0
    assert (len(table(store, "dispatches")), table(store, "versions")) == (1, [])


@pytest.mark.parametrize("seed", range(2))
def test_no_text_that_was_read_is_missing_from_the_tables(read, store, seed):
    rng, texts = random.Random(seed), set()
    pool = [{name: one[name] for name in ITEM_NAMES} for one in made_up_records(seed, stories=5, days=4)]
    for _ in range(6):
        # Any key, date or text of one article may turn up in another, and any text may grow.
        mixed = [{name: rng.choice([one, one, rng.choice(pool)])[name] for name in one} for one in rng.sample(pool, 9)]
        mixed = [
            one | {rng.choice(["id", "url", "published", "title"]): None} if rng.random() < 0.3 else one
            for one in mixed
        ]
        mixed += [one | {"text": f"{one['text']} Then {rng.randrange(99)} came."} for one in rng.sample(mixed, 3)]
        pool += rng.sample(mixed, 3)
        read(*mixed, name=rng.choice("ab"))
        texts.update(" ".join(one["text"].split()) for one in mixed)
    kept = tables(store)
    assert {" ".join(row["text"].split()) for row in (*kept["dispatches"], *kept["versions"])} == texts
    assert kept["versions"]
    listed = [source["dispatch_id"] for row in kept["summaries"] for source in row["sources"]]
    assert sorted(listed) == sorted(set(column(store, "dispatch_id"))) == column(store, "dispatch_id")


class Killed(KeyboardInterrupt):
    pass


@pytest.mark.slow
def test_an_edit_that_a_kill_breaks_off_is_finished_without_its_file(newsbeam, add, store, tmp_path, monkeypatch):
    add([WRONG, WRONG | LIBRARY | {"id": "library", "url": None}])
    moved = write_records(tmp_path / "moved.jsonl", [RIGHT | {"published": at(30)}])
    calm = shutil.copytree(store, tmp_path / "calm")
    assert newsbeam("run", moved, "--output", calm, "--now", NOW).status == 0
    write = files.write
    for folder in ("_register", "_stale", "versions", "dispatches/date=2031-03-03", "dispatches/date=2031-03-04"):
        hit = shutil.copytree(store, tmp_path / folder.replace("/", ""))

        def killed_there(path, data, place=f"{hit}/{folder}/"):
            if path.startswith(place):
                raise Killed
            write(path, data)

        with monkeypatch.context() as patch:
            patch.setattr(files, "write", killed_there)
            assert newsbeam("run", moved, "--output", hit, "--now", NOW).status == 130
        assert newsbeam("run", "--output", hit, "--now", NOW).status == 0
        assert tables(hit) == tables(calm)
