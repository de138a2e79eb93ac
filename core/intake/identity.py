"""Which dispatch an entry is: a new one, or a version of one that was read before.

No key can be trusted alone. Feeds give one GUID or one link to many articles, and files reuse row numbers as ids.
Taking two articles for one would lose the first, so a match needs a key and some evidence beside it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime, time, timedelta
from hashlib import blake2b
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from ..model import Dispatch, ReadResult
from .links import canonical_link

# Less than a day, so that a daily bulletin at one address is not an edit of yesterday's.
_REDATED_WITHIN = timedelta(hours=20)
_LONGEST_STOCK_PHRASE = 50  # such as "Read the full story on our site."
_MINTED = re.compile("[0-9a-f]{16}")
_ROW_NUMBER = re.compile(r"(?:(?:row|line|item|entry)[-_ #]?)?\d{1,7}", re.IGNORECASE)


class Fingerprint(NamedTuple):
    """What is kept of a dispatch to recognise it. Texts are checksums, and 0 where the text is empty."""

    dispatch_id: str
    family: int
    guid: int
    link: int
    title: int
    text: int
    source: int
    stated: int  # the date that the latest version states
    feed: str  # this and the rest are the first version's, and an edit keeps them
    published: datetime
    date_origin: str
    seen: datetime
    utc_offset: int | None


class Version(NamedTuple):
    dispatch: Dispatch
    fingerprint: Fingerprint
    is_named: bool  # it came with an id, and is matched by that alone
    modified: float  # of its file


def entries_of(result: ReadResult) -> list[Version]:
    dispatches = result.dispatches
    if result.kind == "feed":
        dispatches = [dispatch._replace(feed_kind="feed") for dispatch in dispatches]
    return [_entry_of(dispatch, result) for dispatch in dispatches]


def _entry_of(dispatch: Dispatch, result: ReadResult) -> Version:
    link = canonical_link(dispatch.url) if dispatch.url else ""
    stated = str(dispatch.published.timestamp()) if dispatch.date_origin == "entry" else ""
    # Only entries of one family can match: those of one feed, or records with the same first key.
    family = dispatch.feed if dispatch.feed_kind == "feed" else dispatch.guid or link or dispatch.title or dispatch.text
    if dispatch.dispatch_id and not (dispatch.feed and _MINTED.fullmatch(dispatch.dispatch_id)):
        family = dispatch.dispatch_id  # a Python user's own
    parts = [
        part.encode()
        for part in (family, dispatch.guid or "", link, dispatch.title, dispatch.text, dispatch.source, stated)
    ]
    minted = _digest(b"\0".join(parts))
    fingerprint = Fingerprint._make(
        (
            dispatch.dispatch_id or minted,
            int(_digest(parts[0])[:15], 16),
            *map(crc32, parts[1:]),
            dispatch.feed,
            dispatch.published,
            dispatch.date_origin,
            dispatch.seen,
            dispatch.utc_offset,
        )
    )
    is_named = result.kind == "archive" or dispatch.dispatch_id not in ("", minted)
    return Version(dispatch, fingerprint, is_named, result.modified)


def identify(entries: Iterable[Version], known: Iterable[Fingerprint] = ()) -> list[tuple[Dispatch, Fingerprint]]:
    """The latest version of each dispatch among the entries. Whole families must come together."""
    families: dict[int, tuple[list[Version], dict[str, Fingerprint]]] = defaultdict(lambda: ([], {}))
    for entry in entries:
        families[entry.fingerprint.family][0].append(entry)
    for fingerprint in known:
        families[fingerprint.family][1][fingerprint.dispatch_id] = fingerprint
    return [found for members, earlier in families.values() for found in _identify_family(members, earlier)]


def latest_version(earlier: Dispatch | None, later: Dispatch) -> Dispatch:
    """A feed's teaser never replaces the article that was fetched for it."""
    if earlier and earlier.text_origin == "page" and later.text_origin != "page":
        return later._replace(text=earlier.text, text_origin="page", language=earlier.language)
    return later


def _identify_family(entries: list[Version], known: dict[str, Fingerprint]) -> list[tuple[Dispatch, Fingerprint]]:
    latest: dict[str, Dispatch] = {}
    entries.sort(key=lambda entry: (*_document_of(entry), entry.fingerprint[:8]))
    for _, members in groupby(entries, _document_of):
        document = list({entry.fingerprint.dispatch_id: entry for entry in members}.values())
        matches = _match(document, known) if known else {}
        for dispatch, fingerprint, *_ in document:
            if first := matches.get(fingerprint.dispatch_id):
                fingerprint = Fingerprint._make((first.dispatch_id, *fingerprint[1:8], *first[8:]))
                dispatch = dispatch._replace(**{name: getattr(first, name) for name in Fingerprint._fields[8:]})
            else:
                # An edited dispatch keeps its id, which its first version would be given again.
                while fingerprint.dispatch_id in known:
                    fingerprint = fingerprint._replace(dispatch_id=_digest(fingerprint.dispatch_id.encode()))
            known[fingerprint.dispatch_id] = fingerprint
            dispatch = Dispatch._make((fingerprint.dispatch_id, *dispatch[1:]))
            latest[dispatch.dispatch_id] = latest_version(latest.get(dispatch.dispatch_id), dispatch)
    return [(dispatch, known[dispatch_id]) for dispatch_id, dispatch in latest.items()]


def _document_of(entry: Version) -> tuple[datetime, float, str]:
    return entry.dispatch.seen, entry.modified, entry.dispatch.feed


def _match(document: Sequence[Version], known: dict[str, Fingerprint]) -> dict[str, Fingerprint]:
    """For each entry's own id, the known dispatch of which it is a version. Each is taken at most once."""
    named = (entry.fingerprint.dispatch_id for entry in document if entry.is_named)
    matches = {dispatch_id: known[dispatch_id] for dispatch_id in named if dispatch_id in known}
    taken = set(matches)
    checksums = Counter(checksum for entry in document for checksum in (entry.fingerprint.link, entry.fingerprint.text))
    repeated = {checksum for checksum, count in checksums.items() if count > 1}
    for key, is_version in _RULES:
        waiting = [entry for entry in document if not entry.is_named and entry.fingerprint.dispatch_id not in matches]
        if not waiting:
            break
        uses = Counter(key(entry.fingerprint) for entry in document)
        holders = defaultdict(list)
        for earlier in known.values():
            holders[key(earlier)].append(earlier)
        for entry in waiting:
            value = key(entry.fingerprint)
            if not value or uses[value] > 1:
                continue
            free = (earlier for earlier in holders[value] if earlier.dispatch_id not in taken)
            found = [one for one in free if is_version(entry, _agreement(entry, one, repeated, len(holders[value])))]
            if len(found) == 1:
                matches[entry.fingerprint.dispatch_id] = found[0]
                taken.add(found[0].dispatch_id)
    return matches


class _Agreement(NamedTuple):
    """What an entry and a known dispatch have in common, leaving out what many articles share."""

    guid: bool
    link: bool  # an article's own: no home page, nor one that the document repeats
    title: bool
    any_text: bool
    text: bool  # the article's own: no stock phrase
    instant: bool  # a time of day, under no other link
    near_in_time: bool
    source: bool
    feed: bool
    is_only_holder: bool  # no other known dispatch has the key


def _agreement(entry: Version, earlier: Fingerprint, repeated: set[int], holders: int) -> _Agreement:
    dispatch, now = entry.dispatch, entry.fingerprint
    local_time = (dispatch.published + timedelta(minutes=dispatch.utc_offset or 0)).time()
    same_instant = now.stated == earlier.stated != 0 and local_time != time.min
    is_own_text = now.text not in repeated and (same_instant or len(dispatch.text) > _LONGEST_STOCK_PHRASE)
    return _Agreement(
        guid=now.guid == earlier.guid,
        link=now.link == earlier.link and now.link not in repeated and _is_article(dispatch.url or ""),
        title=now.title == earlier.title != 0,
        any_text=now.text == earlier.text != 0,
        text=now.text == earlier.text != 0 and is_own_text,
        instant=same_instant and now.link == earlier.link,
        near_in_time=abs(now.published - earlier.published) < _REDATED_WITHIN,
        source=now.source == earlier.source,
        feed=now.feed == earlier.feed != "",
        is_only_holder=holders == 1,
    )


def _same_by_guid(entry: Version, same: _Agreement) -> bool:
    evidence = same.link + same.title + same.text + same.instant
    if _ROW_NUMBER.fullmatch(entry.dispatch.guid or ""):
        return evidence > 0 if same.feed else same.source and (same.text or evidence > 1)
    if same.feed:
        return evidence > 0 or entry.dispatch.feed_kind == "records"
    return same.source and evidence > 0


def _same_by_link(_: Version, same: _Agreement) -> bool:
    is_edit = same.text or same.near_in_time or (same.title and same.guid)
    return same.is_only_holder and same.link and same.source and is_edit


def _same_by_title(entry: Version, same: _Agreement) -> bool:
    # Some feeds date every item anew each time they are built.
    is_relisted = entry.dispatch.feed_kind == "feed" and (same.near_in_time or not entry.dispatch.text)
    is_edit = same.any_text or same.instant or is_relisted or (same.link and same.near_in_time)
    return same.feed and same.source and is_edit


def _is_article(url: str) -> bool:
    return re.search("://[^/?#]+[/?#].", canonical_link(url)) is not None


_RULES: list[tuple[Callable[[Fingerprint], Hashable], Callable[[Version, _Agreement], bool]]] = [
    (lambda one: one[1:8], lambda *_: True),
    (lambda one: one.guid, _same_by_guid),
    (lambda one: one.link, _same_by_link),
    (lambda one: one.title and (one.guid, one.link, one.title), _same_by_title),
]


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()
