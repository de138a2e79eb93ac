"""Measure newsbeam on a cluster. Run it as `make cluster RUN='python -m benchmarks.cluster MEASURE CORPUS'`."""

import argparse
import os
import shutil
import tempfile
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

from benchmarks.corpus import load
from newsbeam.pipelines.cli import main as newsbeam
from tests.cluster.flink import jobs
from tests.cluster.flink.servers import ON_FLINK, java
from tests.cluster.flink.topics import Revisions, Topic, as_revised
from tests.cluster.processes import BIN, started, wait_until
from tests.news import table, tables, write_records

NOW = datetime.now(UTC).replace(microsecond=0).isoformat()


def run(*arguments):
    began = time.monotonic()
    assert newsbeam(["run", *map(str, arguments)]) == 0
    return time.monotonic() - began


def published(record):
    return datetime.fromisoformat(record["published"])


def compare_with_local(records, folder, flags):
    for part in range(4):
        write_records(folder / f"part{part}.jsonl", records[part::4])
    for name, own in (("local", ()), ("cluster", flags)):
        print(f"{name}: {run(folder / '*.jsonl', '--output', folder / name, '--now', NOW, *own):.0f} s")
    print("equal tables:", tables(folder / "cluster") == tables(folder / "local"))


def batch(records, folder, _):
    """The rows of Flink and of the local engine, and each TaskManager's share."""
    compare_with_local(records, folder, ON_FLINK)
    for step in ("recognise", "archive", "summarize"):
        print(f"parcels in {step}, by TaskManager:", *jobs.records_by_task_manager(step).values())


def spark(records, folder, _):
    """The same on Spark's local mode. It needs `make cluster JARS='flink kafka spark'`."""
    driver = ("-Dspark.driver.host=127.0.0.1", "org.apache.beam.runners.spark.SparkJobServerDriver")
    ports = ("--job-port", "8199", "--artifact-port", "8198", "--expansion-port", "0")
    server = java("spark", "4g", *driver, "--spark-master-url", "local[2]", *ports)
    with started("env", "SPARK_LOCAL_IP=127.0.0.1", *server, log=folder / "spark.log"):
        workers = [flag for flag in ON_FLINK if flag.startswith(("--runner", "--environment"))]
        compare_with_local(records, folder, [*workers, "--job_endpoint=localhost:8199", "--job_server_timeout=60"])


def kill(records, folder, _):
    """Streams whose TaskManager is killed halfway, against a batch."""
    third = len(records) // 3

    def feed(topic, process, count):
        topic.send(records[:third])
        wait_until(lambda: count() >= third, process)
        jobs.await_checkpoint(process)
        topic.send(records[third : 2 * third])
        wait_until(lambda: count() > third, process)
        jobs.kill_a_task_manager(process)
        topic.send(records[2 * third :])
        print("restored from checkpoint", jobs.checkpoints()["latest"]["restored"]["id"])

    def compare(store, batch):
        print(f"{len(records):,} sent:", {name: len(rows) for name, rows in tables(store).items()})
        print("equal summaries:", table(store, "summaries") == table(batch, "summaries"))

    # Stories depend on when their dispatches were seen, so the messages say so.
    records = [one | {"seen": NOW} for one in records]
    run(write_records(folder / "news.jsonl", records), "--output", folder / "batch", "--now", NOW)
    expected, topic, revisions, store = table(folder / "batch", "summaries"), Topic(), Revisions(), folder / "example"
    flags = ("--store", store, "--allowed_lateness", "10y", "--checkpointing_interval", "10000")
    with jobs.example(topic, revisions, *flags, log=folder / "example.log") as job:
        feed(topic, job, lambda: jobs.summarized(store))
        wait_until(lambda: jobs.is_settled(store, len(records)) and revisions.count() == len(records), job)
    compare(store, folder / "batch")
    print("equal revisions:", revisions.standing() == as_revised(expected))

    topic, store = Topic(), folder / "watch"
    flags = ("--output", store, "--every", "2s", "--streaming", *ON_FLINK)
    with started(BIN / "newsbeam", "watch", topic.url, *flags, log=folder / "watch.log") as watch:
        feed(topic, watch, lambda: jobs.summarized(store))
        wait_until(lambda: jobs.is_settled(store, len(records)), watch)
    run(store / "dispatches", "--output", folder / "again")
    compare(store, folder / "again")


def backlog(records, folder, _):
    """How fast `SummarizeNews` goes through a topic that holds the days, and its checkpoints' size on the way."""
    topic, revisions, sizes, first = Topic(), Revisions(), {}, published(records[0])
    for record in records:
        topic.send([record], flush=False, timestamp=int(published(record).timestamp() * 1000))
    topic.send([])
    flags = ("--early", "6h", "--checkpointing_interval", "1000")
    with jobs.example(topic, revisions, *flags, log=folder / "example.log") as job:
        wait_until(revisions.news, job)
        began, before = time.monotonic(), revisions.count()
        while (count := revisions.count()) < len(records):
            wait_until(revisions.news, job)
            if checkpoint := jobs.checkpoints()["latest"]["completed"]:
                day = (published(records[count - 1]) - first).days + 1
                sizes.setdefault(checkpoint["id"], (day, checkpoint["state_size"]))
        print(f"{(len(records) - before) / (time.monotonic() - began):,.0f} dispatches a second")
    for day, size in sizes.values():
        print(f"day {day}: {size / 1e6:.1f} MB")


def live(records, folder, given):
    """The delay from a message to the first summary that lists it, with dispatches dated as they are sent."""
    topic, revisions, sent, delays = Topic(), Revisions(), {}, {}

    def send(part):
        sent.update((one["id"], time.monotonic()) for one in part)
        topic.send(one | {"published": datetime.now(UTC).isoformat()} for one in part)

    def send_steadily(part):
        began, step = time.monotonic(), max(1, given.rate // 10)
        for start in range(0, len(part), step):
            time.sleep(max(0, began + start / given.rate - time.monotonic()))
            send(part[start : start + step])

    def have_come(count):
        for guid in (guid for _, stories in revisions.news() for story in stories for guid in story["sources"]):
            delays.setdefault(guid, time.monotonic() - sent[guid])
        return len(delays) >= count

    measured = records[10 : 10 + given.rate * given.seconds]
    flags = ["--window", given.window, "--follow", given.window, "--allowed_lateness", given.window, "--early", "2s"]
    # A stream that is behind catches up by taking more at a time, which Flink's 1,000 to a bundle would prevent.
    flags += ["--checkpointing_interval", "10000", "--max_bundle_size", "100000"]
    with jobs.example(topic, revisions, *flags, log=folder / "example.log") as job:
        send(records[:10])  # the models load
        wait_until(lambda: have_come(10), job)
        threading.Thread(target=send_steadily, args=(measured,), daemon=True).start()
        while len(delays) < 10 + len(measured):
            wait_until(lambda: have_come(len(delays) + 1), job)
    for number, part in enumerate(np.array_split([delays[one["id"]] for one in measured], 4), 1):
        print(f"quarter {number}: median {np.median(part):.1f} s, 99th percentile {np.percentile(part, 99):.1f} s")


def main():
    measures = {measure.__name__: measure for measure in (batch, spark, kill, backlog, live)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("corpus", type=Path, help="JSON Lines, with a distinct `id` on each")
    parser.add_argument("--since", default="1970-01-01", help="the first day to take")
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--rate", type=int, default=200, help="for live: messages a second")
    parser.add_argument("--seconds", type=int, default=180, help="for live")
    parser.add_argument("--window", default="1m", help="for live; also how long stories are followed and corrected")
    given = parser.parse_args()
    records = sorted((one for one in load(given.corpus, None) if one["published"] >= given.since), key=published)
    records = [one for one in records if published(one) < published(records[0]) + timedelta(given.days)]
    print(f"{len(records):,} dispatches; load average {os.getloadavg()[0]:.1f}")
    folder = Path(tempfile.mkdtemp())
    try:
        measures[given.measure](records, folder, given)
    finally:
        jobs.cancel_jobs()
        shutil.rmtree(folder)
    print(f"load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
