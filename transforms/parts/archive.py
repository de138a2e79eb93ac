"""Adding what was read to a store's archive."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from ...core.intake.identity import Entry, entries_of, identify
from ...core.model import Dispatch, ReadResult, Reject
from ...core.topics import assign_topics
from ..io.store.archive import add_dispatches, add_rejects
from ..io.store.fingerprints import Register, shard_of
from ..io.store.layout import Store
from ..io.store.lock import Lease
from ..io.store.tally import Tally
from .metrics import count
from .shuffle import GroupInParcels, WhenAllDone
from .steps import bulk_flat_map, bulk_map, spread

# The key of all that is no dispatch. It shares their shuffles, as not every runner has side outputs.
_REST = "rest"
# Days are dealt into so many sets, each with one record of its stale windows.
_SETS_OF_DAYS = 32


class ArchiveEntries(beam.PTransform[Any, Any]):
    """From `ReadResult`s to one `Tally`, when they are archived and the windows that they change are marked stale."""

    def __init__(self, store: Store, lease: Lease, now: datetime) -> None:
        super().__init__()
        self._store, self._lease, self._now = store, lease, now

    def expand(self, results: PCollection[Any]) -> Any:
        return (
            results
            | bulk_flat_map(_key_by_shard)
            | "ByShard" >> GroupInParcels()
            | bulk_flat_map(spread(_recognise, self._store, self._lease))
            | "ByDay" >> GroupInParcels()
            | bulk_map(spread(_archive, self._store, self._lease, self._now))
            | WhenAllDone()
            | "Total" >> bulk_map(Tally.total)
        )


def archive_in_place(results: Iterable[ReadResult], store: Store, lease: Lease, now: datetime) -> Tally:
    """The same steps in this process, for a stream's small batches."""
    shards = _grouped(keyed for result in results for keyed in _key_by_shard(result))
    days = _grouped(keyed for shard, entries in shards for keyed in _recognise(shard, entries, store, lease))
    return Tally.total(_archive(key, values, store, lease, now) for key, values in days)


def _grouped(keyed: Iterable[tuple[str, list[Any]]]) -> Iterable[tuple[str, list[Any]]]:
    groups: dict[str, list[Any]] = defaultdict(list)
    for key, values in keyed:
        groups[key] += values
    return groups.items()


def _key_by_shard(result: ReadResult) -> Iterator[Any]:
    shards = defaultdict(list)
    for entry in entries_of(result):
        shards[str(shard_of(entry))].append(entry)
    yield from shards.items()
    yield _REST, [(len(result.dispatches), result._replace(dispatches=()))]


def _recognise(shard: str, entries: list[Any], store: Store, lease: Lease) -> Iterator[Any]:
    if shard == _REST:
        yield shard, entries
        return
    lease.renew()
    dispatches, too_old = _register(store, int(shard), entries)
    days = defaultdict(list)
    for dispatch in assign_topics(dispatches, store.settings.topics):
        days[str(dispatch.published.toordinal() % _SETS_OF_DAYS)].append(dispatch)
    yield from days.items()
    if too_old:
        yield _REST, [(-len(too_old), ReadResult("", "records", rejects=too_old))]


def _register(store: Store, shard: int, entries: Sequence[Entry]) -> tuple[list[Dispatch], list[Reject]]:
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


def _archive(key: str, values: list[Any], store: Store, lease: Lease, now: datetime) -> Tally:
    lease.renew()
    if key == _REST:
        tally = _keep_rejects(store, values, now)
    else:
        added, edited = add_dispatches(store, key, values)
        tally = Tally(Counter(new=added, edited=edited))
    for name, amount in tally.counts.items():
        count(f"entries_{name}", amount)
    return tally


def _keep_rejects(store: Store, parts: Sequence[tuple[int, ReadResult]], now: datetime) -> Tally:
    tally, rejects = Tally(), Counter[Reject]()
    for accepted, result in parts:
        tally.counts.update(read=accepted + len(result.rejects), rejected=len(result.rejects))
        tally.failures += [result.failure] if result.failure else []
        # Two polls of a feed show the same faults again; two parts of a file show different ones.
        if result.kind == "feed":
            rejects |= Counter(result.rejects)
        else:
            rejects.update(result.rejects)
    add_rejects(store, rejects, now)
    return tally
