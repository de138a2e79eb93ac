"""One writer at a time.

A process on the store's own disk holds the system's file lock, which ends with it. A writer that can't, because the
store is remote or the work moves between a pipeline's workers, relies on a lease: a file that it must keep renewing.
Workers look at the lease before they write, so those of a killed run stop when the next run begins.
"""

import json
import os
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import filelock

from ...core.errors import NewsbeamError
from .. import files

_HEARTBEAT_LEASE_SECONDS = 60
_RETRY_SECONDS = 0.2


class StoreLockedError(NewsbeamError):
    def __init__(self, root: str, holder: str = "another process") -> None:
        super().__init__(f"{root} is being written by {holder}: try again later, or use --wait-for-lock")


@dataclass(frozen=True)
class Lease:
    root: str
    seconds: float
    token: str = field(default_factory=lambda: uuid.uuid4().hex)

    def take(self) -> None:
        """For a writer that can't go on holding the file lock."""
        with _file_lock(self.root):
            self.claim()

    def claim(self) -> None:
        _refuse_if_leased(self.root, self.token)
        self._write()
        self.renew()  # of two writers that came at once, only the later finds its own token

    def renew(self) -> None:
        """Fails if another writer has taken over, as it may after the lease ran out."""
        holder = _holder(self.root)
        if holder.get("token") != self.token:
            raise StoreLockedError(self.root)
        if self.seconds and holder["until"] - time.time() < self.seconds * 2 / 3:
            self._write()

    def release(self) -> None:
        if _holder(self.root).get("token") == self.token:
            files.delete(_lease_path(self.root))

    def _write(self) -> None:
        holder = {"token": self.token, "host": socket.gethostname(), "pid": os.getpid()}
        files.write(_lease_path(self.root), json.dumps({**holder, "until": time.time() + self.seconds}).encode())


@contextmanager
def locked(root: str, wait: bool = False) -> Iterator[Lease]:
    lease = Lease(root, _HEARTBEAT_LEASE_SECONDS if files.is_remote(root) else 0)
    while True:
        with ExitStack() as stack:
            try:
                stack.enter_context(_file_lock(root))
                lease.claim()
            except StoreLockedError:
                if not wait:
                    raise
            else:
                stack.callback(lease.release)
                if lease.seconds:
                    stack.enter_context(_heartbeat(lease))
                yield lease
                return
        time.sleep(_RETRY_SECONDS)


@contextmanager
def _heartbeat(lease: Lease) -> Iterator[None]:
    done = threading.Event()

    def keep_renewing() -> None:
        while not done.wait(lease.seconds / 6):
            with suppress(OSError, StoreLockedError):  # the next beat may get through, or the workers will stop
                lease.renew()

    thread = threading.Thread(target=keep_renewing, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def _file_lock(root: str) -> Iterator[None]:
    if files.is_remote(root):
        yield
        return
    Path(root).mkdir(parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(f"{root}/_lock").acquire(blocking=False)
    except filelock.Timeout:
        raise StoreLockedError(root) from None
    with held:
        yield


def _refuse_if_leased(root: str, token: str) -> None:
    holder = _holder(root)
    if holder and holder["token"] != token and holder["until"] > time.time() and not _has_ended(holder):
        raise StoreLockedError(root, f"process {holder['pid']} on {holder['host']}")


def _has_ended(holder: dict[str, Any]) -> bool:
    if holder["host"] != socket.gethostname() or os.name != "posix":
        return False
    try:
        os.kill(holder["pid"], 0)
    except ProcessLookupError:
        return True
    except PermissionError:
        return False
    # This process's own lease is left from a pipeline that failed, or from before a container restarted.
    return bool(holder["pid"] == os.getpid())


def _holder(root: str) -> dict[str, Any]:
    return dict(json.loads(files.read(_lease_path(root)) or "{}"))


def _lease_path(root: str) -> str:
    return f"{root}/_lease.json"
