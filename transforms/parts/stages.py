"""A chain of the core's stages as Beam steps.

Beam's cost is by the step and by the element, so a stage is at most one step, and its messages travel as parcels.
They need no side input, tagged output or state, and so run on simple runners too.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ...core.stages import Stage, run_stages
from .crew import Crew
from .parcels import pack, unpack
from .relay import run_relay
from .storage import UsesStorage

Parcel = tuple[str, bytes]  # "STAGE KEY", and a list of values


class RunStages(beam.PTransform[Any, Any]):
    """With a shuffle before each. Gives the values that the last stage sends on, and drops the other stages'."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        super().__init__()
        self._stages = stages

    def expand(self, inputs: PCollection[Any]) -> Any:
        first, *inner, last = self._stages
        names = [stage.name for stage in self._stages]
        shortcuts: dict[str, list[PCollection[Parcel]]] = defaultdict(list)
        parcels: Any = inputs | first.name >> beam.ParDo(_Start(first, names))
        for stage in inner:
            step = beam.ParDo(_Send(stage, names))
            parcels = _shuffled(stage, [parcels, *shortcuts[stage.name]]) | stage.name >> step
            if stage.shortcut in names:
                shortcuts[stage.shortcut].append(
                    parcels | f"To {stage.shortcut}" >> beam.ParDo(_Only(stage.shortcut, True))
                )
                parcels = parcels | f"From {stage.name}" >> beam.ParDo(_Only(stage.shortcut, False))
        return _shuffled(last, [parcels, *shortcuts[last.name]]) | last.name >> beam.ParDo(_Give(last, names))


class RunStagesHere(beam.PTransform[Any, Any]):
    """For the local engine, whose shuffles only cost time and memory: one step runs the chain, with a crew."""

    def __init__(self, stages: Sequence[Stage], crew: Crew) -> None:
        super().__init__()
        self._stages, self._crew = stages, crew

    def expand(self, inputs: PCollection[Any]) -> Any:
        first, *rest = self._stages
        sent = inputs | first.name >> beam.FlatMap(_start_here, first, self._crew.scratch)
        nothing = inputs.pipeline | beam.Create([("", pack([]))], reshuffle=False)  # there is work even without input
        gathered = (sent, nothing) | beam.Flatten() | beam.GroupByKey()
        return gathered | beam.FlatMap(_run_here, rest, self._crew)


def _start_here(element: Any, stage: Stage, scratch: str | None) -> Iterator[Parcel]:
    yield "", pack([one._replace(values=[pack(one.values, scratch)]) for one in stage.step("", [element])])


def _run_here(gathered: Any, stages: Sequence[Stage], crew: Crew) -> Iterable[Any]:
    messages = unpack(gathered[1])
    if crew.scratch:
        return run_relay(stages, messages, crew)
    opening = Stage("open", lambda _, parcelled: (one._replace(values=unpack(one.values)) for one in parcelled))
    return run_stages([opening, *stages], messages)["done"]


def _shuffled(stage: Stage, parts: list[PCollection[Parcel]]) -> Any:
    if stage.keys:
        calls = [(f"{stage.name} {key}", pack([])) for key in stage.keys]
        parts = [*parts, parts[0].pipeline | f"Keys of {stage.name}" >> beam.Create(calls, reshuffle=False)]
    parcels = parts | f"For {stage.name}" >> beam.Flatten() if len(parts) > 1 else parts[0]
    return parcels | f"Shuffle to {stage.name}" >> beam.GroupByKey()


class _Step(UsesStorage):
    def __init__(self, stage: Stage, chain: Collection[str]) -> None:
        super().__init__()
        self._stage, self._chain = stage, chain

    def _packed(self, key: str, values: list[Any]) -> Iterator[Parcel]:
        for message in self._stage.step(key, values):
            if message.stage in self._chain:
                yield f"{message.stage} {message.key}", pack(message.values)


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
