"""The local files that are archived as they stand, so that a run need not read them again. A cache."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ....core.intake.options import Document, ReadOptions
from ....core.model import UNDATED
from .. import files
from .layout import digest_of
from .queries import DAY_TABLES, Store

_ARCHIVE = ""  # among the paths


class KnownFiles:
    def __init__(self, store: Store, documents: Sequence[Document], options: ReadOptions) -> None:
        self._note = store.note("files")
        self._store, saved = store, self._note.read(dict, dict[str, str]())
        # An archive that has changed in another way may have lost what the files gave it.
        self._saved = saved if saved.get(_ARCHIVE) == self._archive_stamp() else {}
        self._written = saved
        # Taken before the reading, so that a file which changes meanwhile is read again.
        self._stamps = {document: stamp_of(document, options) for document in documents}

    def forget(self) -> None:
        self._saved = {}

    def changed(self) -> list[Document]:
        return [one for one, stamp in self._stamps.items() if stamp is None or stamp != self._saved.get(one.path)]

    def save(self, failed: Collection[str]) -> None:
        stamps = ((one, stamp) for one, stamp in self._stamps.items() if one.subscription.location not in failed)
        read = {one.path: stamp for one, stamp in stamps if stamp}
        kept = {path: stamp for path, stamp in self._saved.items() if path != _ARCHIVE and files.exists(path)}
        known = kept | read
        if (known or self._written) and (known := known | {_ARCHIVE: self._archive_stamp()}) != self._written:
            self._note.write(known)

    def _archive_stamp(self) -> str:
        return digest_of(*map(self._store.days, DAY_TABLES))


def stamp_of(document: Document, options: ReadOptions) -> str | None:
    status = files.local_status(document.path)
    return status and digest_of(
        document, status.st_size, status.st_mtime_ns, status.st_ctime_ns, replace(options, now=UNDATED)
    )
