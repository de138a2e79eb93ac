"""The sites that were written from a store, so that what leaves the store can be taken off them too."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from .layout import Note, digest_of
from .queries import Store


class KnownSite(NamedTuple):
    folder: str
    options: Mapping[str, Any]
    root: str  # where the store lay when it wrote the site


def remember_site(store: Store, folder: str, options: Mapping[str, Any]) -> None:
    """A store that is read-only, or of format 1, is left as it is."""
    site, note = KnownSite(folder, options, store.root), _note(store, folder)
    if store.is_migrated and note.read(dict, None) != site._asdict():
        with suppress(OSError):
            note.write(site._asdict())


def known_sites(store: Store) -> list[KnownSite]:
    """A store that has moved keeps its sites. A copy leaves them to the original."""
    sites = (note.read(lambda saved: KnownSite(**saved), None) for note in store.notes_in("sites"))
    return [site for site in sites if site and (site.root == store.root or not Store.find(site.root))]


def _note(store: Store, folder: str) -> Note:
    return store.note(f"sites/{digest_of(folder)}")
