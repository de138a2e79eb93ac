"""Running a pipeline: on Beam's in-process engine unless the user names another runner."""

import re
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import apache_beam as beam
import grpc
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner

from ...core.errors import NewsbeamError, UsageError
from .beam_options import is_local, runner_name
from .flink import cancelling_on_flink
from .patches import loopback_only

_DASK_NAMES = {"dask", "daskrunner"}
_WRAPPING = re.compile(r"^Caused by: |^newsbeam\.[\w.]+Error: | \[while running .*")
_JAVA_FRAME = re.compile(r"\s+(at \S+\(|\.\.\. \d+ )")


def can_stream(beam_options: Mapping[str, Any]) -> bool:
    return not is_local(beam_options) and runner_name(beam_options) not in _DASK_NAMES


def new_pipeline(beam_options: Mapping[str, Any]) -> beam.Pipeline:
    options = dict(beam_options)
    runner: Any
    if is_local(options):
        runner = FnApiRunner()  # what `DirectRunner` falls back to, after it has tried to download another engine
    else:
        runner = load_dask_runner() if runner_name(options) in _DASK_NAMES else None
        threading.excepthook = _unless_disconnected
    try:
        return beam.Pipeline(runner, PipelineOptions([], **options))
    except ValueError as error:
        raise UsageError(str(error)) from None


def run_pipeline(build: Callable[[beam.Pipeline], object], beam_options: Mapping[str, Any]) -> None:
    with cancelling_on_flink(beam_options) as options:
        pipeline = new_pipeline(options)
        build(pipeline)
        try:
            with loopback_only():
                state = _wait_for(pipeline.run())
        except grpc.FutureTimeoutError:
            raise NewsbeamError(f"no job server answers at {options.get('job_endpoint', 'its address')}") from None
        except (Exception, KeyboardInterrupt) as error:
            raise _cause_of(error) from None
    if state != "DONE":
        raise NewsbeamError(f"the pipeline ended in the state {state}")


def load_dask_runner() -> Any:
    """Beam knows the `--dask_` options only after this."""
    try:
        from .dask_runner import DaskRunner
    except ModuleNotFoundError as error:
        raise UsageError(f"DaskRunner needs {error.name}: install newsbeam with its `dask` extra") from None
    return DaskRunner()


def _wait_for(job: Any) -> str:
    """A job on a cluster would go on writing without the command that started it."""
    try:
        return str(job.wait_until_finish())
    except KeyboardInterrupt:
        with suppress(NotImplementedError, grpc.RpcError):
            job.cancel()
        raise


def _unless_disconnected(fault: threading.ExceptHookArgs) -> None:
    """When a job server goes, even at exit, each of Beam's threads would print a traceback."""
    if not isinstance(fault.exc_value, grpc.RpcError):
        threading.__excepthook__(fault)


def _cause_of(error: BaseException) -> BaseException:
    """Beam wraps a step's error in another, or sends its traceback, which ends with the cause but for Java's frames."""
    chain = [error]
    while chain[-1].__context__:
        chain.append(chain[-1].__context__)
    for one in chain:
        if isinstance(one, KeyboardInterrupt | NewsbeamError | OSError) and "[while running" not in str(one):
            return one
    message = error.details() if isinstance(error, grpc.Call) else str(error)
    lines = [line for line in message.splitlines() if line.strip() and not _JAVA_FRAME.match(line)] or [repr(error)]
    return NewsbeamError(f"the pipeline failed: {_WRAPPING.sub('', lines[-1])}")
