"""The fitted model: a few small networks, and each language's usual rates. `pipelines/fitting/stories` makes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO
from zlib import crc32

import numpy as np

from ..arrays import Floats, Ints
from ..networks import Inputs, Network, model_file, networks_from_arrays

TABLE_SLOTS = 1 << 19
TABLE_STEPS = 4  # a slot holds this many times the natural logarithm of one over its rate
UNSEEN = 255
FEW = 40  # dispatches, in a window and the past that it remembers
_RATES = np.exp(np.arange(UNSEEN + 1) / -TABLE_STEPS).astype(np.float32)

PACKAGED = files(__package__).joinpath("stories.npz")


@dataclass(frozen=True)
class Model:
    tables: Mapping[str, Ints]  # by language, then by a term's slot
    networks: Mapping[str, Network]

    def network(self, name: str, crowd: int) -> Network:
        """Among few dispatches, counts say little and other rules hold, so those have networks of their own."""
        return self.networks[among_few(name) if crowd <= FEW else name]

    def chance(self, name: str, crowds: Ints, inputs: Inputs) -> Floats:
        """For cases that each have their own crowd."""
        chances = np.zeros(len(crowds))
        for is_own in (crowds <= FEW, crowds > FEW):
            if len(own := is_own.nonzero()[0]):
                span = {input_name: column[own[0] : own[-1] + 1] for input_name, column in inputs.items()}
                chances[own] = self.network(name, crowds[own[0]]).chance(span)[own - own[0]]
        return chances

    def usual_rates(self, terms: Ints, language: str) -> Floats:
        """The share of dispatches that usually hold each term; 0 in a language without a table."""
        table = self.tables.get(language)
        return np.zeros(len(terms), np.float32) if table is None else _RATES[table[terms % TABLE_SLOTS]]

    def to_bytes(self) -> bytes:
        return model_file(self.networks, {f"{language}.rates": table for language, table in self.tables.items()})

    @staticmethod
    def from_bytes(saved: bytes) -> "Model":
        arrays = np.load(BytesIO(saved))
        tables = {key.removesuffix(".rates"): arrays[key] for key in arrays if key.endswith(".rates")}
        return Model(tables, networks_from_arrays(arrays))


def among_few(name: str) -> str:
    return f"{name} among few"


@cache
def packaged_model() -> Model:
    return Model.from_bytes(PACKAGED.read_bytes())


def packaged_version() -> str:
    return f"{crc32(PACKAGED.read_bytes()):08x}"
