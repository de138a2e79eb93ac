"""The batch job on Dask's distributed scheduler, with two worker processes."""

import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import cloudpickle
import pytest
from distributed import Client
from filelock import FileLock

from tests.cluster.processes import BIN, are_loopback, free_port, listeners, serving, started
from tests.news import NOW, SAMPLE, made_up_records, record, tables, write_records

pytestmark = pytest.mark.cluster
# The workers can't import the tests.
cloudpickle.register_pickle_by_value(sys.modules[__name__])

RECORDS = made_up_records(8, stories=120, days=16)
SAGA = [record(f"day {day}", day) for day in range(8)]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    logs, port = tmp_path_factory.mktemp("dask"), free_port()
    address = f"tcp://127.0.0.1:{port}"
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with ExitStack() as stack:
        stack.enter_context(
            serving(BIN / "dask", "scheduler", "--port", port, *loopback, port=port, log=logs / "scheduler.log")
        )
        command = (BIN / "dask", "worker", address, "--nworkers", 2, "--nthreads", 1, *loopback)
        workers = stack.enter_context(started(*command, log=logs / "workers.log"))
        yield stack.enter_context(Client(address, set_as_default=False))
        assert are_loopback(listeners(workers))


@pytest.fixture
def on_dask(cluster):
    cluster.wait_for_workers(2, timeout=120)
    return "--runner", "DaskRunner", "--dask_client_address", cluster.scheduler.address


def log_writes(store, log, dies_at=None):
    """In a worker: notes who writes which file. The one that comes to the nth write in a place is killed."""

    def hook(event, arguments):
        if event == "os.rename" and str(arguments[1]).startswith(f"{store}/"):
            place = Path(arguments[1]).relative_to(store).parts[0]
            with FileLock(f"{log}.lock"):
                with log.open("a") as file:
                    print(os.getpid(), place, file=file)
                if (place, len(writers(log, place))) == dies_at:
                    os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


def writers(log, *places):
    return [pid for pid, written in map(str.split, log.read_text().splitlines()) if written in places]


def test_both_workers_share_the_work_and_give_the_rows_of_the_local_runner(cluster, on_dask, add, store, tmp_path):
    records, log = [*RECORDS, {"id": "empty"}], tmp_path / "writes"
    cluster.run(log_writes, store, log)
    local = add(records, name="news.jsonl", output=tmp_path / "local")
    done = add(records, *on_dask, name="news.jsonl")
    assert tables(store) == tables(tmp_path / "local")
    assert all(tables(store)[name] for name in ("summaries", "dispatches", "rejects"))
    assert done.out == local.out.replace(str(tmp_path / "local"), str(store))
    assert set(writers(log, "_register", "dispatches", "summaries")) == set(map(str, cluster.run(os.getpid).values()))


@pytest.mark.parametrize("dies_at", [("dispatches", 2), ("_windows", 2), ("_tally.json", 1)], ids=lambda at: at[0])
def test_a_killed_worker_loses_and_doubles_nothing(cluster, on_dask, add, store, tmp_path, dies_at):
    """Among the new dispatches is the first of a long story, which renames it in every later window."""
    later, earlier = SAGA[1:], [SAGA[0], *made_up_records(9, days=1)]
    for output in (store, tmp_path / "local"):
        add(later, "--follow", "1d", name="later.jsonl", output=output)
    add(earlier, name="earlier.jsonl", output=tmp_path / "local")
    before = set(cluster.run(os.getpid).values())
    cluster.run(log_writes, store, tmp_path / "writes", dies_at)
    add(earlier, *on_dask, name="earlier.jsonl")
    assert before - set(cluster.run(os.getpid).values())
    assert tables(store) == tables(tmp_path / "local")
    assert not list(store.glob("_stale/*.json"))


def test_the_launcher_opens_neither_the_input_nor_a_table_until_the_job_has_ended(on_dask, store, tmp_path):
    corpus = write_records(tmp_path / "news.jsonl", RECORDS)
    launcher = (
        "import sys; from newsbeam.pipelines.cli import main;"
        "sys.addaudithook(lambda event, arguments: event == 'open' and print('opened', arguments[0]));"
        "sys.exit(main())"
    )
    flags = ("run", corpus, "--output", store, "--now", NOW, *on_dask)
    with started(sys.executable, "-c", launcher, *flags, log=tmp_path / "launcher.log") as process:
        assert process.wait() == 0
    opened = [line for line in (tmp_path / "launcher.log").read_text().splitlines() if str(tmp_path) in line]
    assert f"opened {store}/_store.json" in opened
    # Afterwards it brings the search index up to date.
    during = opened[: opened.index(f"opened {store}/_tally.json")]
    assert [line for line in during if line.endswith((".parquet", ".jsonl", ".arrow"))] == []
    assert len(tables(store)["dispatches"]) == len(RECORDS)


def test_it_starts_no_cluster_of_its_own(newsbeam, store):
    done = newsbeam("run", SAMPLE, "--output", store, "--runner", "DaskRunner")
    assert (done.status, "--dask_client_address" in done.err) == (2, True)
