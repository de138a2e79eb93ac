"""A chain of the core's stages as Beam steps, with a shuffle before each.

Beam's cost is by the step and by the element, so each stage is one step, and its messages travel as pickled parcels.
They need no side input, tagged output or state, and so run on simple runners too.
"""

import pickle
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ...core.stages import Stage
from .storage import UsesStorage

Parcel = tuple[str, bytes]  # "STAGE KEY", and a list of values


class RunStages(beam.PTransform[Any, Any]):
    """Gives the values that the last stage sends on. What others send out of the chain is dropped."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        super().__init__()
        self._stages = stages

    def expand(self, inputs: PCollection[Any]) -> Any:
        *inner, last = self._stages
        names = [stage.name for stage in self._stages]
        sent: dict[str, list[PCollection[Parcel]]] = defaultdict(list)
        for stage in inner:
            receivers = [name for name in stage.sends_to if name in names]
            received = inputs if stage is inner[0] else _shuffled(stage, sent[stage.name])
            parcels = received | stage.name >> beam.ParDo(_Send(stage, receivers, stage is inner[0]))
            for name in receivers:
                own = f"{stage.name} to {name}" >> beam.Filter(_is_for, f"{name} ")
                sent[name].append(parcels | own if len(receivers) > 1 else parcels)
        return _shuffled(last, sent[last.name]) | last.name >> beam.ParDo(_Give(last))


def _shuffled(stage: Stage, parts: list[PCollection[Parcel]]) -> Any:
    if stage.keys:
        calls = [(f"{stage.name} {key}", pickle.dumps([])) for key in stage.keys]
        parts = [*parts, parts[0].pipeline | f"Keys of {stage.name}" >> beam.Create(calls, reshuffle=False)]
    parcels = parts | f"For {stage.name}" >> beam.Flatten() if len(parts) > 1 else parts[0]
    return parcels | f"Shuffle to {stage.name}" >> beam.GroupByKey()


def _is_for(parcel: Parcel, prefix: str) -> bool:
    return parcel[0].startswith(prefix)


def _unpacked(address: str, parcels: Iterable[bytes]) -> tuple[str, list[Any]]:
    return address.partition(" ")[2], [value for parcel in parcels for value in pickle.loads(parcel)]


class _Send(UsesStorage):
    def __init__(self, stage: Stage, receivers: Collection[str], is_first: bool) -> None:
        super().__init__()
        self._step, self._receivers, self._is_first = stage.step, receivers, is_first

    def process(self, element: Any) -> Iterator[Parcel]:
        for stage, key, values in self._step(*(("", [element]) if self._is_first else _unpacked(*element))):
            if stage in self._receivers:
                yield f"{stage} {key}", pickle.dumps(values, pickle.HIGHEST_PROTOCOL)


class _Give(UsesStorage):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._step = stage.step

    def process(self, element: Any) -> Iterator[Any]:
        for message in self._step(*_unpacked(*element)):
            yield from message.values
