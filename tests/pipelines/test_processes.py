"""What only real processes show: signals, a full disk, and workers' sockets."""

import inspect
import os
import resource
import subprocess
import sys
import time
from importlib.metadata import version

import psutil
import pytest
from apache_beam.runners.worker import statesampler

from benchmarks.kills import kill_and_recover
from tests.news import NOW, SAMPLE, made_up_records, tables, write_records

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


@pytest.mark.slow
def test_workers_give_the_same_rows_and_listen_only_on_loopback(add, store, tmp_path):
    add(made_up_records(3), name="news.jsonl", output=tmp_path / "alone")
    process = psutil.Popen([*RUN, tmp_path / "news.jsonl", "--output", store, "--workers", "2"])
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


def test_a_stage_does_not_wait_for_beams_sampler_to_wake(newsbeam, store, monkeypatch):
    periods, sampler = [], statesampler.StateSampler

    def noting(*arguments, **keywords):
        periods.append(inspect.signature(sampler).bind(*arguments, **keywords).arguments.get("sampling_period_ms"))
        return sampler(*arguments, **keywords)

    monkeypatch.setattr(statesampler, "StateSampler", noting)
    assert newsbeam("run", SAMPLE, "--output", store).status == 0
    assert set(periods) == {5}


def test_the_version_is_printed_and_the_shell_completes(newsbeam):
    assert newsbeam("--version").out == f"newsbeam {version('newsbeam')}\n"
    asking = {"_NEWSBEAM_COMPLETE": "bash_complete", "COMP_WORDS": "newsbeam forget --so", "COMP_CWORD": "2"}
    assert "--source" in subprocess.run(RUN[:3], env=os.environ | asking, capture_output=True, text=True).stdout
