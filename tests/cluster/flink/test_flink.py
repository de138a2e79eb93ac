"""Batches and streams on a JobManager and two TaskManagers."""

import re
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml
from apache_beam.portability.api import beam_job_api_pb2 as job_api
from apache_beam.runners.portability.job_server import ExternalJobServer

from newsbeam.pipelines.runners.beam_options import split_beam_options
from tests.cluster.flink import jobs
from tests.cluster.flink.jobs import is_settled, summarized
from tests.cluster.flink.servers import JOB_SERVER, ON_FLINK, flink, print_logs, processes
from tests.cluster.flink.topics import Revisions, Topic, as_revised
from tests.cluster.processes import BIN, are_loopback, family, listeners, started, wait_until
from tests.feed_server import FeedServer, rss
from tests.news import NOW, SAMPLE, START, files_holding, made_up_records, table, tables, write_records

pytestmark = pytest.mark.cluster
COMPOSE = yaml.safe_load((jobs.DEPLOY / "flink.yaml").read_text())["services"]


@pytest.fixture(autouse=True)
def free_slots():
    yield
    print(flink("jobs/overview"))
    print_logs()
    jobs.cancel_jobs()


def recent_records(seed):
    """A stream keeps the real time."""
    shift = START - (datetime.now(UTC) - timedelta(days=6))
    records = sorted(made_up_records(seed, stories=12), key=lambda one: one["published"])
    return [one | {"published": (datetime.fromisoformat(one["published"]) - shift).isoformat()} for one in records]


def test_nothing_of_the_cluster_can_be_reached_but_on_loopback():
    servers = processes()
    assert len(servers) == 7
    for name, server in servers.items():
        assert listeners(server), name
        for process in family(server):
            devices = Path(f"/proc/{process.pid}/net/dev").read_text()
            assert re.findall(r"^\s*(\S+):", devices, re.MULTILINE) == ["lo"], name
    assert all(are_loopback(listeners(servers[name])) for name in ("jobmanager", "kafka", "workers"))


def test_the_command_takes_every_option_of_the_runner():
    described = ExternalJobServer(JOB_SERVER).start().DescribePipelineOptions(job_api.DescribePipelineOptionsRequest())
    own = [option for option in described.options if option.group.endswith("FlinkPipelineOptions")]
    values = {"false": "", "true": "=false"}
    flags = [f"--{option.name}{values.get(option.default_value, '=7')}" for option in own]
    assert split_beam_options(flags)[0].keys() == {option.name for option in own} != set()


def test_the_deployments_batch_gives_the_local_rows_and_both_task_managers_work(newsbeam, store, tmp_path):
    pom = Path(__file__).with_name("pom.xml").read_text()
    flink_line, beam = re.search(r"runners-flink-([\d.]+)", pom)[1], re.search("<beam.version>(.*)<", pom)[1]
    assert beam == version("apache-beam")
    assert COMPOSE["jobmanager"]["image"].startswith(f"flink:{flink('overview')['flink-version']}-")
    assert COMPOSE["jobserver"]["image"].endswith(f"flink{flink_line}_job_server:{beam}")
    assert {COMPOSE[name]["build"]["args"]["BEAM_VERSION"] for name in ("run", "workers")} == {beam}

    corpus = write_records(tmp_path / "news.jsonl", [*made_up_records(8, stories=60, days=12), {"id": "empty"}])
    places = {"/feeds/feeds.opml": str(corpus), "/data/store": str(store)}
    places |= dict.fromkeys(("jobserver:", "jobmanager:"), "localhost:")
    command = [re.sub("|".join(places), lambda old: places[old[0]], word) for word in COMPOSE["run"]["command"]]
    done = newsbeam(*command, "--now", NOW, "--environment_cache_millis=10000")
    assert done.status == 0, done.err
    assert newsbeam("run", corpus, "--output", tmp_path / "local", "--now", NOW).status == 0
    assert tables(store) == tables(tmp_path / "local")
    assert all(tables(store)[name] for name in ("summaries", "dispatches", "rejects"))
    for step in ("recognise", "summarize"):
        assert [count > 0 for count in jobs.records_by_task_manager(step).values()] == [True, True]


def test_a_stream_ends_without_its_file_and_a_failed_job_tells_its_cause(store, tmp_path):
    flags = ["--output", store, "--streaming", "--number_of_execution_retries=0", *ON_FLINK]
    flags.append("--checkpointing_interval=100")  # one falls on the first tick, which must still get through
    with started(BIN / "newsbeam", "watch", SAMPLE, *flags, log=tmp_path / "watch.log") as watch:
        (permit,) = wait_until(lambda: list(store.glob("_stream-*.json")), watch)
        permit.unlink()
        assert watch.wait(180) == 1
    assert (jobs.last_job()["state"], table(store, "dispatches")) == ("FAILED", [])
    last_line = (tmp_path / "watch.log").read_text().splitlines()[-1]
    assert last_line.startswith(f"newsbeam: the pipeline failed: {permit} is not there")


def test_watch_outlives_a_task_manager_and_keeps_its_site(newsbeam, store, tmp_path):
    records, topic, log = recent_records(5), Topic(), tmp_path / "watch.log"
    topic.send(records[:15])
    flags = ["--output", store, "--site", "site", "--every", "1s", "--streaming", *ON_FLINK]
    with FeedServer() as server:
        feed = server.serve("/gazette.xml", rss("Dam opens"))
        with started(BIN / "newsbeam", "watch", topic.url, feed, *flags, log=log) as watch:
            wait_until(lambda: is_settled(store, 16), watch)
            jobs.await_checkpoint(watch)
            # This entry comes and goes after the checkpoint.
            server.serve("/gazette.xml", rss("Bakers raise prices"))
            wait_until(lambda: summarized(store) == 17, watch)
            server.serve("/gazette.xml", rss("Dam opens"))
            topic.send([*records[15:30], b"{"])
            jobs.kill_a_task_manager(watch)
            topic.send(records[30:])
            wait_until(lambda: is_settled(store, len(records) + 2), watch)
            wait_until(lambda: files_holding(tmp_path / "site", records[-1]["url"]), watch)
            assert newsbeam("status", store).status == 0
            watch.terminate()
            assert watch.wait() == 0
    wait_until(lambda: jobs.last_job()["state"] == "CANCELED")
    assert newsbeam("run", store / "dispatches", "--output", tmp_path / "batch").status == 0
    assert table(store, "summaries") == table(tmp_path / "batch", "summaries")
    guids = [row["guid"] for row in table(store, "dispatches") if row["feed"] == topic.url]
    assert sorted(guids) == sorted(one["id"] for one in records)
    assert (len(table(store, "rejects")), table(store, "versions")) == (1, [])


def test_the_example_with_beams_kafka_source_ends_with_the_rows_of_a_batch(add, store, tmp_path):
    now = datetime.now(UTC).isoformat()
    records, topic, revisions = [one | {"seen": now} for one in recent_records(6)], Topic(), Revisions()
    add(records, output=tmp_path / "batch", now=now)
    expected = table(tmp_path / "batch", "summaries")
    topic.send([*records[:15], b"{"])
    flags = ("--store", store, "--early", "1s", "--allowed_lateness", "30d", "--checkpointing_interval", "2000")
    with jobs.example(topic, revisions, *flags, log=tmp_path / "example.log") as job:
        wait_until(lambda: is_settled(store, 15) and revisions.count() == 15, job)
        jobs.await_checkpoint(job)
        topic.send(records[15:30])
        jobs.kill_a_task_manager(job)
        topic.send(records[30:])
        wait_until(lambda: revisions.standing() == as_revised(expected) and is_settled(store, len(records)), job)
    assert table(store, "summaries") == expected
    assert [len(table(store, name)) for name in ("dispatches", "versions", "rejects")] == [len(records), 0, 1]
