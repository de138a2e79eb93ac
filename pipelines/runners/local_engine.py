"""Mending what Beam's in-process engine does that a short command can't afford."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple
from unittest.mock import patch

import grpc
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner
from apache_beam.runners.worker import statesampler
from apache_beam.transforms.environments import SubprocessSDKEnvironment


class Workers(NamedTuple):
    """Threads start at once, and run side by side inside NumPy and Arrow. Processes take a second to start."""

    number: int = 1
    are_processes: bool = False


def local_engine(workers: Workers) -> FnApiRunner:
    """What `DirectRunner` falls back to, after it has tried to download another engine."""
    if workers.are_processes and workers.number > 1:
        command = shlex.join([sys.executable, "-m", f"{__package__}.process"])
        return FnApiRunner(SubprocessSDKEnvironment.from_command_string(command))
    return FnApiRunner()


class CachedOptions(PipelineOptions):
    """Beam builds a parser for each view of the options, several times for each step. Views share their values."""

    def view_as(self, cls: Any) -> Any:
        views = self.__dict__.setdefault("_views", {})
        if cls not in views:
            views[cls] = super().view_as(cls)
        return views[cls]


@contextmanager
def loopback_only() -> Iterator[None]:
    """The engine listens for its workers on every interface, and has no option for the address."""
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
