import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest

from newsbeam.core.errors import NewsbeamError
from newsbeam.transforms.io import files
from newsbeam.transforms.io.store import lock
from newsbeam.transforms.io.store.lock import Lease, LeaseLostError, StoreLockedError, locked

HOLD = """
import sys
from newsbeam.transforms.io.store.lock import Lease
Lease(sys.argv[1], 3600).take()
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture
def root(tmp_path):
    return str(tmp_path)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, time=lambda: clock.now)

    def sleep(seconds):
        clock.now += seconds

    clock.sleep = sleep
    monkeypatch.setattr(lock, "time", clock)
    return clock


def elsewhere(root, **holder):
    lease = Lease(root, 60)
    return replace(lease, holder=lease.holder._replace(**(holder or {"host": "elsewhere"})))


def is_free(root):
    with suppress(StoreLockedError), locked(root):
        return True
    return False


def test_a_second_writer_is_refused_until_the_first_ends_or_fails(root):
    with pytest.raises(KeyboardInterrupt), locked(root):
        assert not is_free(root)
        raise KeyboardInterrupt
    assert is_free(root)


def test_a_killed_holder_on_this_host_blocks_nobody(root):
    with subprocess.Popen([sys.executable, "-c", HOLD, root], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(StoreLockedError, match=f"process {holder.pid} on"), locked(root):
            pass
        holder.kill()
    assert is_free(root)


@pytest.mark.parametrize(
    "holder", [{"host": "elsewhere"}, {"namespace": "another container"}, {"machine": "a namesake", "pid": 1 << 30}]
)
def test_a_holder_that_cannot_be_seen_keeps_the_store_until_its_lease_ends(root, clock, holder):
    elsewhere(root, **holder).take()
    clock.now += 59
    assert not is_free(root)
    with locked(root, wait=True):
        assert 1060 <= clock.now < 1061


def test_renewing_keeps_the_store_in_the_holders_name(root, clock):
    lease = elsewhere(root)
    lease.take()
    for _ in range(5):
        clock.now += 30
        lease.renew()
        with pytest.raises(StoreLockedError, match="on elsewhere"), locked(root):
            pass


def test_a_lease_that_ran_out_goes_on_only_if_nobody_came(root, clock):
    lease = elsewhere(root)
    lease.take()
    clock.now += 600
    lease.renew()
    clock.now += 600
    assert is_free(root)
    with pytest.raises(LeaseLostError):
        lease.renew()


def test_a_writer_overtaken_while_it_renews_gives_way(root, clock, monkeypatch):
    slow, quick, write = elsewhere(root), elsewhere(root), files.write
    slow.take()
    clock.now += 30

    def stall(path, data):
        monkeypatch.setattr(files, "write", write)
        clock.now += 60
        quick.take()
        write(path, data)

    monkeypatch.setattr(files, "write", stall)
    with pytest.raises(LeaseLostError):
        slow.renew()
    quick.renew()


def test_of_two_that_both_found_it_free_one_gets_it(root, monkeypatch):
    both_looked, write, late = threading.Barrier(2), files.write, set()

    def write_together(path, data):
        if path not in late:
            late.add(path)
            both_looked.wait()
        write(path, data)

    def claim(lease):
        with suppress(StoreLockedError):
            lease.claim()
            return True
        return False

    monkeypatch.setattr(files, "write", write_together)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(claim, [elsewhere(root), elsewhere(root)])) == [False, True]


def test_the_workers_of_a_failed_pipeline_stop_and_cannot_free_the_store(root):
    failed, next_one = Lease(root, 3600), elsewhere(root)
    failed.take()
    assert is_free(root)
    next_one.take()
    with pytest.raises(LeaseLostError):
        failed.renew()
    failed.release()
    assert not is_free(root)


def test_an_overtaken_writer_does_not_report_success(root):
    with pytest.raises(LeaseLostError), locked(root) as lease:
        lease.lapse()
        elsewhere(root).claim()


def test_a_damaged_lease_is_named(root):
    files.write(f"{root}/_leases/old.json", json.dumps([]).encode())
    with pytest.raises(NewsbeamError, match=r"old\.json is damaged"), locked(root):
        pass
