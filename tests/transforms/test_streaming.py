"""The transforms on an unbounded PCollection."""

import json
import random
from datetime import datetime, timedelta

import apache_beam as beam
import pytest
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.testing import test_stream
from apache_beam.utils.windowed_value import PaneInfoTiming

from newsbeam.core import Settings, UsageError
from newsbeam.core.intake.identity import entries_of
from newsbeam.core.intake.options import ReadOptions
from newsbeam.core.intake.records import adopt
from newsbeam.core.streaming import StreamCarry, advance
from newsbeam.transforms import (
    ClusterSentences,
    OrderSentences,
    ScoreSentences,
    SelectSentences,
    SplitSentences,
    SummarizeNews,
    UpdateStore,
)
from tests.news import NOW, SAMPLE, START, made_up_records, record, table, versions
from tests.transforms.pipelines import Collected, local_pipeline

FIXED = datetime.fromisoformat(NOW)


def day(number):
    return round((START + timedelta(days=number)).timestamp())


def stream(*events):
    """Each event is a record, stamped with its date, or a number of days to which the watermark moves."""
    source = test_stream.TestStream().with_output_types(object)
    for event in events:
        if isinstance(event, dict):
            stamp = datetime.fromisoformat(event["published"]).timestamp()
            source.add_elements([beam.window.TimestampedValue(event, stamp)])
        else:
            source.advance_watermark_to(day(event))
    return source.advance_watermark_to_infinity()


def streaming_pipeline():
    return beam.Pipeline("BundleBasedDirectRunner", PipelineOptions([], streaming=True))


@pytest.fixture
def summarized(tmp_path):
    def run(*events, **options):
        found = {name: Collected(tmp_path / name) for name in ("summaries", "revisions", "too_late")}
        with streaming_pipeline() as pipeline:
            outputs = pipeline | stream(*events) | SummarizeNews(now=FIXED, **options).with_outputs()
            for name, collected in found.items():
                outputs[name] | collected.sink()
        return found

    return run


def panes(revisions):
    listed = (sorted(one.guid for row in revision.summaries for one in row.sources) for revision in revisions)
    return [((one.window.start - START).days, one.timing, guids) for one, guids in zip(revisions, listed, strict=True)]


def test_a_window_gives_early_on_time_and_late_panes_and_then_no_more(summarized):
    found = summarized(record("a"), 0.5, record("b", 0.3), 0.9, 1.1, record("c"), 1.5, 2.5, record("d"), 2.6)
    assert panes(found["revisions"].rows()) == [
        (0, "early", ["a"]),
        (0, "early", ["a", "b"]),
        (0, "on_time", ["a", "b"]),
        (0, "late", ["a", "b", "c"]),
    ]
    assert [one.guid for one in found["too_late"].rows()] == ["d"]
    rows = found["summaries"].rows_in_panes()
    assert {(float(window.start), float(window.end)) for _, window, _ in rows} == {(day(0), day(1))}
    assert [timing for *_, timing in rows[-2:]] == [PaneInfoTiming.ON_TIME, PaneInfoTiming.LATE]


def test_a_late_dispatch_corrects_the_later_windows(summarized):
    found = summarized(record("second", 1), 2.5, record("first", 0), 2.6, allowed_lateness="3d")
    *_, before, earlier, later = (revision.summaries[0] for revision in found["revisions"].rows())
    assert (before.is_update, later.is_update) == (False, True)
    assert (later.window_start, later.story_id) == (before.window_start, earlier.story_id)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_last_revisions_equal_a_batch(summarized, tmp_path, seed):
    rng, records = random.Random(seed), made_up_records(seed, stories=6, days=6)
    delayed = [(datetime.fromisoformat(one["published"]) - START) / timedelta(1) + rng.random() for one in records]
    arrivals = sorted(zip(delayed, range(len(records)), strict=True))
    events = [event for arrival, number in arrivals for event in (arrival, records[number], records[number])]
    found = summarized(*events, follow="1d", early="12h")
    last = {
        revision.window: revision.summaries for revision in sorted(found["revisions"].rows(), key=lambda r: r.revision)
    }
    batch = Collected(tmp_path / "batch")
    with local_pipeline() as pipeline:
        pipeline | beam.Create(records) | SummarizeNews(now=FIXED, follow="1d") | batch.sink()
    assert sorted(row for rows in last.values() for row in rows) == sorted(batch.rows())


def test_state_expires():
    settings, lateness = Settings(follow="2d"), timedelta(days=1)
    entries = entries_of(adopt([record("a")], ReadOptions(FIXED)))
    carry, _, _ = advance(StreamCarry(), "en", entries, START, settings, lateness)
    deadlines = []
    while deadline := carry.next_deadline(settings, lateness):
        deadlines.append((deadline - START).days)
        carry, firing, _ = advance(carry, "en", [], deadline, settings, lateness)
    assert deadlines == [1, 2, 5]
    assert (carry, firing.remembered) == (StreamCarry({}, [], {}, firings=4), [])


def test_one_window_for_all_time_refuses_a_stream(store):
    for transform in (SummarizeNews(window="all"), UpdateStore(store, window="all")):
        with pytest.raises(UsageError, match="unbounded"):
            streaming_pipeline() | stream() | transform


def test_a_store_takes_a_stream_and_leaves_what_is_too_late_to_a_run(newsbeam, store, tmp_path):
    events = [
        record("b", 1),
        1.5,
        record("c", 2),
        2.5,
        record("b", 1),
        record("late", 1),
        3.5,
        record("too late", 0),
        3.6,
    ]
    tallies = Collected(tmp_path / "tallies")
    with streaming_pipeline() as pipeline:
        pipeline | stream(*events, record("b", 1), 3.7) | UpdateStore(store, now=FIXED) | tallies.sink()
    assert sum(tally.counts["too_late"] for tally in tallies.rows()) == 1
    assert len(table(store, "dispatches")) == 4
    assert sorted(one["guid"] for row in table(store, "summaries") for one in row["sources"]) == ["b", "c", "late"]

    assert newsbeam("run", "--output", store, "--now", NOW).status == 0
    assert newsbeam("run", store / "dispatches", "--output", tmp_path / "batch").status == 0
    assert table(store, "summaries") == table(tmp_path / "batch", "summaries")

    before = versions(store, "summaries", "dispatches", "_windows")
    with streaming_pipeline() as pipeline:
        pipeline | stream(*events[:2]) | UpdateStore(store, now=FIXED)
    assert versions(store, "summaries", "dispatches", "_windows") == before


def test_a_stream_from_the_past_does_not_open_a_closed_window(add, store):
    add([record("a", 0), record("c", 1)])
    with streaming_pipeline() as pipeline:
        pipeline | stream(record("b", 0), 0.5) | UpdateStore(store, now=FIXED) | beam.Map(_all_closed, store)
    assert sum(len(row["sources"]) for row in table(store, "summaries")) == 3


def _all_closed(_, store):
    assert [json.loads(path.read_text())["state"] for path in store.glob("_windows/*.json")] == ["closed", "closed"]


@pytest.mark.parametrize("runner", [[], ["--runner", "DaskRunner"]])
def test_watch_refuses_to_stream_on_a_runner_that_cannot(newsbeam, store, runner):
    done = newsbeam("watch", SAMPLE, "--output", store, "--streaming", *runner)
    assert (done.status, "cannot stream" in done.err, store.exists()) == (2, True, False)


def test_run_points_a_stream_to_watch(newsbeam, store):
    done = newsbeam("run", SAMPLE, "--output", store, "--streaming")
    assert (done.status, "watch --streaming" in done.err) == (2, True)


def test_an_undated_entry_is_not_news_again_while_its_feed_lists_it():
    settings, lateness, carry, told = Settings(follow="1d"), timedelta(days=1), StreamCarry(), []
    for days in range(8):
        now = START + timedelta(days=days, hours=9)
        entries = entries_of(adopt([record("a", published=None)], ReadOptions(now)))
        carry, firing, too_late = advance(carry, "en", entries, now, settings, lateness)
        told += [pane.window.start for pane in firing.panes]
        assert not too_late
    assert set(told) == {START}


def test_firings_that_overtake_each_other_give_the_same_summaries(tmp_path):
    settings, carry, firings = Settings(), StreamCarry(), []
    for days in range(3):
        entries = entries_of(adopt([record(f"day {days}", days)], ReadOptions(FIXED)))
        carry, firing, _ = advance(carry, "en", entries, START + timedelta(days=days), settings, timedelta(0))
        firings.append(firing)

    def summaries(name, in_order):
        source = test_stream.TestStream().with_output_types(object)
        for firing in in_order:
            source.add_elements([firing])
        found = Collected(tmp_path / name)
        with streaming_pipeline() as pipeline:
            scored = pipeline | source.advance_watermark_to_infinity() | SplitSentences() | ScoreSentences()
            scored | ClusterSentences() | SelectSentences() | OrderSentences() | found.sink()
        return found.rows()

    in_order = summaries("in order", firings)
    assert {row.is_update for row in in_order} == {False, True}
    assert summaries("reversed", firings[::-1]) == in_order
