"""What each window hands on to the next ones: its stories' trace, and what their summaries told.

These files are a cache. Where one is missing, its window is computed again. They lie in a folder named after the
models that made them, and those of other models count as missing.
"""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from ....core.errors import NewsbeamError
from ....core.model import PastSummary, Window
from .. import files
from .layout import MODEL_NAME, window_name
from .queries import Store
from .tables import TEXT

# The same for every model, so that any release can read what a story told. Only format 1 filled in `language`.
_SCHEMA = pa.schema(
    [("language", TEXT), ("story_id", TEXT), ("sentences", pa.list_(TEXT)), ("data", pa.large_binary())]
)
_SUFFIX = ".arrow"
CACHE = "_carries"
# The last carries before a pruned archive begins can't be computed again, so they are no cache.
KEPT = "_pruned"


class Carry(NamedTuple):
    trace: bytes | None  # None for a window without dispatches
    told: Sequence[PastSummary]


def carry_path(store: Store, window: Window, folder: str = CACHE) -> str:
    return store.path(*filter(None, (folder, store.model, window_name(window) + _SUFFIX)))


def carry_files(store: Store, folder: str) -> list[tuple[Window, str]]:
    """Those of every model, in order."""
    return store.window_files(folder, _SUFFIX, MODEL_NAME)


def carry_windows(store: Store, folder: str = CACHE) -> list[Window]:
    return [window for window, path in carry_files(store, folder) if path == carry_path(store, window, folder)]


def save_carry(store: Store, window: Window, carry: Carry, folder: str = CACHE) -> bool:
    """Returns whether it differs from the one before."""
    rows: list[tuple[object, ...]] = [] if carry.trace is None else [(None, None, None, carry.trace)]
    rows += [(None, told.story_id, told.sentences, told.known) for told in sorted(carry.told)]
    data = pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(_SCHEMA))).serialize().to_pybytes()
    path = carry_path(store, window, folder)
    if data == files.read(path):
        return False
    files.write(path, data)
    return True


def load_carry(store: Store, window: Window) -> Carry:
    return read_carry(carry_path(store, window, KEPT if window.end <= store.horizon() else CACHE), window)


def read_carry(path: str, window: Window) -> Carry:
    if (data := files.read(path)) is None:
        raise FileNotFoundError(f"{path} was deleted during the run: run again")
    try:
        rows = list(zip(*pa.ipc.read_record_batch(data, _SCHEMA).to_pydict().values(), strict=True))
    except (pa.ArrowException, EOFError, OSError):
        raise NewsbeamError(f"{path} is damaged: delete it, and run again") from None
    return Carry(
        trace=next((trace for _, story_id, _, trace in rows if story_id is None), None),
        told=[PastSummary(window, story_id, said, known) for _, story_id, said, known in rows if story_id is not None],
    )
