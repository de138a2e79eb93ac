"""The fitted model: a few small networks and tables of word habits. `pipelines/fitting/coverage` makes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from io import BytesIO
from zlib import crc32

import numpy as np

from ..arrays import Floats, Ints
from ..networks import Network, model_file, networks_from_arrays
from .groups import Numbers

_SLOTS_PER_ENTRY = 16
LEXICON_STEPS = 16
HABITS = ("common", "favoured", "opening", "headline", "frequency", "echoed", "newsy", "titular", "leading", "late")

PACKAGED = files(__package__).joinpath("coverage.npz")


@dataclass(frozen=True)
class Lexicon:
    """The habits of one language's words and word pairs, by hash."""

    hashes: Ints
    table: Ints  # a row for each of `HABITS`, and a column for each hash

    def habits(self, hashes: Ints, names: Sequence[str] = HABITS) -> dict[str, Numbers]:
        """All 0 for what it does not list."""
        entries, known, columns = self._index
        entry = entries.take(hashes % len(entries))
        entry *= known.take(entry) == hashes
        return {name: columns[name].take(entry) for name in names} | {"lexicon": np.full(len(entry), len(known) > 1)}

    @cached_property
    def _index(self) -> tuple[Ints, Ints, dict[str, Floats]]:
        """By slot its entry, and by entry its hash and habits. Entry 0 is blank; of two in a slot one is lost."""
        entries = np.zeros(_SLOTS_PER_ENTRY * len(self.hashes) + 1, np.int32)
        slots, first = np.unique(self.hashes % len(entries), return_index=True)
        entries[slots] = first + 1
        columns = np.pad(self.table, ((0, 0), (1, 0))) / np.float32(LEXICON_STEPS)
        return entries, np.pad(self.hashes, (1, 0)), dict(zip(HABITS, columns, strict=True))


NO_LEXICON = Lexicon(np.zeros(0, np.uint32), np.zeros((len(HABITS), 0), np.int8))


@dataclass(frozen=True)
class Model:
    lexicons: Mapping[str, Lexicon]
    networks: Mapping[str, Network]

    def lexicon(self, language: str) -> Lexicon:
        """The networks are fitted for a language without one too."""
        return self.lexicons.get(language, NO_LEXICON)

    def to_bytes(self) -> bytes:
        arrays: dict[str, Numbers] = {}
        for language, lexicon in self.lexicons.items():
            arrays |= {f"{language}.hashes": lexicon.hashes, f"{language}.habits": lexicon.table}
        return model_file(self.networks, arrays)

    @staticmethod
    def from_bytes(saved: bytes) -> "Model":
        arrays = np.load(BytesIO(saved))
        languages = [key.removesuffix(".hashes") for key in arrays if key.endswith(".hashes")]
        lexicons = {name: Lexicon(arrays[f"{name}.hashes"], arrays[f"{name}.habits"]) for name in languages}
        return Model(lexicons, networks_from_arrays(arrays))


@cache
def packaged_model() -> Model:
    return Model.from_bytes(PACKAGED.read_bytes())


def packaged_version() -> str:
    return f"{crc32(PACKAGED.read_bytes()):08x}"
