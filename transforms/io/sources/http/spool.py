"""Fetched bodies that wait in the store to be archived. A feed can't be asked for its past, so these outlive a crash.

Each is two files: the body, and then a note, without which the body does not count.
"""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from .....core.errors import NewsbeamError
from .....core.intake.options import Document, Subscription
from ... import files
from ...store import Store
from .outcomes import Outcome
from .states import FeedState, fingerprint

_NOTE = ".json"


class Spooled(NamedTuple):
    document: Document
    state: FeedState  # the feed's, once this body is archived


class Spool:
    def __init__(self, store: Store) -> None:
        self._folder = store.spool_folder
        paths = [path.removesuffix(_NOTE) for path in files.sizes_under(self._folder) if path.endswith(_NOTE)]
        self._spooled = [_load(path) for path in paths]
        # Polls are numbered, since with --now two of them can have the same time.
        self._poll = max((int(path.rpartition("/")[2].partition("-")[0]) + 1 for path in paths), default=0)

    def waiting(self) -> list[Spooled]:
        """Oldest first."""
        return sorted(self._spooled, key=lambda spooled: spooled.document.path)

    def add(self, outcome: Outcome) -> None:
        assert outcome.document
        document = outcome.document._replace(path=f"{self._folder}/{self._poll:08}-{fingerprint(outcome.name)}")
        write_spooled(document, outcome.state, outcome.body, outcome.texts)
        self._spooled.append(Spooled(document, outcome.state))

    def clear(self) -> None:
        # Oldest first: an old body that outlived a newer one would undo its edits.
        for spooled in self.waiting():
            files.delete(spooled.document.path + _NOTE)
        for path in files.sizes_under(self._folder):
            files.delete(path)
        self._spooled = []


def write_spooled(document: Document, state: FeedState, body: bytes, texts: Mapping[str, str]) -> None:
    note = {
        "subscription": document.subscription,
        "fetched": document.fetched,
        "content_type": document.content_type,
        "base_url": document.base_url,
        "state": state.to_json(),
        "texts": texts,
    }
    files.write(document.path, body)
    files.write(document.path + _NOTE, json.dumps(note, default=datetime.isoformat).encode())


def body_of(path: str) -> bytes:
    with files.open_file(path) as file:
        return file.read()


def texts_beside(path: str) -> dict[str, str]:
    return dict(_note(path)["texts"])


def _note(path: str) -> Any:
    return json.loads(files.read(path + _NOTE) or "")


def _load(path: str) -> Spooled:
    try:
        note = _note(path)
        subscription, fetched = Subscription(*note["subscription"]), datetime.fromisoformat(note["fetched"])
        document = Document(path, subscription, fetched, note["content_type"], note["base_url"])
        return Spooled(document, FeedState.from_json(note["state"]))
    except (ValueError, KeyError, TypeError) as error:
        raise NewsbeamError(f"{path}{_NOTE} is damaged ({error}): delete it") from None
