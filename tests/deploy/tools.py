"""The outside programs that `make test-storage` and `make test-deploy` install."""

import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

TOOLS = Path(os.environ.get("NEWSBEAM_TOOLS") or Path.home() / ".cache" / "newsbeam")
NEWSBEAM = Path(sys.executable).with_name("newsbeam")


def tool(name):
    return next(TOOLS.glob(f"*/bin/{name}"), None) or pytest.fail(
        f"no {name} in {TOOLS}: run make test-storage test-deploy"
    )


def succeed(*command, **keywords):
    """Returns all that it printed."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300, **keywords)
    assert done.returncode == 0, done.stdout
    return done.stdout


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def running(*command, **keywords):
    with subprocess.Popen(command, **keywords) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, process):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None, "the process ended too soon"
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
