"""The transforms in a user's own bounded pipeline."""

import subprocess
import sys
from datetime import datetime
from functools import partial

import apache_beam as beam
import pytest
from apache_beam.metrics.metric import MetricsFilter
from apache_beam.typehints.schemas import named_fields_from_element_type

from newsbeam import transforms as nb
from newsbeam.core import Dispatch, Summary, UsageError
from tests.news import NOW, SAMPLE, made_up_records, record, table, tables, write_records
from tests.transforms.pipelines import Collected, local_pipeline

FIXED = datetime.fromisoformat(NOW)


def told(rows):
    fields = ("window_start", "story_id", "summary", "is_update")
    rows = (row if isinstance(row, dict) else row._asdict() for row in rows)
    return sorted(tuple(str(row[field]).replace("T00:", " 00:") for field in fields) for row in rows)


def test_summarize_news_gives_the_rows_of_a_run(add, store, tmp_path):
    records, found = made_up_records(0), Collected(tmp_path / "found")
    add(records, "--words", "50")
    with local_pipeline() as pipeline:
        pipeline | beam.Create(records) | nb.SummarizeNews(words=50, now=FIXED) | found.sink()
    assert told(found.rows()) == told(table(store, "summaries"))


def test_the_steps_can_be_recombined(tmp_path):
    whole, filtered = Collected(tmp_path / "whole"), Collected(tmp_path / "filtered")
    options = {"method": "cbseas", "order": "du"}
    with local_pipeline() as pipeline:
        dispatches = pipeline | nb.ReadFromFeeds(SAMPLE)
        dispatches | nb.SummarizeNews(**options) | whole.sink()
        (
            dispatches
            | nb.GroupIntoStories()
            | beam.Filter(lambda story: story.language == "fr")
            | nb.SplitSentences(**options)
            | nb.ScoreSentences(**options)
            | nb.ClusterSentences(**options)
            | nb.SelectSentences(**options)
            | nb.OrderSentences(**options)
            | filtered.sink()
        )
    assert filtered.rows()
    assert told(filtered.rows()) == told(row for row in whole.rows() if row.language == "fr")


def test_rows_of_any_shape_are_taken_and_bad_ones_are_rejects_and_counted(tmp_path):
    rows = [record("a"), record("a"), beam.Row(**record("b")), Dispatch(title="Library reopens"), {"id": "blank"}]
    summaries, rejects = Collected(tmp_path / "summaries"), Collected(tmp_path / "rejects")
    pipeline = local_pipeline()
    outputs = pipeline | beam.Create([0]) | beam.FlatMap(lambda _: rows) | nb.SummarizeNews(now=FIXED).with_outputs()
    outputs["summaries"] | summaries.sink()
    outputs["rejects"] | rejects.sink()
    counters = pipeline.run().metrics().query(MetricsFilter().with_namespace("newsbeam"))["counters"]
    assert sum(len(row.sources) for row in summaries.rows()) == 3
    assert len(rejects.rows()) == 1
    assert {one.key.metric.name: one.result for one in counters}["rows_rejected"] == 1


def test_rows_have_schemas(tmp_path):
    found = Collected(tmp_path / "found")
    with local_pipeline() as pipeline:
        dispatches = pipeline | nb.ReadFromFeeds([SAMPLE])
        summaries = dispatches | nb.SummarizeNews()
        summaries | beam.Select("language", "importance") | beam.Map(lambda row: row.language) | found.sink()
    assert [name for name, _ in named_fields_from_element_type(dispatches.element_type)] == list(Dispatch._fields)
    assert [name for name, _ in named_fields_from_element_type(summaries.element_type)] == [
        *Summary._fields,
        "partition",
    ]
    assert set(found.rows()) == {"en", "fr", "zh"}


def test_update_store_does_what_run_does(add, store, tmp_path):
    records = sorted(made_up_records(1), key=lambda one: one["published"], reverse=True)
    edited = records[0] | {"title": "A corrected headline"}
    for number, part in enumerate([records[:10], [*records[10:], edited, {"id": "blank"}]]):
        add(part, "--follow", "1d", name=f"{number}.jsonl", output=tmp_path / "by-command")
        with local_pipeline() as pipeline:
            read = pipeline | nb.ReadFromFeeds(tmp_path / f"{number}.jsonl", now=FIXED).with_outputs()
            (read["dispatches"], read["rejects"]) | beam.Flatten() | nb.UpdateStore(store, follow="1d", now=FIXED)
    assert tables(store) == tables(tmp_path / "by-command")


def test_update_store_refuses_a_different_setting_and_leaves_the_store_free(add, store):
    add([record("a")])
    with pytest.raises(UsageError, match="--words"):
        local_pipeline() | beam.Create([record("b")]) | nb.UpdateStore(store, words=30)
    assert not any((store / "_leases").iterdir())


@pytest.mark.parametrize(
    ("transform", "wrong", "named"),
    [
        (nb.SummarizeNews, {"window": "soon"}, "window"),
        (nb.SummarizeNews, {"language": "garbage!"}, "language"),
        (nb.SummarizeNews, {"shards": "many"}, "shards"),
        (nb.SummarizeNews, {"partition_by": len}, "column"),
        (nb.SummarizeNews, {"partition_by": ""}, "column"),
        (nb.GroupIntoStories, {"keep": [3]}, "column"),
        (nb.GroupIntoStories, {"now": "never"}, "date"),
        (partial(nb.UpdateStore, "news"), {"language": "garbage!"}, "language"),
        (partial(nb.ReadFromFeeds, "x"), {"language": "garbage!"}, "language"),
        (partial(nb.ReadFromFeeds, "x"), {"date_order": "zzz"}, "date_order"),
        (partial(nb.ReadFromFeeds, "x"), {"columns": {"colour": "hue"}}, "columns"),
        (partial(nb.ReadFromFeeds, "x"), {"since": "2031-02-01", "until": "2031-01-01"}, "before"),
        (partial(nb.ReadFromFeeds, "x"), {"fetch": {"deadline": 3}}, "fetch"),
        (nb.ReadFromFeeds, {"inputs": [None]}, "input"),
    ],
)
def test_wrong_arguments_are_refused_at_construction(transform, wrong, named):
    with pytest.raises(UsageError, match=named):
        transform(**wrong)


def test_an_empty_input_gives_no_rows(tmp_path, store):
    found = Collected(tmp_path / "found")
    with local_pipeline() as pipeline:
        nothing = pipeline | beam.Create([])
        nothing | nb.SummarizeNews() | found.sink()
        nothing | nb.UpdateStore(store)
    assert (found.rows(), table(store, "summaries")) == ([], [])


def test_a_users_own_id_names_one_dispatch_through_any_edit(store):
    for day, title in ((1, "Dam opens"), (2, "Dam opens at last")):
        row = Dispatch("a", feed="queue", title=title, language="en", published=FIXED.replace(month=3, day=day))
        with local_pipeline() as pipeline:
            pipeline | beam.Create([row]) | nb.UpdateStore(store, now="2031-05-01")
    assert [(row["dispatch_id"], row["title"]) for row in table(store, "dispatches")] == [("a", "Dam opens at last")]


def test_two_updates_of_one_store_in_a_pipeline_are_refused(store):
    rows = local_pipeline() | beam.Create([record("a")])
    rows | "First" >> nb.UpdateStore(store)
    with pytest.raises(UsageError, match="flatten"):
        rows | "Second" >> nb.UpdateStore(store)


@pytest.mark.parametrize("place", ["upstream", "within"])
def test_a_failed_update_frees_the_store(add, store, place):
    add([record("a")])
    if place == "within":
        next(store.glob("_carries/*/*")).write_text("damaged")
    with pytest.raises(Exception, match=r"damaged|division"), local_pipeline() as pipeline:
        rows = pipeline | beam.Create([record("b", 1)]) | beam.Map(lambda row: 1 / 0 if place == "upstream" else row)
        rows | nb.UpdateStore(store, now=FIXED)
    line = [sys.executable, "-m", "newsbeam.pipelines", "prune", store, "--keep-dispatches", "99y"]
    assert subprocess.run(line, capture_output=True, text=True).stderr == ""


def test_what_a_file_replaced_is_kept_by_either_way_into_a_store(store, tmp_path):
    path = write_records(
        tmp_path / "news.jsonl", [record("a", text="Forty ferries."), record("a", text="Four ferries.")]
    )
    with local_pipeline() as pipeline:
        pipeline | "Whole" >> nb.ReadFromFeeds(path, now=FIXED).by_document() | "A" >> nb.UpdateStore(store, now=FIXED)
        read = pipeline | nb.ReadFromFeeds(path, now=FIXED).with_outputs()
        tuple(read.values()) | beam.Flatten() | nb.UpdateStore(tmp_path / "rows", now=FIXED)
    for one in (store, tmp_path / "rows"):
        assert [row["text"] for row in table(one, "dispatches")] == ["Four ferries."]
    assert [row["text"] for row in table(store, "versions")] == ["Forty ferries."]
    assert [(row["reason"], "Forty" in row["raw"]) for row in table(tmp_path / "rows", "rejects")] == [
        ("replaced", True)
    ]


def test_steps_in_the_wrong_order_are_refused_at_construction():
    with pytest.raises(beam.typehints.TypeCheckError, match="SelectSentences"):
        local_pipeline() | beam.Create([]) | nb.GroupIntoStories() | nb.SplitSentences() | nb.SelectSentences()
