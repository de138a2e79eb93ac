"""The register of every dispatch that the store has held, by which entries are recognised when they come again.

It is written before the archive, so an entry gets the same id and dates however often a run is killed. It outlives
pruning, so that an undated entry does not come back as news.
"""

from collections.abc import Sequence
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from ....core.intake.identity import Fingerprint, Version, identify
from ....core.model import Dispatch, Reject
from .queries import Store
from .tables import INSTANT, read_table, schema_of, to_rows, to_table, write_table

# Part of the store's format.
SHARDS = 32
_CHECKSUMS = dict.fromkeys(["guid", "link", "title", "text", "source", "stated"], pa.uint32())
_SCHEMA = schema_of(
    Fingerprint._fields, family=pa.int64(), published=INSTANT, seen=INSTANT, utc_offset=pa.int16(), **_CHECKSUMS
)


def shard_of(entry: Version) -> int:
    return entry.fingerprint.family % SHARDS


class Register:
    """One shard."""

    def __init__(self, store: Store, shard: int) -> None:
        self._path = store.path("_fingerprints", f"{shard:02}")
        self._table = read_table(self._path, _SCHEMA)

    def related_to(self, entries: Sequence[Version]) -> list[Fingerprint]:
        """Just those that share a key with an entry, so that a poll costs no more as a feed's past grows."""
        if not len(self._table):
            return []
        wanted = to_table([entry.fingerprint for entry in entries], _SCHEMA)
        shared = [pc.is_in(self._table["dispatch_id"], wanted["dispatch_id"])]
        for key in ("guid", "link", "title", "text"):
            shared.append(pc.is_in(self._table[key], wanted[key].filter(pc.not_equal(wanted[key], 0))))
        in_family = pc.is_in(self._table["family"], wanted["family"])
        return to_rows(self._table.filter(pc.and_(in_family, reduce(pc.or_, shared))), Fingerprint)

    def save(self, changed: Sequence[Fingerprint]) -> None:
        if changed:
            added = to_table(changed, _SCHEMA)
            kept = self._table.filter(pc.invert(pc.is_in(self._table["dispatch_id"], added["dispatch_id"])))
            write_table(self._path, pa.concat_tables([kept, added]).sort_by("dispatch_id"))


def recognise(store: Store, shard: int, entries: Sequence[Version]) -> tuple[list[Dispatch], list[Reject]]:
    register, horizon = Register(store, shard), store.horizon()
    known = {fingerprint.dispatch_id: fingerprint for fingerprint in register.related_to(entries)}
    dispatches, changed, too_old = [], [], []
    for dispatch, fingerprint in identify(entries, known.values()):
        if dispatch.published >= horizon:
            dispatches.append(dispatch)
            if known.get(dispatch.dispatch_id) != fingerprint:
                changed.append(fingerprint)
        elif dispatch.dispatch_id not in known:
            detail = f"published {dispatch.published:%Y-%m-%d}, in the part of the archive that was pruned"
            too_old.append(Reject(dispatch.feed, "pruned", detail, f"{dispatch.title} {dispatch.url or ''}".strip()))
    register.save(changed)
    return dispatches, too_old
