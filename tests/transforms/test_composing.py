"""The transforms among other people's: their sinks, windows, filters, columns and tenants."""

import json
from datetime import datetime
from io import BytesIO

import apache_beam as beam
import fastavro
import pyarrow.parquet as pq
import pytest
from apache_beam.transforms.window import FixedWindows, SlidingWindows

from newsbeam import transforms as nb
from tests.news import NOW, made_up_records, record, table, write_records
from tests.transforms.pipelines import Collected, local_pipeline, stream, streaming_pipeline

FIXED = datetime.fromisoformat(NOW)
both_modes = pytest.mark.parametrize("is_stream", [False, True], ids=["batch", "stream"])


@pytest.fixture
def final_rows(tmp_path):
    """The summaries that stand at the end. `build` gives the outputs of `SummarizeNews` or `OrderSentences`."""
    numbers = iter(range(10))

    def run(records, build, is_stream):
        found = Collected(tmp_path / f"found{next(numbers)}")
        if not is_stream:
            with local_pipeline() as pipeline:
                build(pipeline | beam.Create(records))["summaries"] | found.sink()
            return sorted(found.rows())
        records = sorted(records, key=lambda one: one["published"])
        half = len(records) // 2
        with streaming_pipeline() as pipeline:
            build(pipeline | stream(*records[:half], 1.5, *records[half:]))["revisions"] | found.sink()
        last = {(one.window, one.partition): one for one in sorted(found.rows(), key=lambda one: one.revision)}
        return sorted(nb.SummaryRow.of(row, one.partition) for one in last.values() for row in one.summaries)

    return run


def summarize(**keywords):
    return lambda rows: rows | nb.SummarizeNews(now=FIXED, **keywords).with_outputs()


def in_steps(between, **keywords):
    def build(rows):
        stories = rows | nb.GroupIntoStories(now=FIXED, **keywords) | between
        scored = stories | nb.SplitSentences() | nb.ScoreSentences()
        return scored | nb.ClusterSentences() | nb.SelectSentences() | nb.OrderSentences().with_outputs()

    return build


def read_parquet(path):
    return pq.read_table(path).to_pylist(maps_as_pydicts="strict")


def read_avro(path):
    return list(fastavro.reader(BytesIO(path.read_bytes())))


needs_maps = pytest.mark.skipif(beam.__version__ < "2.79", reason="Beam 2.77's Avro sink fails on any map")


@pytest.mark.parametrize(
    ("sink", "read"),
    [(beam.io.WriteToParquet, read_parquet), pytest.param(beam.io.WriteToAvro, read_avro, marks=needs_maps)],
)
def test_summaries_go_into_beams_sinks_as_they_are(tmp_path, sink, read):
    records, found = (
        [record("a", author="Ines"), record("b", 1, title="Ferry strike ends", text="It ended on Monday.")],
        Collected(tmp_path / "found"),
    )
    with local_pipeline() as pipeline:
        summaries = pipeline | beam.Create(records) | nb.SummarizeNews(now=FIXED, keep="author")
        summaries | "Encoded" >> beam.Reshuffle() | found.sink()
        summaries | sink(f"{tmp_path}/rows", shard_name_template="")
    first, second = sorted(found.rows())
    assert (first.window_start, first.sources[0].extra) == ("2031-03-03T00:00:00+00:00", {"author": "Ines"})
    assert "2031-03-03" in [sentence.event_date for sentence in second.sentences]
    expected = [
        row._asdict() | {name: [one._asdict() for one in getattr(row, name)] for name in ("sentences", "sources")}
        for row in (first, second)
    ]
    assert sorted(read(tmp_path / "rows"), key=lambda row: row["window_start"]) == expected


@both_modes
@pytest.mark.parametrize("windows", [FixedWindows(3600), SlidingWindows(7200, 3600)], ids=["fixed", "sliding"])
def test_windows_before_splitting_change_nothing(final_rows, is_stream, windows):
    records = made_up_records(4, stories=3)
    whole = final_rows(records, summarize(), is_stream=False)
    assert any(row.is_update for row in whole)
    assert final_rows(records, in_steps(beam.WindowInto(windows)), is_stream) == whole


def test_a_filter_on_stories_gives_the_same_on_a_stream(final_rows):
    records = made_up_records(0)
    batch, streamed = (
        final_rows(records, in_steps(beam.Filter(lambda story: len(story.dispatches) > 1)), is_stream)
        for is_stream in (False, True)
    )
    assert streamed == batch
    assert 0 < sum(len(row.sources) for row in batch) < len(records)


@both_modes
def test_each_tenant_gets_the_summaries_that_it_would_alone(final_rows, is_stream):
    """Half of the rows are the same for both."""
    records = made_up_records(4, stories=3)
    own = {"north": records, "south pole": records[::2]}
    mixed = [one | {"tenant": tenant} for tenant, rows in own.items() for one in rows]
    found = final_rows(mixed, summarize(partition_by="tenant"), is_stream)
    assert found == final_rows(mixed, in_steps(beam.Filter(bool), partition_by="tenant"), is_stream)

    def told(rows):
        return sorted((row.window_start, row.summary, row.is_update, row.sources) for row in rows)

    ids = []
    for tenant, rows in own.items():
        alone = final_rows([one | {"tenant": tenant} for one in rows], summarize(keep="tenant"), is_stream=False)
        assert told(row for row in found if row.partition == tenant) == told(alone)
        ids.append({name for row in found if row.partition == tenant for name in (row.story_id, row.event_id)})
    assert ids[0].isdisjoint(ids[1])


def test_a_row_without_a_tenant_is_a_reject(tmp_path):
    path = write_records(tmp_path / "news.jsonl", [record("a", tenant="north"), record("a", tenant=7), record("b")])
    summaries, rejects = Collected(tmp_path / "summaries"), Collected(tmp_path / "rejects")
    with local_pipeline() as pipeline:
        outputs = summarize(partition_by="tenant")(
            pipeline | nb.ReadFromFeeds(path, keep="tenant", now=FIXED).by_document()
        )
        outputs["summaries"] | summaries.sink()
        outputs["rejects"] | rejects.sink()
    assert sorted(row.partition for row in summaries.rows()) == ["7", "north"]
    assert [(one.reason, one.raw) for one in rejects.rows()] == [("no_partition", "b")]


def test_a_store_takes_raw_messages_and_keeps_their_columns(store):
    good = json.dumps(record("a", author="Ines", tags=["sea", "pay"], price=3)).encode()
    with local_pipeline() as pipeline:
        messages = pipeline | beam.Create([good, b'{"title": "cut', b"\xff\xfe", b"[1]", None])
        messages | nb.UpdateStore(store, now=FIXED, keep=["author", "tags"])
    [source] = table(store, "summaries")[0]["sources"]
    assert dict(source["extra"]) == {"author": "Ines", "tags": "sea, pay"}
    assert sorted(row["reason"] for row in table(store, "rejects")) == ["empty", "encoding", "malformed", "malformed"]
