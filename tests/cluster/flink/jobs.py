"""Jobs on the cluster, as Flink's REST interface tells of them."""

import sys
from collections import Counter
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.request import Request, urlopen

import pyarrow.parquet as pq

from tests.cluster.flink.servers import EXPANSION, FLINK, KAFKA, ON_FLINK, flink, replace_task_manager
from tests.cluster.processes import started, wait_until

DEPLOY = Path(__file__).parents[3] / "deploy"
_ENDED = ("FINISHED", "CANCELED", "FAILED")


def last_job():
    return max(flink("jobs/overview")["jobs"], key=lambda job: job["start-time"])


def running_jobs():
    return [job for job in flink("jobs/overview")["jobs"] if job["state"] not in _ENDED]


def cancel_jobs():
    for job in running_jobs():
        urlopen(Request(f"http://{FLINK}/jobs/{job['jid']}?mode=cancel", method="PATCH"), timeout=30).close()
    wait_until(lambda: not running_jobs())


def checkpoints():
    return flink(f"jobs/{last_job()['jid']}/checkpoints")


def records_by_task_manager(step):
    """How many elements each has taken in the last job's tasks that have this in their name."""
    job, counts = last_job()["jid"], Counter()
    for vertex in flink(f"jobs/{job}")["vertices"]:
        for task in flink(f"jobs/{job}/vertices/{vertex['id']}")["subtasks"] if step in vertex["name"] else ():
            counts[task["taskmanager-id"]] += task["metrics"]["read-records"]
    return counts


def await_checkpoint(process):
    """One that began after this call."""
    begun = checkpoints()["counts"]["total"]
    wait_until(lambda: (checkpoints()["latest"]["completed"] or {"id": 0})["id"] > begun, process)


def kill_a_task_manager(process):
    """Returns once the job has gone back to a checkpoint."""
    restored = checkpoints()["counts"]["restored"]
    replace_task_manager("taskmanager1")
    wait_until(lambda: checkpoints()["counts"]["restored"] > restored, process)


@contextmanager
def example(topic, revisions, *flags, log):
    """deploy/kafka_pipeline.py, once its job is there."""
    names = ("--brokers", KAFKA, "--topic", topic.name, "--summaries", revisions.topic.name)
    command = (sys.executable, DEPLOY / "kafka_pipeline.py", *names, "--expansion_service", EXPANSION, *ON_FLINK)
    try:
        with started(*command, *flags, log=log) as process:
            wait_until(running_jobs, process)
            yield process
    finally:
        cancel_jobs()


def summarized(store):
    """How many dispatches. Each file is read in one go, as it may be replaced at any moment."""
    found = (pq.read_table(BytesIO(path.read_bytes())) for path in store.glob("summaries/*/*.parquet"))
    return sum(len(sources) for rows in found for sources in rows["sources"].to_pylist())


def is_settled(store, dispatches):
    return summarized(store) == dispatches and not list(store.glob("_stale/*.json"))
