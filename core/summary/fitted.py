"""The fitted model: a few small networks and tables of word habits. `pipelines/fitting/coverage` makes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO
from zlib import crc32

import numpy as np

from ..arrays import Floats, Ints
from .groups import Numbers

Inputs = Mapping[str, Numbers]

# Inputs, weights and activations lie on grids so coarse that float32 holds every sum exactly. So the result is the
# same in whatever order the matrix library adds, which varies with the processor and the shape of the batch.
INPUT_STEPS = 128
WEIGHT_STEPS = 256
_ROWS_AT_ONCE = 4096  # stays in the processor's cache
LEXICON_SIZE = 1 << 19
LEXICON_STEPS = 32
HABITS = ("common", "favoured", "opening", "headline")

PACKAGED = files(__package__).joinpath("coverage.npz")


@dataclass(frozen=True)
class Network:
    """A perceptron over named inputs. Each layer is a row per unit, with the bias in the last column."""

    names: Sequence[str]
    layers: Sequence[Floats]

    def __call__(self, inputs: Inputs) -> Floats:
        """A row per output."""
        table = np.array([inputs[name] for name in self.names], np.float32)
        outputs = np.empty((len(self.layers[-1]), table.shape[1]))
        for start in range(0, table.shape[1], _ROWS_AT_ONCE):
            signal = table[:, start : start + _ROWS_AT_ONCE] * INPUT_STEPS
            for depth, layer in enumerate(self.layers):
                if depth:
                    np.maximum(signal, 0, out=signal)
                signal = layer[:, :-1] @ np.rint(signal, out=signal)
                signal += layer[:, -1:] * INPUT_STEPS
            outputs[:, start : start + _ROWS_AT_ONCE] = signal / INPUT_STEPS
        return outputs


@dataclass(frozen=True)
class Lexicon:
    """By language and hash of a word or pair: its habits in news and in summaries."""

    languages: Sequence[str]
    table: Ints  # a column for each of `HABITS`

    def habits(self, hashes: Ints, language: str) -> dict[str, Numbers]:
        """All 0 in another language, for which the networks are fitted too."""
        applies = language in self.languages
        columns = self.table.take(lexicon_slots(hashes, language), axis=0).T * np.float32(applies / LEXICON_STEPS)
        return {**dict(zip(HABITS, columns, strict=True)), "lexicon": np.full(len(hashes), applies)}


def lexicon_slots(hashes: Ints, language: str) -> Ints:
    return (hashes ^ np.uint32(crc32(language.encode()))) % LEXICON_SIZE


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    networks: Mapping[str, Network]

    def to_bytes(self) -> bytes:
        arrays = {"languages": np.array(self.lexicon.languages), "lexicon": self.lexicon.table}
        for name, network in self.networks.items():
            arrays[f"{name}.inputs"] = np.array(network.names)
            arrays |= {f"{name}.layer{depth}": layer for depth, layer in enumerate(network.layers)}
        np.savez_compressed(saved := BytesIO(), allow_pickle=False, **arrays)
        return saved.getvalue()

    @staticmethod
    def from_bytes(saved: bytes) -> "Model":
        arrays = np.load(BytesIO(saved))
        networks = {
            name: Network(arrays[key].tolist(), [arrays[one] for one in arrays if one.startswith(f"{name}.layer")])
            for key in arrays
            if (name := key.removesuffix(".inputs")) != key
        }
        return Model(Lexicon(arrays["languages"].tolist(), arrays["lexicon"]), networks)


@cache
def packaged_model() -> Model:
    return Model.from_bytes(PACKAGED.read_bytes())


def packaged_version() -> str:
    return f"{crc32(PACKAGED.read_bytes()):08x}"
