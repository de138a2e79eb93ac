"""Starting real processes, watching them, and ending them."""

import ipaddress
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
_PATIENCE_SECONDS = 180


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def started(*command, log):
    """Runs in the log's folder, so that the code can only come from the installed package."""
    with log.open("w") as file:
        process = psutil.Popen(list(map(str, command)), cwd=log.parent, stdout=file, stderr=subprocess.STDOUT)
    try:
        yield process
    finally:
        kill_family(process)
        process.wait()
        print(f"--- {log.name}\n{log.read_text()[-4000:]}")


def family(process):
    try:
        return [process, *process.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def kill_family(process):
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            member.kill()


def listeners(process):
    """The addresses on which the process or its descendants listen."""
    found = set()
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            found |= {one.laddr for one in member.net_connections() if one.status == psutil.CONN_LISTEN}
    return found


def are_loopback(addresses):
    hosts = {address.ip.removeprefix("::ffff:") for address in addresses}
    return bool(hosts) and all(ipaddress.ip_address(host).is_loopback for host in hosts)


def wait_until(condition, process=None):
    """A real runner keeps the real time, so these tests have to wait for it."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        assert process is None or process.poll() is None, "the process has ended"
        time.sleep(0.1)
    return value


@contextmanager
def serving(*command, port, log):
    with started(*command, log=log) as process:
        wait_until(lambda: port in {address.port for address in listeners(process)}, process)
        assert are_loopback(listeners(process))
        yield process
