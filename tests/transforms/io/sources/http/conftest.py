import os
import socket

import pytest

from newsbeam.core import Settings
from newsbeam.transforms.io.store import Store
from tests.feed_server import FeedServer
from tests.transforms.io.sources.http.helpers import Poller


@pytest.fixture(autouse=True)
def resolver(monkeypatch):
    """Host name -> the addresses of one lookup after another. Even with a broken guard, nothing leaves loopback."""
    names = {}

    def getaddrinfo(host, port, *_, **__):
        answers = names.get(host) or ([[host]] if host.startswith("127.0.0.") else None)
        if not answers:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        addresses = answers.pop(0) if len(answers) > 1 else answers[0]
        assert all(address.startswith("127.0.0.") for address in addresses)
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port)) for address in addresses]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return names


@pytest.fixture
def server():
    with FeedServer() as server:
        yield server


@pytest.fixture
def stranger():
    """A server at a private address that the user has not named."""
    with FeedServer("127.0.0.2") as server:
        yield server


@pytest.fixture
def poller(tmp_path):
    return Poller(Store(str(tmp_path), Settings()))
