"""A chain of the core's stages as Beam steps, with a shuffle before each.

Beam's cost is by the step and by the element, so each stage is one step, and its messages travel as pickled parcels.
They need no side input, tagged output or state, and so run on simple runners too.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ...core.stages import Stage
from .parcels import pack, unpack
from .storage import UsesStorage

Parcel = tuple[str, bytes]  # "STAGE KEY", and a list of values


class RunStages(beam.PTransform[Any, Any]):
    """Gives the values that the last stage sends on. What others send out of the chain is dropped."""

    def __init__(self, stages: Sequence[Stage], scratch: str | None = None) -> None:
        super().__init__()
        self._stages, self._scratch = stages, scratch

    def expand(self, inputs: PCollection[Any]) -> Any:
        first, *inner, last = self._stages
        names = [stage.name for stage in self._stages]
        shortcuts: dict[str, list[PCollection[Parcel]]] = defaultdict(list)
        parcels: Any = inputs | first.name >> beam.ParDo(_Start(first, names, self._scratch))
        for stage in inner:
            step = beam.ParDo(_Send(stage, names, self._scratch))
            parcels = _shuffled(stage, [parcels, *shortcuts[stage.name]]) | stage.name >> step
            if stage.shortcut in names:
                shortcuts[stage.shortcut].append(
                    parcels | f"To {stage.shortcut}" >> beam.ParDo(_Only(stage.shortcut, True))
                )
                parcels = parcels | f"From {stage.name}" >> beam.ParDo(_Only(stage.shortcut, False))
        return _shuffled(last, [parcels, *shortcuts[last.name]]) | last.name >> beam.ParDo(_Give(last, names))


def _shuffled(stage: Stage, parts: list[PCollection[Parcel]]) -> Any:
    if stage.keys:
        calls = [(f"{stage.name} {key}", pack([])) for key in stage.keys]
        parts = [*parts, parts[0].pipeline | f"Keys of {stage.name}" >> beam.Create(calls, reshuffle=False)]
    parcels = parts | f"For {stage.name}" >> beam.Flatten() if len(parts) > 1 else parts[0]
    return parcels | f"Shuffle to {stage.name}" >> beam.GroupByKey()


class _Step(UsesStorage):
    def __init__(self, stage: Stage, chain: Collection[str], scratch: str | None = None) -> None:
        super().__init__()
        self._stage, self._chain, self._scratch = stage, chain, scratch

    def _packed(self, key: str, values: list[Any]) -> Iterator[Parcel]:
        for message in self._stage.step(key, values):
            if message.stage in self._chain:
                yield f"{message.stage} {message.key}", pack(message.values, self._scratch)


class _Start(_Step):
    def process(self, element: Any) -> Iterator[Parcel]:
        yield from self._packed("", [element])


class _Send(_Step):
    def process(self, element: Any) -> Iterator[Parcel]:
        address, parcels = element
        name, _, key = address.partition(" ")
        if name == self._stage.name:
            yield from self._packed(key, unpack(parcels))
        else:  # for a later stage
            yield from ((address, parcel) for parcel in parcels)


class _Give(_Step):
    def process(self, element: Any) -> Iterator[Any]:
        address, parcels = element
        for message in self._stage.step(address.partition(" ")[2], unpack(parcels)):
            yield from message.values


class _Only(beam.DoFn):
    """The parcels for one stage, or all the others."""

    def __init__(self, name: str, is_wanted: bool) -> None:
        self._prefix, self._is_wanted = f"{name} ", is_wanted

    def process(self, parcel: Parcel) -> Iterator[Parcel]:
        if parcel[0].startswith(self._prefix) == self._is_wanted:
            yield parcel
