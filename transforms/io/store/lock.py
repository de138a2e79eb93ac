"""One writer at a time.

A process on the store's own disk holds the system's file lock, which ends with it. A writer that can't, because the
store is remote or the work moves between a pipeline's workers, relies on a lease: a file that it must keep renewing.
Workers look at the lease before they write, so those of a killed run stop when the next run begins.

Each writer puts down a file of its own, then looks for others. Of two that come at once, at least one sees the other,
so the store needs neither an atomic rename nor a conditional write.
"""

import json
import os
import random
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import filelock

from ....core.errors import NewsbeamError
from .. import files

_HEARTBEAT_LEASE_SECONDS = 60
_RETRY_SECONDS = 0.2
_REMOTE_RETRY_SECONDS = 2.0

_tokens_in_use: set[str] = set()  # the tokens that this process's threads are writing under


class StoreLockedError(NewsbeamError):
    def __init__(self, root: str, holder: str = "another process") -> None:
        super().__init__(f"{root} is being written by {holder}: try again later, or use --wait-for-lock")


class LeaseLostError(NewsbeamError):
    """Another writer has taken the store over."""


class _Process(NamedTuple):
    host: str
    machine: str  # two can share a host's name
    namespace: str  # containers can share a machine, but not see each other's processes
    pid: int


def _this_process() -> _Process:
    boot = files.read("/proc/sys/kernel/random/boot_id") or str(uuid.getnode()).encode()
    namespace = Path(os.path.realpath("/proc/self/ns/pid")).name
    return _Process(socket.gethostname(), boot.decode().strip(), namespace, os.getpid())


class _Claim(NamedTuple):
    token: str
    holder: _Process
    until: float
    has_file_lock: bool

    def is_live(self, has_file_lock: bool = False) -> bool:
        """As seen by a process that has the file lock, or has not."""
        here = _this_process()
        if self.until <= time.time() or (has_file_lock and self.has_file_lock and self.holder.machine == here.machine):
            return False
        if self.holder == here:
            return self.token in _tokens_in_use  # else it is left from a pipeline that failed
        is_visible = os.name == "posix" and self.holder._replace(pid=here.pid) == here
        return not is_visible or _is_running(self.holder.pid)


def is_being_written(root: str) -> bool:
    return any(claim.is_live() for _, claim in _claims(root))


@dataclass(frozen=True)
class Lease:
    root: str
    seconds: float
    has_file_lock: bool = False  # for as long as it lasts
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    holder: _Process = field(default_factory=_this_process)  # stays the same when a worker renews

    def take(self, wait: bool = False) -> None:
        """For a writer that can't go on holding the file lock. Any number of its workers may call it."""
        while not files.exists(self._path):
            try:
                with _file_lock(self.root):
                    self.claim()
            except StoreLockedError:
                if not wait:
                    raise
                time.sleep(_retry_seconds(self.root))

    def claim(self) -> None:
        while not (rival := self._rival()):
            self._write()
            if not self._rival():
                return
            self.release()
            time.sleep(random.uniform(0, _retry_seconds(self.root)))
        raise StoreLockedError(self.root, f"process {rival.pid} on {rival.host}")

    def renew(self) -> None:
        """Fails if another writer has taken over, as it may after the lease ran out."""
        claim = _read(self._path)
        if claim is None:
            raise LeaseLostError(f"another writer took over {self.root}, so this one stopped: run it again")
        if claim.until - time.time() < self.seconds * 2 / 3:
            self._write()
            if claim.until <= time.time() and self._rival():
                self.release()
                raise LeaseLostError(f"another writer took over {self.root}, so this one stopped: run it again")

    def release(self) -> None:
        files.delete(self._path)

    def lapse(self) -> None:
        """Lets the next writer in at once. If none comes, it can still be renewed."""
        if files.exists(self._path):
            self._write(seconds=0)

    def _rival(self) -> _Process | None:
        """Deletes the leases that have ended, which is what stops their writers."""
        for path, claim in _claims(self.root):
            if path != self._path:
                if claim.is_live(has_file_lock=not files.is_remote(self.root)):
                    return claim.holder
                files.delete(path)
        return None

    def _write(self, seconds: float | None = None) -> None:
        until = time.time() + (self.seconds if seconds is None else seconds)
        saved = {**self.holder._asdict(), "until": until, "has_file_lock": self.has_file_lock}
        files.write(self._path, json.dumps(saved).encode())

    @property
    def _path(self) -> str:
        return f"{self.root}/_leases/{self.token}.json"


@contextmanager
def locked(root: str, wait: bool = False) -> Iterator[Lease]:
    while True:
        lease = Lease(root, _HEARTBEAT_LEASE_SECONDS, has_file_lock=not files.is_remote(root))
        with ExitStack() as stack:
            _tokens_in_use.add(lease.token)
            stack.callback(_tokens_in_use.discard, lease.token)
            try:
                stack.enter_context(_file_lock(root))
                lease.claim()
            except StoreLockedError:
                if not wait:
                    raise
            else:
                with _kept(lease):
                    yield lease
                return
        time.sleep(_retry_seconds(root))


@contextmanager
def _kept(lease: Lease) -> Iterator[None]:
    done = threading.Event()

    def keep_renewing() -> None:
        while not done.wait(lease.seconds / 6):
            with suppress(OSError, NewsbeamError):  # the next beat may get through, or the workers will stop
                lease.renew()

    thread = threading.Thread(target=keep_renewing, daemon=True)
    thread.start()
    try:
        yield
        lease.renew()  # a writer that was overtaken must not report success
    finally:
        done.set()
        thread.join()
        with suppress(OSError):  # it runs out by itself
            lease.release()


@contextmanager
def _file_lock(root: str) -> Iterator[None]:
    if files.is_remote(root):
        yield
        return
    Path(root).mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(f"{root}/_lock").acquire(blocking=False)
    except filelock.Timeout:
        raise StoreLockedError(root) from None
    with lock:
        yield


def _retry_seconds(root: str) -> float:
    return _REMOTE_RETRY_SECONDS if files.is_remote(root) else _RETRY_SECONDS


def _claims(root: str) -> list[tuple[str, _Claim]]:
    paths = (path for path in files.sizes_under(f"{root}/_leases") if path.endswith(".json"))
    return [(path, claim) for path in paths if (claim := _read(path))]


def _read(path: str) -> _Claim | None:
    if (data := files.read(path)) is None:
        return None
    try:
        saved = json.loads(data)
        holder = _Process(saved["host"], saved.get("machine", ""), saved["namespace"], saved["pid"])
        return _Claim(Path(path).stem, holder, float(saved["until"]), saved.get("has_file_lock", False))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise NewsbeamError(f"{path} is damaged: delete it when no writer is running") from None


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass  # another user's
    return True
