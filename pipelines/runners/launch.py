"""Running a pipeline: on Beam's in-process engine unless the user names another runner."""

import re
import shlex
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import apache_beam as beam
import grpc
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner
from apache_beam.transforms.environments import SubprocessSDKEnvironment

from ...core.errors import NewsbeamError, UsageError
from .flink import cancelling_on_flink
from .patches import loopback_only, prompt_stages


class Workers(NamedTuple):
    """Threads start at once, and run side by side inside NumPy and Arrow. Processes take a second to start."""

    number: int = 1
    are_processes: bool = False


_LOCAL_NAMES = {"", "direct", "directrunner", "fnapirunner"}
_ONE_WORKER = Workers()
_DASK_NAMES = {"dask", "daskrunner"}
_WRAPPING = re.compile(r"^Caused by: |^newsbeam\.[\w.]+Error: | \[while running .*")
_JAVA_FRAME = re.compile(r"\s+(at \S+\(|\.\.\. \d+ )")


def is_local(beam_options: Mapping[str, Any]) -> bool:
    return _runner_name(beam_options) in _LOCAL_NAMES


def can_stream(beam_options: Mapping[str, Any]) -> bool:
    return not is_local(beam_options) and _runner_name(beam_options) not in _DASK_NAMES


def new_pipeline(beam_options: Mapping[str, Any], workers: Workers = _ONE_WORKER) -> beam.Pipeline:
    options = dict(beam_options)
    runner: Any
    if is_local(options):
        runner, options = _local_engine(workers), {"direct_num_workers": workers.number, **options}
    else:
        runner = load_dask_runner() if _runner_name(options) in _DASK_NAMES else None
        threading.excepthook = _unless_disconnected
    try:
        return beam.Pipeline(runner, PipelineOptions([], **options))
    except ValueError as error:
        raise UsageError(str(error)) from None


def run_pipeline(
    build: Callable[[beam.Pipeline], object], beam_options: Mapping[str, Any], workers: Workers = _ONE_WORKER
) -> None:
    with cancelling_on_flink(beam_options) as options:
        pipeline = new_pipeline(options, workers)
        build(pipeline)
        try:
            with loopback_only(), prompt_stages():
                state = _wait_for(pipeline.run())
        except grpc.FutureTimeoutError:
            raise NewsbeamError(f"no job server answers at {options.get('job_endpoint', 'its address')}") from None
        except (Exception, KeyboardInterrupt) as error:
            raise _cause_of(error) from None
    if state != "DONE":
        raise NewsbeamError(f"the pipeline ended in the state {state}")


def _local_engine(workers: Workers) -> FnApiRunner:
    """What `DirectRunner` falls back to, after it has tried to download another engine."""
    if workers.are_processes and workers.number > 1:
        command = shlex.join([sys.executable, "-m", f"{__package__}.process"])
        return FnApiRunner(SubprocessSDKEnvironment.from_command_string(command))
    return FnApiRunner()


def _runner_name(beam_options: Mapping[str, Any]) -> str:
    return str(beam_options.get("runner") or "").lower()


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
