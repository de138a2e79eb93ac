"""Streams, and a batch, on Prism, which takes its jobs through the same portable interface as Flink."""

import json
import sys
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from io import BytesIO

import apache_beam as beam
import pyarrow.parquet as pq
import pytest
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.portability.api import beam_job_api_pb2 as job_api
from apache_beam.runners.portability.job_server import ExternalJobServer

from newsbeam.transforms import ReadFromFeeds, SummarizeNews, UpdateStore
from newsbeam.transforms.io.sources.http import FetchOptions
from tests.cluster.processes import BIN, are_loopback, free_port, listeners, serving, started, wait_until
from tests.feed_server import FeedServer, item, rss
from tests.news import made_up_records, table, tables, write_records
from tests.transforms.pipelines import Collected

pytestmark = pytest.mark.cluster

MINUTE = timedelta(minutes=1)


@pytest.fixture
def prism(tmp_path):
    """Its address."""
    port = free_port()
    command = (BIN / "prism", "--job_port", port, "--serve_http=false")
    with serving(*command, port=port, log=tmp_path / "prism.log"):
        yield f"localhost:{port}"


@pytest.fixture
def on_prism(prism, tmp_path):
    """Flags for a job whose worker is a process of its own."""
    port = free_port()
    # Run as a program, this module listens on every interface.
    pool = (
        "from apache_beam.runners.worker.worker_pool_main import BeamFnExternalWorkerPoolServicer as Pool;"
        f"Pool.start(host='localhost', port={port})[1].wait_for_termination()"
    )
    with serving(sys.executable, "-c", pool, port=port, log=tmp_path / "worker.log"):
        environment = ["--environment_type", "EXTERNAL", "--environment_config", f"localhost:{port}"]
        yield ["--runner", "PortableRunner", "--job_endpoint", prism, *environment]


@pytest.fixture
def server():
    with FeedServer() as server:
        yield server


class Feed:
    """It lists only its last three entries."""

    def __init__(self, server, path):
        self._server, self._path, self._items = server, path, []
        self.url = server.serve(path, rss())

    def publish(self, record, published, **changed):
        record = record | changed
        self._items.append(
            item(record["title"], link=record["url"], text=record["text"], published=format_datetime(published))
        )
        self._server.serve(self._path, rss(*self._items[-3:]), headers={"ETag": f'"{len(self._items)}"'})


def one_story():
    return [record for record in made_up_records(3, stories=20) if record["topic"] == "story 1"]


def states(store):
    """Each window's state, by its start."""
    markers = store.glob("_windows/*.json")
    return {datetime.fromisoformat(path.name.split("-")[0]): json.loads(path.read_text())["state"] for path in markers}


def column(store, name):
    """Of the summaries. Each file is read in one go, as it may be replaced at any moment."""
    found = (pq.read_table(BytesIO(path.read_bytes())) for path in store.glob("summaries/*/*.parquet"))
    return [value for rows in found for value in rows[name].to_pylist()]


def titles(store):
    return sorted(source["title"] for sources in column(store, "sources") for source in sources)


def job_states(prism):
    return [job.state for job in ExternalJobServer(prism).start().GetJobs(job_api.GetJobsRequest()).job_info]


def test_a_batch_gives_the_rows_of_the_local_runner(on_prism, add, store, tmp_path):
    records = [*made_up_records(5, stories=20), {"id": "empty"}]
    add(records, name="news.jsonl", output=tmp_path / "local")
    add(records, *on_prism, name="news.jsonl")
    assert tables(store) == tables(tmp_path / "local")
    assert all(tables(store)[name] for name in ("summaries", "dispatches", "rejects"))


def test_watch_writes_windows_as_they_close_and_ends_with_the_rows_of_a_batch(prism, server, newsbeam, store, tmp_path):
    records, now = made_up_records(3, stories=6), datetime.now(UTC)
    feeds = [Feed(server, "/gazette.xml"), Feed(server, "/courier.xml")]
    feeds[0].publish(records[0], now - timedelta(days=3))
    feeds[0].publish(records[1], now - 3 * MINUTE)
    cut_off = server.serve("/cut.json", '{"version": "https://jsonfeed.org/version/1.1", "items": [{"id"')
    (inbox := tmp_path / "inbox").mkdir()
    inputs = [*(feed.url for feed in feeds), server.hang("/hangs.xml"), cut_off, inbox]
    flags = ["--output", store, "--window", "1m", "--follow", "10m", "--every", "1s", "--deadline", "3s"]
    runner = ["--streaming", "--runner", "PortableRunner", "--job_endpoint", prism, "--environment_type", "LOOPBACK"]
    log, config = tmp_path / "watch.log", tmp_path / "job.toml"
    config.write_text('[digest]\nsite = "site"\n')

    with started(BIN / "newsbeam", "watch", *inputs, *flags, *runner, "--config", config, log=log) as watch:

        def publish(number, published):
            feeds[number % 2].publish(records[number], published)
            wait_until(lambda: records[number]["title"] in titles(store), watch)

        wait_until(lambda: titles(store) == sorted(one["title"] for one in records[:2]), watch)
        # A run can work beside the stream.
        assert newsbeam("run", "--output", store, "--wait-for-lock").status == 0

        start = (datetime.now(UTC) + timedelta(seconds=30)).replace(second=0, microsecond=0)
        publish(2, start)
        assert states(store)[start] == "open" or datetime.now(UTC) >= start + MINUTE
        for number, minutes_late in enumerate([0, 2, 0, 5], 3):
            publish(number, start - minutes_late * MINUTE)
        wait_until(lambda: states(store)[start] == "closed", watch)
        assert datetime.now(UTC) >= start + MINUTE
        publish(7, start)
        write_records(tmp_path / "new", [records[8] | {"published": start.isoformat()}]).rename(inbox / "new.jsonl")
        wait_until(lambda: records[8]["title"] in titles(store), watch)

        wait_until((tmp_path / "site" / "index.html").exists, watch)
        assert are_loopback(listeners(watch))
        health = json.loads(newsbeam("status", store, "--json").out)
        assert {feed["feed"] for feed in health["feeds"] if feed["state"] == "failing"} == set(inputs[2:4])
        wait_until(lambda: not list(store.glob("_stale/*.json")), watch)
        watch.terminate()
        assert watch.wait() == 0

    wait_until(lambda: job_states(prism) == [job_api.JobState.CANCELLED])
    assert json.loads(newsbeam("status", store, "--json").out)["counts"]["stale_windows"] == 0
    assert "Traceback" not in log.read_text()
    assert newsbeam("run", store / "dispatches", "--output", tmp_path / "batch", *flags[2:6]).status == 0
    assert table(store, "summaries") == table(tmp_path / "batch", "summaries")
    assert len(table(store, "dispatches")) == 9


def test_watch_fails_in_one_line_when_its_runner_dies(server, store, tmp_path):
    feed, log = server.serve("/gazette.xml", rss("Dam opens")), tmp_path / "watch.log"
    runner = ["--streaming", "--runner", "PrismRunner", "--prism_location", BIN / "prism"]
    with started(BIN / "newsbeam", "watch", feed, "--output", store, *runner, log=log) as watch:
        wait_until(lambda: "1 read (1 new)" in log.read_text(), watch)
        assert are_loopback(listeners(watch))
        [prism] = watch.children()
        prism.kill()
        assert watch.wait(60) == 1
    assert log.read_text().splitlines()[-1].startswith("newsbeam: the pipeline failed")
    assert "Traceback" not in log.read_text()


def test_the_transforms_follow_a_feed(prism, server, store, tmp_path):
    first, second, third, *_ = one_story()
    feed, now = Feed(server, "/gazette.xml"), datetime.now(UTC)
    feed.publish(first, now - timedelta(hours=2))
    revisions = Collected(tmp_path / "revisions")
    options = PipelineOptions([], streaming=True, job_endpoint=prism, environment_type="LOOPBACK")
    pipeline = beam.Pipeline("PortableRunner", options)
    fetch = FetchOptions(deadline=timedelta(seconds=2))
    dispatches = pipeline | ReadFromFeeds([feed.url, server.hang("/hangs.xml")], every="1s", fetch=fetch)
    (dispatches | SummarizeNews(window="1h", early="1s").with_outputs())["revisions"] | revisions.sink()
    dispatches | UpdateStore(store, window="1h", early="1s")

    def last_revisions(dispatches):
        last = {one.window: one for one in sorted(revisions.rows(), key=lambda one: one.revision)}
        listed = sum(len(row.sources) for one in last.values() for row in one.summaries)
        return [last[window] for window in sorted(last)] if listed == dispatches else None

    result = pipeline.run()
    try:
        assert [one.timing for one in wait_until(lambda: last_revisions(1))] == ["on_time"]
        feed.publish(second, now + 10 * MINUTE)
        assert [one.timing for one in wait_until(lambda: last_revisions(2))] == ["on_time", "early"]
        feed.publish(third, now - timedelta(hours=2))
        wait_until(lambda: (last := last_revisions(3)) and last[1].revision >= last[0].revision)
        earlier, later = last_revisions(3)
        # The late dispatch changes the later window too, and the store writes one window after the other.
        wait_until(lambda: len(titles(store)) == 3 and later.summaries[0].summary in column(store, "summary"))
    finally:
        result.cancel()
    assert (earlier.timing, later.timing) == ("late", "early")
    streamed = [(row.story_id, row.is_update, row.summary) for row in (*earlier.summaries, *later.summaries)]
    stored = [(row["story_id"], row["is_update"], row["summary"]) for row in table(store, "summaries")]
    assert sorted(streamed) == sorted(stored)
    assert [is_update for _, is_update, _ in streamed] == [False, True]
