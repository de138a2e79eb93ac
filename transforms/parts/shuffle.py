"""The shuffles that the batch transforms share."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection
from apache_beam.transforms.window import GlobalWindows

from .steps import Stateless, bulk_map, spread

_MOST_BUFFERED = 20_000


class GroupInParcels(beam.PTransform[Any, Any]):
    """From (key, list of values), in one PCollection or a tuple of them, to (key, all its values).

    Beam's cost is by the element, and a run has tens of thousands of small ones. So they travel in parcels.
    """

    def expand(self, keyed: Any) -> Any:
        parts = [
            part | f"Pack{number}" >> beam.ParDo(_Pack()).with_output_types(tuple[str, bytes])
            for number, part in enumerate(keyed if isinstance(keyed, tuple) else [keyed])
        ]
        parcels = parts | beam.Flatten() if len(parts) > 1 else parts[0]
        return parcels | beam.GroupByKey() | bulk_map(spread(_unpack))


class WhenAllDone(beam.PTransform[Any, Any]):
    """One list of all the elements, even if there are none, once the steps before have finished."""

    def expand(self, elements: PCollection[Any]) -> Any:
        none = elements.pipeline | beam.Impulse() | "None" >> _as_parcel(lambda _: [])
        some = elements | "Some" >> _as_parcel(lambda element: [element])
        return (none, some) | beam.Flatten() | beam.GroupByKey() | "All" >> bulk_map(lambda keyed: _unpack(*keyed)[1])


def _as_parcel(listed: Callable[[Any], list[Any]]) -> Any:
    return beam.Map(lambda element: ("", pickle.dumps(listed(element)))).with_output_types(tuple[str, bytes])


class _Pack(Stateless):
    def __init__(self) -> None:
        self.start_bundle()

    def start_bundle(self) -> None:
        self._buffers: dict[str, list[Any]] = defaultdict(list)
        self._buffered = 0

    def process(self, keyed: Any) -> Any:
        key, values = keyed
        self._buffers[key] += values
        self._buffered += len(values)
        if self._buffered >= _MOST_BUFFERED:
            yield from self.finish_bundle()

    def finish_bundle(self) -> Iterator[Any]:
        buffers = self._buffers
        self.start_bundle()
        for key, values in buffers.items():
            yield GlobalWindows.windowed_value((key, pickle.dumps(values, pickle.HIGHEST_PROTOCOL)))


def _unpack(key: str, parcels: Iterable[bytes]) -> Any:
    return key, [value for parcel in parcels for value in pickle.loads(parcel)]
