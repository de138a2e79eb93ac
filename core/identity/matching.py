"""Sorting what was read into the histories of dispatches."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..model import Dispatch
from .history import History
from .sameness import Comparison
from .versions import Fingerprint, Version, digest, fingerprint_of, new_id

# Of the dispatches that share a key, only the latest are compared: a key that thousands share is none.
_MOST_COMPARED = 8

ReadCurrent = Callable[[Fingerprint], Dispatch | None]


class _Entry(NamedTuple):
    version: Version
    fingerprint: Fingerprint


def identify(
    versions: Iterable[Version], known: Iterable[Fingerprint] = (), read_current: ReadCurrent = lambda _: None
) -> list[History]:
    """The history of each dispatch among the versions. Whole families must come together, and whole histories."""
    families: dict[int, _Family] = defaultdict(lambda: _Family(read_current))
    for fingerprint in sorted(known, key=lambda one: one.arrived):
        families[fingerprint.family].know(fingerprint)
    for version in versions:
        families[version.family].entries.append(_Entry(version, fingerprint_of(version.dispatch, version.family)))
    return [history for family in families.values() for history in family.identify()]


class _Family:
    def __init__(self, read_current: ReadCurrent) -> None:
        self.entries: list[_Entry] = []
        self._read_current = read_current
        self._histories: dict[str, History] = {}
        self._exact: dict[Hashable, str] = {}
        self._by_key: dict[Hashable, list[str]] = defaultdict(list)
        self._aliases: dict[str, str] = {}  # what other stores call our dispatches
        self._imported: set[str] = set()

    def know(self, fingerprint: Fingerprint) -> None:
        history = self._histories.setdefault(fingerprint.dispatch_id, History(fingerprint.dispatch_id))
        history.fingerprints.append(fingerprint)
        self._index(fingerprint, history)

    def identify(self) -> list[History]:
        if len(self.entries) == 1 and not self._histories:  # most records: there is nothing to compare
            ((version, fingerprint),) = self.entries
            history = self._begin(version.dispatch)
            history.take(version.dispatch, fingerprint._replace(dispatch_id=history.dispatch_id), False)
            return [history]
        self._imported = {one.version.dispatch.dispatch_id for one in self.entries if one.version.origin == "archive"}
        self.entries.sort(key=lambda one: (one.version.document, one.version.position, _exact_key(one.fingerprint)))
        for _, document in groupby(self.entries, lambda one: one.version.document):
            self._read(list(document))
        return [history for history in self._histories.values() if history.rows]

    def _read(self, document: Sequence[_Entry]) -> None:
        distinct = {_exact_key(fingerprint): fingerprint for _, fingerprint in document}.values()
        links, texts = Counter(one.link for one in distinct), Counter(one.text for one in distinct)
        # Those that are known for certain come first, so that no other entry passes for their edit.
        listed: dict[str, dict[int, Fingerprint]] = {
            sure.dispatch_id: {} for one in document if (sure := self._sure(one))
        }
        for entry in document:
            dispatch, fingerprint = entry.version.dispatch, entry.fingerprint
            # A file has room for a record and its correction.
            is_link_shared = links[fingerprint.link] > (1 if dispatch.feed_kind == "feed" else 2)
            if not (history := self._sure(entry)):
                history, dispatch = self._match(entry, listed, is_link_shared, texts[fingerprint.text] > 1)
                self._aliases[dispatch.dispatch_id] = history.dispatch_id
            self._index(fingerprint, history)
            dispatch = self._with_fetched_text(dispatch, history)
            if dispatch is not entry.version.dispatch:
                fingerprint = fingerprint_of(dispatch, fingerprint.family)
            fingerprint = fingerprint._replace(dispatch_id=history.dispatch_id)
            at = history.take(dispatch, fingerprint, entry.version.origin == "archive")
            listed.setdefault(history.dispatch_id, {})[at] = fingerprint
        if document[0].version.origin == "document":
            for dispatch_id, places in listed.items():
                if places and self._histories[dispatch_id].current_at not in places:
                    self._histories[dispatch_id].take_back(*places.popitem())

    def _sure(self, entry: _Entry) -> History | None:
        given = entry.version.dispatch.dispatch_id
        if given and (known := self._histories.get(self._aliases.get(given, given))):
            return known
        found = self._exact.get(_exact_key(entry.fingerprint))
        return self._histories[found] if found and not self._are_told_apart(entry, found) else None

    def _are_told_apart(self, entry: _Entry, dispatch_id: str) -> bool:
        """What another store has as two dispatches stays two."""
        return entry.version.origin == "archive" and dispatch_id in self._imported

    def _match(
        self, entry: _Entry, listed: Container[str], is_link_shared: bool, is_text_shared: bool
    ) -> tuple[History, Dispatch]:
        """Its history, which may be a new one, and the entry with the date that it then has."""
        dispatch, new = entry.version.dispatch, entry.fingerprint
        holders = (one for key in _keys(new) for one in reversed(self._by_key.get(key, [])[-_MOST_COMPARED:]))
        for history in (self._histories[one] for one in dict.fromkeys(holders) if not self._are_told_apart(entry, one)):
            old, read = history.current_fingerprint, entry.version.dispatch
            if old.published == old.updated and read.updated and read.published < old.published:
                read = read._replace(published=read.updated)  # a live page that is dated by its updates
            comparison = Comparison(
                read,
                new._replace(published=read.published),
                old,
                partial(self._current, history),
                is_link_shared,
                is_text_shared,
                history.dispatch_id in listed,
            )
            if comparison.is_same_article():
                return history, read
            if read.updated and comparison.is_rewritten_later():
                dispatch = read._replace(published=read.updated)
        return self._begin(dispatch), dispatch

    def _begin(self, dispatch: Dispatch) -> History:
        dispatch_id = dispatch.dispatch_id or new_id(dispatch)
        while dispatch_id in self._histories:
            dispatch_id = digest(dispatch_id)
        self._histories[dispatch_id] = History(dispatch_id)
        return self._histories[dispatch_id]

    def _with_fetched_text(self, dispatch: Dispatch, history: History) -> Dispatch:
        """A feed's teaser never replaces the article that was fetched for it."""
        if dispatch.feed_kind != "feed" or dispatch.text_origin == "page" or not history.fingerprints:
            return dispatch
        current = self._current(history) if history.current_fingerprint.is_fetched else None
        return (
            dispatch._replace(text=current.text, text_origin="page", language=current.language) if current else dispatch
        )

    def _current(self, history: History) -> Dispatch | None:
        return history.current or self._read_current(history.current_fingerprint)

    def _index(self, fingerprint: Fingerprint, history: History) -> None:
        if _exact_key(fingerprint) not in self._exact:
            self._exact[_exact_key(fingerprint)] = history.dispatch_id
            for key in _keys(fingerprint):
                self._by_key[key].append(history.dispatch_id)


def _exact_key(one: Fingerprint) -> tuple[int | float, ...]:
    return one.guid, one.link, one.title, one.text, one.source, one.stated.timestamp() if one.stated else 0


def _keys(one: Fingerprint) -> list[Hashable]:
    """The strongest first."""
    keys = {"guid": one.guid, "link and title": one.link and (one.link, one.title), "link": one.link}
    return [(name, value) for name, value in (keys | {"title": one.title, "text": one.text}).items() if value]
