"""The register of every version that the store has read, by which entries are recognised when they come again.

It is written before the archive, so an entry gets the same id and dates however often a run is killed. It outlives
pruning and forgetting, so that what they took does not come back as news.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, reduce

import pyarrow as pa
import pyarrow.compute as pc

from ....core.identity import Fingerprint, History, Version, fingerprint_of, identify, versions_of
from ....core.model import Dispatch, ReadResult, Reject
from .. import files
from .forgotten import Forgotten
from .queries import Store
from .tables import DISPATCHES, INSTANT, DamageError, among, read_table, schema_of, to_rows, to_table, write_table

# Part of the store's format.
SHARDS = 32
_KEYS = ("guid", "link", "title", "text")
FINGERPRINTS = schema_of(
    Fingerprint._fields,
    family=pa.int64(),
    utc_offset=pa.int16(),
    **dict.fromkeys([*_KEYS, "page", "source"], pa.uint32()),
    **dict.fromkeys(["published", "updated", "seen", "arrived"], INSTANT),
    **dict.fromkeys(["is_fetched", "is_current"], pa.bool_()),
)


def shard_of(version: Version | Fingerprint) -> int:
    return version.family % SHARDS


def shard_path(store: Store, shard: int) -> str:
    return store.path("_register", f"{shard:02}")


def recognise(store: Store, shard: int, versions: Sequence[Version]) -> tuple[list[History], list[Reject]]:
    """The histories to archive, and the rejects of what was pruned or forgotten."""
    # An edit may change two days and two tables, so it is put down whole first, and read again after a kill.
    journal = store.path("_edits", f"{shard:02}")
    unfinished = to_rows(read_table(journal, DISPATCHES), Dispatch)
    if not (versions := [*versions_of(ReadResult("", "archive", unfinished)), *versions]):
        return [], []
    table = read_table(shard_path(store, shard), FINGERPRINTS)
    known = _related(table, versions)
    dispatch_table, horizon, forgotten = cache(store.dispatch_table), store.horizon(), Forgotten.of(store)

    def read_current(current: Fingerprint) -> Dispatch | None:
        with suppress(DamageError):
            day = dispatch_table(current.published.date())
            return next(iter(to_rows(day.filter(among(day, [current.dispatch_id])), Dispatch)), None)
        return None

    histories, rejects = [], list[Reject]()
    was_current, registered = {one.dispatch_id: one for one in known if one.is_current}, set(known)
    for history in identify(versions, known, read_current):
        before = was_current.get(history.dispatch_id, history.current_fingerprint)
        if forgotten.covers(history, history.dispatch_id in was_current):
            rejects += _rejects(history, registered, "forgotten", "it was erased by `newsbeam forget`")
        elif (oldest := min(before.published, history.current_fingerprint.published)) < horizon:
            detail = f"published {oldest:%Y-%m-%d}, in the part of the archive that was pruned"
            rejects += _rejects(history, registered, "pruned", detail)
        else:
            histories.append(history)
    changed = [one for one in histories if one.is_changed]
    if edits := [row for one in changed if len(one.fingerprints) > 1 for row in one.rows.values()]:
        write_table(journal, to_table([*unfinished, *edits], DISPATCHES))
    if changed:
        kept = table.filter(pc.invert(among(table, [one.dispatch_id for one in changed])))
        added = to_table([fingerprint for one in changed for fingerprint in one.fingerprints], FINGERPRINTS)
        write_table(shard_path(store, shard), pa.concat_tables([kept, added]).sort_by("dispatch_id"))
    return histories, rejects


def unfinished_edits(store: Store) -> list[str]:
    return list(files.sizes_under(store.path("_edits")))


def _related(table: pa.Table, versions: Sequence[Version]) -> list[Fingerprint]:
    """Just the histories that share a key with a version, so that a poll costs no more as a feed's past grows."""
    if not len(table):
        return []
    wanted = to_table([fingerprint_of(one.dispatch, one.family) for one in versions], FINGERPRINTS)
    shared = [pc.is_in(table[key], wanted[key].filter(pc.not_equal(wanted[key], 0))) for key in _KEYS]
    has_key = reduce(pc.or_, shared, pc.is_in(table["dispatch_id"], wanted["dispatch_id"]))
    ids = table["dispatch_id"].filter(pc.and_(pc.is_in(table["family"], wanted["family"]), has_key))
    return to_rows(table.filter(pc.is_in(table["dispatch_id"], ids)), Fingerprint)


def _rejects(history: History, registered: set[Fingerprint], reason: str, detail: str) -> Iterable[Reject]:
    """Of the versions that are new. The others were archived in their time."""
    for at, row in history.rows.items():
        if registered.isdisjoint(history.fingerprints[at]._replace(is_current=was) for was in (True, False)):
            raw = "" if reason == "forgotten" else f"{row.title} {row.url or ''}\n\n{row.text}".strip()
            yield Reject(row.feed, reason, detail, raw)
