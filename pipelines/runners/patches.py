"""The only change that newsbeam makes to a library, for want of an option. It lasts while a pipeline runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import grpc


@contextmanager
def loopback_only() -> Iterator[None]:
    """Beam listens for its workers on every interface."""
    make_server = grpc.server

    def loopback_server(*arguments: Any, **keywords: Any) -> Any:
        server = make_server(*arguments, **keywords)
        listen = server.add_insecure_port
        server.add_insecure_port = lambda address: listen(address.replace("[::]", "localhost"))
        return server

    with patch.object(grpc, "server", loopback_server):
        yield
