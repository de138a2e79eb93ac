"""Small fitted perceptrons over named inputs, with exact arithmetic."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO

import numpy as np

from .arrays import Bools, Floats, Ints

Inputs = Mapping[str, Ints | Floats | Bools]

# Inputs, weights and activations lie on grids so coarse that float32 holds every sum exactly. So the result is the
# same in whatever order the matrix library adds, which varies with the processor and the shape of the batch.
INPUT_STEPS = 128
WEIGHT_STEPS = 256
_ROWS_AT_ONCE = 4096  # stays in the processor's cache


@dataclass(frozen=True)
class Network:
    """Each layer is a row per unit, with the bias in the last column."""

    names: Sequence[str]
    layers: Sequence[Floats]

    def __call__(self, inputs: Inputs) -> Floats:
        """A row per output."""
        columns = [inputs[name] for name in self.names]
        outputs = np.empty((len(self.layers[-1]), len(columns[0])))
        for start in range(0, outputs.shape[1], _ROWS_AT_ONCE):
            signal = np.array([column[start : start + _ROWS_AT_ONCE] for column in columns], np.float32)
            signal *= INPUT_STEPS
            for depth, layer in enumerate(self.layers):
                if depth:
                    np.maximum(signal, 0, out=signal)
                signal = layer[:, :-1] @ np.rint(signal, out=signal)
                signal += layer[:, -1:] * INPUT_STEPS
            outputs[:, start : start + _ROWS_AT_ONCE] = signal / INPUT_STEPS
        return outputs

    def chance(self, inputs: Inputs) -> Floats:
        """For a network whose one output is log odds."""
        (odds,) = self(inputs)
        chance: Floats = (0.5 + 0.5 * np.tanh(odds / 2)).round(6)
        return chance


def on_grid(weights: Floats) -> Floats:
    rounded: Floats = (np.rint(weights * WEIGHT_STEPS) / WEIGHT_STEPS).astype(np.float32)
    return rounded


def model_file(networks: Mapping[str, Network], tables: Mapping[str, np.ndarray]) -> bytes:
    """An .npz without pickles."""
    arrays = dict(tables)
    for name, network in networks.items():
        arrays[f"{name}.inputs"] = np.array(network.names)
        arrays |= {f"{name}.layer{depth}": layer for depth, layer in enumerate(network.layers)}
    np.savez_compressed(saved := BytesIO(), allow_pickle=False, **arrays)
    return saved.getvalue()


def networks_from_arrays(arrays: Mapping[str, np.ndarray]) -> dict[str, Network]:
    return {
        name: Network(arrays[key].tolist(), [arrays[one] for one in arrays if one.startswith(f"{name}.layer")])
        for key in arrays
        if (name := key.removesuffix(".inputs")) != key
    }
