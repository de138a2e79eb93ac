"""Bringing a store of format 1 to format 2, in place.

The store is marked first, so that older releases keep out, and the mark is cleared last. Each step can be repeated,
so the writer that follows a kill simply takes them all again.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ....core.identity import Fingerprint, family_of, fingerprint_of
from ....core.intake.secrets import feed_name, scrub, without_secrets
from ....core.model import Dispatch, Reject, Source, Summary
from .. import files
from .archive import write_day, write_empty_versions
from .queries import Store
from .register import FINGERPRINTS, SHARDS, shard_of, shard_path
from .stale import record_stale
from .summaries import rewrite_summaries
from .tables import DISPATCHES, REJECTS, DamageError, read_table, to_rows, to_table, write_table

_OLD_REGISTER = "_fingerprints"


def migrate(store: Store) -> Store:
    """The caller holds the lock. The carries are left to `adopt_model`, as after any other change of model."""
    if store.is_migrated:
        return store
    from ..sources.http import clean_feed_notes  # which imports this package

    store.save()
    clean_feed_notes(store)
    store.note("files").delete()  # what was rejected as a repeat may be a correction
    # The old register is the only record of a pruned dispatch's feed, so it goes last.
    if not files.exists(shard_path(store, SHARDS - 1)):
        known = _old_fingerprints(store)
        _rewrite_summaries(store, {name: one.feed for name, one in known.items() if feed_name(one.feed) != one.feed})
        _rewrite_rejects(store)
        _write_register(store, known, _rewrite_archive(store, known))
    for path in files.sizes_under(store.path(_OLD_REGISTER)):
        files.delete(path, with_empty_folder=True)
    store = replace(store, is_migrated=True)
    store.save()
    return store


def _old_fingerprints(store: Store) -> dict[str, Fingerprint]:
    rows = (
        row
        for path in files.sizes_under(store.path(_OLD_REGISTER))
        for row in pq.read_table(pa.BufferReader(files.read(path))).drop_columns("stated").to_pylist()
    )
    added: dict[str, Any] = {"updated": None, "is_fetched": False, "is_current": True}
    return {row["dispatch_id"]: Fingerprint(**row, **added, page=row["link"], arrived=row["seen"]) for row in rows}


def _rewrite_summaries(store: Store, private_feeds: Mapping[str, str]) -> None:
    """Reading gives the rows their new columns, so they only have to be cleaned and written back."""
    for window in store.windows():
        try:
            rewrite_summaries(store, window, [_cleaned(row, private_feeds) for row in store.summaries(window)])
        except DamageError:
            record_stale(store, "damaged", [window])  # the archive can give it again, unless that was pruned


def _cleaned(row: Summary, private_feeds: Mapping[str, str]) -> Summary:
    for feed in {private_feeds[one.dispatch_id] for one in row.sources if one.dispatch_id in private_feeds}:
        sources = [
            one._replace(
                guid=one.guid and scrub(one.guid, feed),
                url=one.url and scrub(one.url, feed),
                title=scrub(one.title, feed),
                source=scrub(one.source, feed),
            )
            if private_feeds.get(one.dispatch_id) == feed
            else one
            for one in row.sources
        ]
        sentences = [one._replace(text=scrub(one.text, feed)) for one in row.sentences]
        row = row._replace(sources=sources, sentences=sentences, keywords=[scrub(word, feed) for word in row.keywords])
        row = row._replace(headline=scrub(row.headline, feed), summary=scrub(row.summary, feed))
    return row


def _rewrite_rejects(store: Store) -> None:
    with suppress(DamageError):
        table = read_table(store.rejects_path, REJECTS)
        rows = zip(to_rows(table, Reject), table["seen"].to_pylist(), strict=True)
        write_table(store.rejects_path, to_table([(*_cleaned_reject(one), seen) for one, seen in rows], REJECTS))


def _cleaned_reject(reject: Reject) -> Reject:
    """Of a pipeline's own row, only the raw record may name the feed."""
    feed = reject.feed or "".join(re.findall(r'"feed": "([^"]+)"', reject.raw)[:1])
    return Reject(feed_name(feed), reject.reason, scrub(reject.detail, feed), scrub(reject.raw, feed))


def _rewrite_archive(store: Store, known: Mapping[str, Fingerprint]) -> dict[str, Fingerprint]:
    """Returns the archived dispatches' fingerprints, taken anew. A damaged day waits for its sources."""
    write_empty_versions(store)
    taken: dict[str, Fingerprint] = {}
    for day in store.days():
        with suppress(DamageError):
            rows = [_marked(without_secrets(row), known) for row in store.dispatches(day)]
            write_day(store, day, to_table(rows, DISPATCHES))
            taken |= {row.dispatch_id: fingerprint_of(row, family_of(row))._replace(is_current=True) for row in rows}
    return taken


def _marked(row: Dispatch, known: Mapping[str, Fingerprint]) -> Dispatch:
    """Only its family showed that an id which looks like one of ours was the user's own."""
    named = row._replace(feed_kind="named")
    is_named = row.dispatch_id in known and known[row.dispatch_id].family == family_of(named) != family_of(row)
    return named if is_named else row


def _write_register(store: Store, known: Mapping[str, Fingerprint], taken: Mapping[str, Fingerprint]) -> None:
    shards: list[list[Fingerprint]] = [[] for _ in range(SHARDS)]
    pruned = {name: _renamed(one) for name, one in known.items() if name not in taken}
    for one in (*taken.values(), *_with_todays_links(store, pruned).values()):
        shards[shard_of(one)].append(one)
    for shard, fingerprints in enumerate(shards):
        write_table(shard_path(store, shard), to_table(fingerprints, FINGERPRINTS).sort_by("dispatch_id"))


def _with_todays_links(store: Store, pruned: dict[str, Fingerprint]) -> dict[str, Fingerprint]:
    """Links have lost their secrets and session ids. Those of pruned dispatches are in the frozen summaries."""
    horizon = store.horizon()
    for window in (window for window in store.windows() if window.end <= horizon):
        with suppress(DamageError):
            for source in to_rows(store.source_table(window), Source):
                if old := pruned.get(source.dispatch_id):
                    new = fingerprint_of(Dispatch(guid=source.guid, url=source.url), old.family)
                    pruned[old.dispatch_id] = old._replace(guid=new.guid, link=new.link, page=new.page)
    return pruned


def _renamed(pruned: Fingerprint) -> Fingerprint:
    """A feed's family was made from its whole name."""
    feed = feed_name(pruned.feed)
    is_feed = pruned.family == family_of(Dispatch(guid=pruned.feed))
    return pruned._replace(
        feed=feed, family=family_of(Dispatch(feed=feed, feed_kind="feed")) if is_feed else pruned.family
    )
