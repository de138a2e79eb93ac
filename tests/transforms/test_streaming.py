"""The transforms on an unbounded PCollection."""

import json
import random
from datetime import datetime, timedelta

import apache_beam as beam
import pytest
from apache_beam.testing import test_stream
from apache_beam.utils.windowed_value import PaneInfoTiming

from newsbeam.core import Settings, UsageError, stories, way
from newsbeam.core.identity import versions_of
from newsbeam.core.intake.options import ReadOptions
from newsbeam.core.intake.records import adopt
from newsbeam.core.streaming import Firing, StreamCarry, advance
from newsbeam.transforms import (
    SummarizeNews,
    SummaryRow,
    UpdateStore,
)
from newsbeam.transforms.streaming.telling import SummarizeInStream, by_language
from tests.news import NOW, SAMPLE, START, made_up_records, record, table, versions
from tests.transforms.pipelines import Collected, day, local_pipeline, stream, streaming_pipeline

FIXED = datetime.fromisoformat(NOW)
FRENCH = {"language": "fr", "title": "Grève du ferry à Port Oster", "text": "Les marins de Port Oster sont en grève."}
GERMAN = {"language": "de", "title": "Brot wird teurer", "text": "Die Bäcker in Orvanne erhöhen ihre Preise."}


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


def test_a_job_that_starts_again_outranks_its_earlier_revisions(tmp_path):
    found = Collected(tmp_path / "revisions")
    for events in ([record("a"), 0.5, record("b"), 0.6], [record("a"), record("b"), record("c")]):
        with streaming_pipeline() as pipeline:
            (pipeline | stream(*events) | SummarizeNews(now=FIXED).with_outputs())["revisions"] | found.sink()
    assert panes([max(found.rows(), key=lambda one: one.revision)]) == [(0, "on_time", ["a", "b", "c"])]


def test_a_late_dispatch_corrects_the_later_windows(summarized):
    found = summarized(record("second", 1), 2.5, record("first", 0), 2.6, allowed_lateness="3d")
    *_, before, earlier, later = (revision.summaries[0] for revision in found["revisions"].rows())
    assert (before.is_update, later.is_update) == (False, True)
    assert (later.window_start, later.story_id) == (before.window_start, earlier.story_id)


@pytest.mark.parametrize(("seed", "is_joined"), [(0, False), (1, False), (2, True)])
@pytest.mark.slow
def test_the_last_revisions_equal_a_batch(summarized, tmp_path, request, seed, is_joined):
    if is_joined:
        request.getfixturevalue("joined_by_topic")
    rng, records = random.Random(seed), made_up_records(seed, stories=6, days=6)
    # Names and figures stay, so these may be joined to their English stories.
    records += [{**one, "id": f"fr-{one['id']}", "url": f"{one['url']}/fr", "language": "fr"} for one in records[::3]]
    delayed = [(datetime.fromisoformat(one["published"]) - START) / timedelta(1) + rng.random() for one in records]
    arrivals = sorted(zip(delayed, range(len(records)), strict=True))
    events = [event for arrival, number in arrivals for event in (arrival, records[number], records[number])]
    found = summarized(*events, follow="1d", early="12h")
    in_order = sorted(found["revisions"].rows(), key=lambda one: one.revision)
    last = {(one.window, one.language): one.summaries for one in in_order}
    batch = Collected(tmp_path / "batch")
    with local_pipeline() as pipeline:
        pipeline | beam.Create(records) | SummarizeNews(now=FIXED, follow="1d") | batch.sink()
    assert sorted(SummaryRow.of(row) for rows in last.values() for row in rows) == sorted(batch.rows())
    assert not is_joined or any(row.event_id != row.story_id for row in batch.rows())


@pytest.fixture
def joined_by_topic(monkeypatch):
    """Makes one event of the stories that share a record's topic, whatever the model thinks of made-up words."""
    link, topics = way.link, {}

    def profile(dispatches, settings):
        topics.update((one.dispatch_id, one.topic) for one in dispatches)
        return stories.profile(dispatches, settings)

    def joining(traces, windows, settings, corrections):
        for trace, placements in link(traces, windows, settings):
            events = {topics[one.dispatch_id]: one.story_id for one in sorted(placements, key=lambda one: one.story_id)}
            yield trace, [one._replace(event_id=events[topics[one.dispatch_id]]) for one in placements]

    monkeypatch.setattr(way, "profile", profile)
    monkeypatch.setattr(way, "link", joining)


def fire(carry, records, days):
    entries = versions_of(adopt(records, ReadOptions(FIXED)))
    carry, firings, _ = advance(carry, entries, START + timedelta(days=days), Settings(), timedelta(days=3))
    return carry, {firing.language: firing for firing in firings}


def test_a_dispatch_revises_just_the_languages_whose_stories_it_changes(joined_by_topic):
    english = [record("a", 0, topic="ferry"), record("b", 1, topic="ferry")]
    carry, before = fire(StreamCarry(), [*english, record("c", 0, **GERMAN, topic="bread")], 1.5)
    (event,) = {story.event_id for story in before["en"].value}
    # An event takes its greatest story id here, so one of these renames it.
    french = (fire(carry, [record(f"f{n}", 0, **FRENCH, topic="ferry")], 1.6)[1] for n in range(20))
    by_change = {after["fr"].value[0].event_id != event: after for after in french}
    assert set(by_change[False]) == {"fr"}
    after = by_change[True]
    assert set(after) == {"en", "fr"}
    assert [(pane.revision, pane.timing) for pane in after["en"].panes] == [(2, "late"), (2, "early")]
    assert after["en"].value[0].event_id == after["fr"].value[0].event_id
    assert (after["en"].number, after["fr"].number) == (1, 0)


def test_an_edit_into_another_language_empties_the_first(summarized):
    link = {"url": "https://courier.example/ferry"}
    found = summarized(record("a", **link), 0.5, record("a", **link, **FRENCH), 0.6)
    last = {one.language: len(one.summaries) for one in sorted(found["revisions"].rows(), key=lambda r: r.revision)}
    assert last == {"en": 0, "fr": 1}


def test_state_expires():
    settings, lateness = Settings(follow="2d"), timedelta(days=1)
    entries = versions_of(adopt([record("a")], ReadOptions(FIXED)))
    carry, _, _ = advance(StreamCarry(), entries, START, settings, lateness)
    deadlines = []
    while deadline := carry.next_deadline(settings, lateness):
        deadlines.append((deadline - START).days)
        carry, firings, _ = advance(carry, [], deadline, settings, lateness)
    assert deadlines == [1, 2, 5]
    assert (carry, firings[0].remembered) == (StreamCarry({}, [], {}, firings={"en": 3}), [])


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
        entries = versions_of(adopt([record("a", published=None)], ReadOptions(now)))
        carry, firings, too_late = advance(carry, entries, now, settings, lateness)
        told += [pane.window.start for firing in firings for pane in firing.panes]
        assert not too_late
    assert set(told) == {START}


def test_firings_that_overtake_each_other_give_the_same_summaries(tmp_path):
    settings, carry, firings = Settings(), StreamCarry(), []
    for days in range(3):
        entries = versions_of(adopt([record(f"day {days}", days)], ReadOptions(FIXED)))
        carry, (firing,), _ = advance(carry, entries, START + timedelta(days=days), settings, timedelta(0))
        firings.append(firing)

    def summaries(name, in_order):
        source = test_stream.TestStream().with_output_types(Firing)
        for firing in in_order:
            source.add_elements([firing])
        found = Collected(tmp_path / name)
        with streaming_pipeline() as pipeline:
            keyed = pipeline | source.advance_watermark_to_infinity() | by_language(lambda firing: firing)
            keyed | beam.ParDo(SummarizeInStream(settings)) | beam.FlatMap(lambda one: one.value) | found.sink()
        return found.rows()

    in_order = summaries("in order", firings)
    assert {row.is_update for row in in_order} == {False, True}
    assert summaries("reversed", firings[::-1]) == in_order
