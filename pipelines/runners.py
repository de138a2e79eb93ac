"""Running a pipeline: on Beam's in-process engine unless the user names another runner."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import apache_beam as beam
import grpc
from apache_beam.options.pipeline_options import PipelineOptions

from ..core.errors import NewsbeamError, UsageError

# `DirectRunner` first tries to download another engine, then falls back to this one.
_LOCAL_ENGINE = "apache_beam.runners.portability.fn_api_runner.FnApiRunner"
_LOCAL_NAMES = {"", "direct", "directrunner", "fnapirunner"}


def is_local(beam_options: Mapping[str, Any]) -> bool:
    return str(beam_options.get("runner") or "").lower() in _LOCAL_NAMES


def run_pipeline(build: Callable[[beam.Pipeline], object], beam_options: Mapping[str, Any], workers: int) -> None:
    options = dict(beam_options)
    if is_local(options):
        options["runner"] = _LOCAL_ENGINE
        if workers > 1:
            options = {"direct_num_workers": workers, "direct_running_mode": "multi_processing", **options}
    try:
        pipeline = beam.Pipeline(options=PipelineOptions([], **options))
    except ValueError as error:
        raise UsageError(str(error)) from None
    build(pipeline)
    try:
        with _loopback_only(), _without_cycle_collection():
            state = pipeline.run().wait_until_finish()
    except (Exception, KeyboardInterrupt) as error:
        raise _cause_of(error) from None
    if state != "DONE":
        raise NewsbeamError(f"the pipeline ended in the state {state}")


def _cause_of(error: BaseException) -> BaseException:
    """Beam wraps a step's error in another, or sends the text of its traceback, which ends with the cause."""
    chain = [error]
    while chain[-1].__context__:
        chain.append(chain[-1].__context__)
    for one in chain:
        if isinstance(one, KeyboardInterrupt | NewsbeamError | OSError) and "[while running" not in str(one):
            return one
    return NewsbeamError("the pipeline failed: " + (str(error).strip() or repr(error)).splitlines()[-1])


@contextmanager
def _loopback_only() -> Iterator[None]:
    """Beam's engine listens for its workers on every interface, and has no option for the address."""
    make_server = grpc.server

    def loopback_server(*arguments: Any, **keywords: Any) -> Any:
        server = make_server(*arguments, **keywords)
        listen = server.add_insecure_port
        server.add_insecure_port = lambda address: listen(address.replace("[::]", "localhost"))
        return server

    with patch.object(grpc, "server", loopback_server):
        yield


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Rows hold no cycles, and the collector would walk all of them again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
