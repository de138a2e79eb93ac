"""The only changes that newsbeam makes to a library, each for want of an option. They last while a pipeline runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

import grpc
from apache_beam.runners.worker import statesampler


@contextmanager
def loopback_only() -> Iterator[None]:
    """Beam's local engine listens for its workers on every interface."""
    make_server = grpc.server

    def loopback_server(*arguments: Any, **keywords: Any) -> Any:
        server = make_server(*arguments, **keywords)
        listen = server.add_insecure_port
        server.add_insecure_port = lambda address: listen(address.replace("[::]", "localhost"))
        return server

    with patch.object(grpc, "server", loopback_server):
        yield


def prompt_stages() -> Any:
    """Each stage ends by waiting for a profiling thread to wake, which by default sleeps up to 200 ms."""
    return patch.object(statesampler, "StateSampler", partial(statesampler.StateSampler, sampling_period_ms=5))
