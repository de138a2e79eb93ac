"""What later windows remember of one: the carry of linking."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ..model import Window
from .frequencies import Frequencies
from .vectors import TRAITS, VIEWS, Vectors


@dataclass(frozen=True, eq=False)
class Trace:
    """It tells of its own window only, so that a change fades once its window is forgotten."""

    window: Window
    story_ids: list[str]  # by row, like the next two
    topics: list[str]  # empty unless topics are the stories
    vectors: Vectors
    frequencies: Frequencies

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trace) and (self.window, self.to_bytes()) == (other.window, other.to_bytes())

    def to_bytes(self) -> bytes:
        """A compressed Arrow stream of one row, with a list for each array."""
        arrays = [pa.array(texts, pa.string()) for texts in (self.story_ids, self.topics)]
        arrays += [pa.array(np.ravel(array)) for array in (*self.vectors, *self.frequencies)]
        lists = [pa.ListArray.from_arrays(np.array([0, len(array)], np.int32), array) for array in arrays]
        batch = pa.record_batch(lists, names=[""] * len(lists))
        sink = pa.BufferOutputStream()
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with pa.ipc.new_stream(sink, batch.schema, options=options) as writer:
            writer.write_batch(batch)
        return bytes(sink.getvalue())

    @classmethod
    def from_bytes(cls, window: Window, data: bytes) -> "Trace":
        story_ids, topics, *rest = (column.values for column in pa.ipc.open_stream(data).read_next_batch().columns)
        offsets, terms, weights, sizes, days, traits, dispatches, counted, counts = (one.to_numpy() for one in rest)
        vectors = Vectors(offsets, terms, weights.reshape(-1, len(VIEWS)), sizes, days, traits.reshape(-1, TRAITS))
        frequencies = Frequencies(int(dispatches[0]), counted, counts)
        return cls(window, story_ids.to_pylist(), topics.to_pylist(), vectors, frequencies)
