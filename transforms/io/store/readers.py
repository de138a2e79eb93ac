"""What each reader has been told, and when a briefing was last sent. Neither holds any text."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from datetime import datetime
from hashlib import blake2b
from typing import Any, NamedTuple

from ....core.model import Dispatch, Window
from .layout import Note, digest_of, window_name, window_named
from .queries import Store

_KEY_BYTES = 8


class Passed(NamedTuple):
    """A window as a reader's last briefing found it."""

    stamp: str
    keys: frozenset[bytes]  # of its dispatches


Place = Mapping[Window, Passed]


def key_of(dispatch: Dispatch) -> bytes:
    """A correction has another."""
    wording = "\n".join((dispatch.dispatch_id, dispatch.title, dispatch.text))
    return blake2b(wording.encode(errors="replace"), digest_size=_KEY_BYTES).digest()


def read_place(store: Store, reader: str) -> Place | None:
    """None before the reader's first briefing."""

    def parse(saved: Any) -> Place:
        return {window_named(name): Passed(stamp, _unpack(keys)) for name, (stamp, keys) in saved["windows"].items()}

    return _note(store, "readers", reader).read(parse, None)


def save_place(store: Store, reader: str, place: Place) -> None:
    windows = {window_name(one): (it.stamp, b64encode(b"".join(sorted(it.keys))).decode()) for one, it in place.items()}
    _note(store, "readers", reader).write({"reader": reader, "windows": windows})


def last_sent(store: Store, reader: str) -> datetime | None:
    return _note(store, "sent", reader).read(datetime.fromisoformat, None)


def save_sent(store: Store, reader: str, time: datetime) -> None:
    _note(store, "sent", reader).write(time)


def _unpack(text: str) -> frozenset[bytes]:
    packed = b64decode(text)
    return frozenset(packed[start : start + _KEY_BYTES] for start in range(0, len(packed), _KEY_BYTES))


def _note(store: Store, folder: str, reader: str) -> Note:
    # A name may hold anything, such as "../".
    return store.note(f"{folder}/{digest_of(reader)}")
