"""What only real processes show: signals, a full disk, and workers' sockets."""

import os
import resource
import signal
import subprocess
import sys
import time
from importlib.metadata import version

import psutil
import pytest

from benchmarks.kills import kill_and_recover
from tests.news import NOW, made_up_records, tables, write_records

RUN = [sys.executable, "-m", "newsbeam.pipelines", "run", "--now", NOW]


@pytest.mark.slow
def test_a_killed_process_is_made_good_by_the_next_run(tmp_path):
    assert kill_and_recover(tmp_path, "run", kills=3, seed=1)["recovered"] == 3


def test_a_write_that_the_disk_refuses_is_named_and_made_good_by_the_next_run(add, store, tmp_path):
    records = made_up_records(2)
    path = write_records(tmp_path / "news.jsonl", records)

    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    done = subprocess.run([*RUN, path, "-o", store], capture_output=True, text=True, preexec_fn=small_files_only)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert str(store) in done.stderr
    half_done = tables(store)
    for output in (store, tmp_path / "calm"):
        add(records, name="news.jsonl", output=output)
    assert half_done != tables(store) == tables(tmp_path / "calm")


def test_a_crew_gives_the_rows_of_one_process_also_when_it_goes_on_from_saved_carries(add, store, tmp_path):
    records = sorted(made_up_records(3, stories=12, days=9), key=lambda one: one["published"])
    for number, part in enumerate([records[::2], records[len(records) // 3 :]]):
        add(part, name=f"{number}.jsonl", output=tmp_path / "alone")
        subprocess.run([*RUN, tmp_path / f"{number}.jsonl", "--output", store, "--workers", "2"], check=True)
        assert tables(store) == tables(tmp_path / "alone")
    assert not list(store.glob(".scratch-*"))


@pytest.fixture
def crew_at_work(store, tmp_path):
    """The command, and its workers once they have written something."""
    path = write_records(tmp_path / "news.jsonl", made_up_records(3, stories=300, days=20))
    line = [*RUN, path, "--output", store, "--workers", "2"]
    with psutil.Popen(line, stderr=subprocess.PIPE, text=True, start_new_session=True) as command:
        while command.poll() is None and not any(store.glob("_register/[0-9]*")):
            time.sleep(0.01)
        workers = [one for one in command.children() if "--multiprocessing-fork" in one.cmdline()]
        assert len(workers) == 2
        yield command, workers


def have_ended(processes):
    _, left = psutil.wait_procs(processes, timeout=3)
    return all(one.status() == psutil.STATUS_ZOMBIE for one in left)


@pytest.mark.slow
def test_workers_end_with_a_killed_command(crew_at_work):
    command, workers = crew_at_work
    command.kill()
    assert have_ended(workers)


@pytest.mark.slow
def test_ctrl_c_stops_the_crew_without_a_traceback(crew_at_work):
    command, workers = crew_at_work
    os.killpg(command.pid, signal.SIGINT)
    assert (command.communicate()[1].strip(), command.returncode, have_ended(workers)) == ("", 130, True)


@pytest.mark.slow
def test_a_killed_worker_is_named_and_the_next_run_finishes(crew_at_work, newsbeam, store, tmp_path):
    command, workers = crew_at_work
    workers[0].kill()
    assert command.communicate()[1].startswith("newsbeam: a worker was stopped")
    assert (command.returncode, have_ended(workers)) == (1, True)
    for output in (store, tmp_path / "calm"):
        assert newsbeam("run", tmp_path / "news.jsonl", "--output", output, "--now", NOW).status == 0
    assert tables(store) == tables(tmp_path / "calm")


@pytest.mark.slow
def test_beams_own_workers_give_the_same_rows_and_listen_only_on_loopback(add, store, tmp_path):
    add(made_up_records(3), name="news.jsonl", output=tmp_path / "alone")
    beams = ["--direct_running_mode", "multi_processing", "--direct_num_workers", "2"]
    process = psutil.Popen([*RUN, tmp_path / "news.jsonl", "--output", store, *beams])
    addresses = set()
    while process.poll() is None:
        try:
            sockets = [one for member in (process, *process.children(True)) for one in member.net_connections()]
        except psutil.Error:  # a worker has just ended
            continue
        addresses.update(one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN)
        time.sleep(0.05)
    assert addresses
    assert addresses <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
    assert tables(store) == tables(tmp_path / "alone")


def test_the_version_is_printed_and_the_shell_completes(newsbeam):
    assert newsbeam("--version").out == f"newsbeam {version('newsbeam')}\n"
    asking = {"_NEWSBEAM_COMPLETE": "bash_complete", "COMP_WORDS": "newsbeam forget --so", "COMP_CWORD": "2"}
    assert "--source" in subprocess.run(RUN[:3], env=os.environ | asking, capture_output=True, text=True).stdout
