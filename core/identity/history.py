"""One dispatch's versions, and which of them is current: by their own dates, and only then by arrival."""

from dataclasses import dataclass, field
from datetime import timedelta

from ..model import Dispatch
from .versions import Fingerprint

_TICK = timedelta(microseconds=1)


@dataclass
class History:
    dispatch_id: str
    fingerprints: list[Fingerprint] = field(default_factory=list)
    rows: dict[int, Dispatch] = field(default_factory=dict)  # the versions that were read now, by their place above
    is_changed: bool = False  # whether the fingerprints are

    @property
    def current_at(self) -> int:
        return next(at for at, one in enumerate(self.fingerprints) if one.is_current)

    @property
    def current_fingerprint(self) -> Fingerprint:
        return self.fingerprints[self.current_at]

    @property
    def current(self) -> Dispatch | None:
        """None where only earlier versions were read now."""
        return self.rows.get(self.current_at)

    @property
    def earlier(self) -> list[Dispatch]:
        return [row for at, row in self.rows.items() if not self.fingerprints[at].is_current]

    def take(self, dispatch: Dispatch, new: Fingerprint, is_archived: bool) -> int:
        """Returns the version's place. One that `is_archived` keeps the time of arrival that it has."""
        at = next((at for at, old in enumerate(self.fingerprints) if _is_same_version(dispatch, new, old)), None)
        if at is None:
            at = len(self.fingerprints)
            self.fingerprints.append(self._inheriting(new, is_archived) if at else new)
            self._contend(at, self.fingerprints[at])
            self.is_changed = True
        elif is_archived and new.arrived > self.fingerprints[at].arrived:
            self._contend(at, self.fingerprints[at]._replace(arrived=new.arrived, updated=new.updated))
        elif new.updated and new.updated > (self.fingerprints[at].updated or new.updated):
            self._contend(at, self._arriving(self.fingerprints[at]._replace(updated=new.updated), new))
        self._keep(at, dispatch)
        return at

    def take_back(self, at: int, new: Fingerprint) -> None:
        """The feed or file that gave the current version lists this earlier one in its place."""
        if new.feed == self.current_fingerprint.feed:
            self._contend(at, self._arriving(self.fingerprints[at], new))
            self._keep(at, self.rows[at])

    def _inheriting(self, new: Fingerprint, is_archived: bool) -> Fingerprint:
        current = self.current_fingerprint
        new = new._replace(dispatch_id=self.dispatch_id, seen=current.seen)
        if not new.stated:
            new = new._replace(
                published=current.published, date_origin=current.date_origin, utc_offset=current.utc_offset
            )
        return new if is_archived else self._arriving(new, new)

    def _arriving(self, version: Fingerprint, read: Fingerprint) -> Fingerprint:
        """After all the others, even within one run."""
        return version._replace(arrived=max(read.arrived, *(one.arrived + _TICK for one in self.fingerprints)))

    def _contend(self, at: int, version: Fingerprint) -> None:
        current = next((one for one in self.fingerprints if one.is_current), None)
        if current is None or (not version.is_current and _supersedes(version, current)):
            self.fingerprints = [one._replace(is_current=False) if one is current else one for one in self.fingerprints]
            self.fingerprints[at], self.is_changed = version._replace(is_current=True), True

    def _keep(self, at: int, dispatch: Dispatch) -> None:
        kept = self.fingerprints[at]
        self.rows[at] = dispatch._replace(
            dispatch_id=self.dispatch_id,
            published=kept.published,
            date_origin=kept.date_origin,
            utc_offset=kept.utc_offset,
            updated=kept.updated,
            seen=kept.seen,
            arrived=kept.arrived,
        )


def _is_same_version(dispatch: Dispatch, new: Fingerprint, old: Fingerprint) -> bool:
    if new.words != old.words or new.source != old.source:
        return False
    same_page = new.page == old.page or new.link == old.link
    is_dated_by_update = old.published == old.updated == new.updated
    if not new.stated or is_dated_by_update:
        return same_page
    if dispatch.feed_kind == "feed":  # which may give a later date, or another query, each time it is built
        return same_page and old.stated is not None and new.stated >= old.stated
    return new.link == old.link and new.stated == old.stated


def _supersedes(new: Fingerprint, current: Fingerprint) -> bool:
    if new.words == current.words and current.stated and not new.stated:
        return False
    # The same words under an earlier date are that date mended, not an older version.
    ours, theirs = (one.updated if new.words == current.words else one.own_date for one in (new, current))
    return ours > theirs if ours and theirs and ours != theirs else new.arrived > current.arrived
