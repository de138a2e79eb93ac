"""Beam's runner for Dask, with what it lacks for a run's pipelines."""

from typing import Any
from unittest.mock import patch

import apache_beam as beam
import dask.bag
import distributed
from apache_beam.runners.dask import dask_runner, overrides, transform_evaluator

from ...core.errors import NewsbeamError, UsageError

# More than one, so that a large key does not leave the other threads idle.
_PARTITIONS_PER_THREAD = 2


class DaskRunner(dask_runner.DaskRunner):
    def run_pipeline(self, pipeline: Any, options: Any) -> Any:
        given = options.view_as(dask_runner.DaskOptions)
        if not (given.address or given.scheduler_file or dask.config.get("scheduler-address", None)):
            # Dask would start a cluster of its own, with a web server on every interface.
            raise UsageError("DaskRunner needs --dask_client_address or --dask_scheduler_file")
        mended = {beam.Impulse: _Impulse, overrides._Create: _Create, overrides._GroupByKeyOnly: _GroupByKey}
        with patch.dict(transform_evaluator.TRANSLATIONS, mended):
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


class _Impulse(transform_evaluator.DaskBagOp):
    def apply(self, input_bag: Any, side_inputs: Any = None) -> Any:
        return dask.bag.from_sequence([b""])


class _Create(transform_evaluator.DaskBagOp):
    """Beam puts 128 elements in a partition, but ours are whole files."""

    def apply(self, input_bag: Any, side_inputs: Any = None) -> Any:
        size = self.bag_kwargs.get("partition_size")
        return dask.bag.from_sequence(self.transform.values, size, _partitions(self))


class _GroupByKey(transform_evaluator.GroupByKey):
    """Beam keeps the input's number of partitions, so all that follows from one element would stay on one worker."""

    def apply(self, input_bag: Any, side_inputs: Any = None) -> Any:
        wanted = _partitions(self)
        if input_bag.npartitions < wanted:
            # Cutting partitions up would be unsafe: one that is computed again may come in another order.
            empty = dask.bag.from_sequence([[]] * (wanted - input_bag.npartitions), 1).flatten()
            input_bag = dask.bag.concat([input_bag, empty])
        return super().apply(input_bag.repartition(wanted))


def _partitions(step: transform_evaluator.DaskBagOp) -> int:
    threads = sum(distributed.get_client().nthreads().values())
    return int(step.bag_kwargs.get("npartitions") or _PARTITIONS_PER_THREAD * max(1, threads))
