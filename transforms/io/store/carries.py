"""What each window hands on to the next ones: its stories' trace, and what their summaries told.

These files are a cache. Where one is missing, its window is computed again. They lie in a folder named after the
models that made them, and those of other models count as missing.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import pyarrow as pa

from ....core.errors import NewsbeamError
from ....core.model import PastSummary, Window
from .. import files
from .layout import MODEL_NAME, window_name
from .queries import Store
from .tables import TEXT

# The same for every model, so that any release can read what a story told. Format 1 had a language in `basis`.
_SCHEMA = pa.schema([("basis", TEXT), ("story_id", TEXT), ("sentences", pa.list_(TEXT)), ("data", pa.large_binary())])
_SUFFIX = ".arrow"
_PACKED = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
CACHE = "_carries"
# The last carries before a pruned archive begins can't be computed again, so they are no cache.
KEPT = "_pruned"


class Carry(NamedTuple):
    trace: bytes | None  # None for a window without dispatches
    told: Sequence[PastSummary]
    bases: Mapping[str, str] = {}  # by story: a digest of all that its summary was made from
    summaries: str = ""  # a digest of the file that holds those summaries


def carry_path(store: Store, window: Window, folder: str = CACHE) -> str:
    return store.path(*filter(None, (folder, store.model, window_name(window) + _SUFFIX)))


def carry_files(store: Store, folder: str) -> list[tuple[Window, str]]:
    """Those of every model, in order."""
    return store.window_files(folder, _SUFFIX, MODEL_NAME)


def carry_windows(store: Store, folder: str = CACHE) -> list[Window]:
    return [window for window, path in carry_files(store, folder) if path == carry_path(store, window, folder)]


def save_carry(store: Store, window: Window, carry: Carry, folder: str = CACHE) -> None:
    rows: list[tuple[object, ...]] = [] if carry.trace is None else [(carry.summaries, None, None, carry.trace)]
    rows += [(carry.bases.get(one.story_id), one.story_id, one.sentences, one.known) for one in sorted(carry.told)]
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, _SCHEMA, options=_PACKED) as writer:
        writer.write_batch(pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(_SCHEMA))))
    if (data := sink.getvalue().to_pybytes()) != files.read(path := carry_path(store, window, folder)):
        files.write(path, data)


def find_carry(store: Store, window: Window) -> Carry | None:
    """Of a window that is not frozen. None where it has none that can be read."""
    with suppress(FileNotFoundError, NewsbeamError):
        return read_carry(carry_path(store, window), window)
    return None


def load_carry(store: Store, window: Window) -> Carry:
    return read_carry(carry_path(store, window, KEPT if window.end <= store.horizon() else CACHE), window)


def read_carry(path: str, window: Window) -> Carry:
    if (data := files.read(path)) is None:
        raise FileNotFoundError(f"{path} was deleted during the run: run again")
    try:
        *_, batch = pa.ipc.MessageReader.open_stream(data)  # format 1 had no schema before it
        rows = list(zip(*pa.ipc.read_record_batch(batch, _SCHEMA).to_pydict().values(), strict=True))
    except (pa.ArrowException, ValueError, OSError):
        raise NewsbeamError(f"{path} is damaged: delete it, and run again") from None
    summaries, trace = next(((basis, data) for basis, story_id, _, data in rows if story_id is None), ("", None))
    told = [PastSummary(window, story_id, said, known) for _, story_id, said, known in rows if story_id is not None]
    return Carry(trace, told, {story_id: basis for basis, story_id, _, _ in rows if story_id is not None}, summaries)
