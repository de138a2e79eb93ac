"""Beam's runner for Dask, with safe defaults."""

from typing import Any

import dask.config
from apache_beam.runners.dask import dask_runner

from ...core.errors import NewsbeamError, UsageError

_PARTITIONS = 8


class DaskRunner(dask_runner.DaskRunner):
    def run_pipeline(self, pipeline: Any, options: Any) -> Any:
        given = options.view_as(dask_runner.DaskOptions)
        if not (given.address or given.scheduler_file or dask.config.get("scheduler-address", None)):
            # Dask would start a cluster of its own, with a web server on every interface.
            raise UsageError("DaskRunner needs --dask_client_address or --dask_scheduler_file")
        if not given.partition_size:
            # By default Beam puts 128 elements in a partition, but ours are whole files and shards.
            given.npartitions = given.npartitions or _PARTITIONS
        result = super().run_pipeline(pipeline, options)  # type: ignore[no-untyped-call]
        return _Result(result.client, result.futures)


class _Result(dask_runner.DaskRunnerResult):
    """Beam leaves its client open, and `watch` would add two at each round."""

    def wait_until_finish(self, duration: Any = None) -> str:
        try:
            with self.client:
                return super().wait_until_finish(duration)
        except RuntimeError as error:
            if "deserialization of the task graph" in str(error):
                raise NewsbeamError("Dask's scheduler and workers each need this version of newsbeam") from None
            raise

    def cancel(self) -> str:
        """The scheduler drops the tasks of a client that has left."""
        self.client.close()
        return "CANCELLED"
