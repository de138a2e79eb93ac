"""A version as it was read, and what is kept of it to recognise it again."""

import re
from datetime import datetime
from hashlib import blake2b
from typing import Literal, NamedTuple
from zlib import crc32

from ..intake.links import canonical_link, is_web_url
from ..intake.secrets import without_digests
from ..model import Dispatch, ReadResult

_MINTED = re.compile("[0-9a-f]{16}")


class Version(NamedTuple):
    dispatch: Dispatch
    family: int  # only versions of one family are compared, so families can be dealt to workers
    # A whole feed or file, a user's loose rows, or the rows of a store, which have their ids and times of arrival.
    origin: Literal["document", "rows", "archive"]
    document: tuple[datetime, float, str]  # the same for the entries of one document, and in the order of arrival
    position: tuple[int, int]  # in its document; of two versions, the later comes last


class Fingerprint(NamedTuple):
    """It holds no text: the keys, `title`, `text` and `source` are checksums, and 0 where they are empty."""

    dispatch_id: str
    family: int
    guid: int
    link: int
    page: int  # the link without its query
    title: int
    text: int
    source: int
    feed: str
    published: datetime
    date_origin: str
    utc_offset: int | None
    updated: datetime | None
    seen: datetime
    arrived: datetime
    is_fetched: bool  # its text is the article behind the entry
    is_current: bool

    @property
    def words(self) -> tuple[int, int]:
        return self.title, self.text

    @property
    def stated(self) -> datetime | None:
        """The date of publication, if the entry has one of its own."""
        return self.published if self.date_origin == "entry" else None

    @property
    def own_date(self) -> datetime | None:
        """When the publisher says that it was made."""
        return max(filter(None, (self.updated, self.stated)), default=None)


def versions_of(result: ReadResult) -> list[Version]:
    origin: Literal["document", "rows", "archive"] = "document" if result.feed else "rows"
    if result.kind == "archive":
        origin = "archive"
    versions = []
    for number, dispatch in enumerate(result.dispatches):
        position = (0, 0) if origin == "rows" else (result.part, number)  # a pipeline's rows have no order
        if result.kind == "feed":
            dispatch, position = dispatch._replace(feed_kind="feed"), (0, -number)  # a feed lists the newest first
        elif origin == "rows" and not dispatch.feed and _MINTED.fullmatch(dispatch.dispatch_id):
            dispatch = dispatch._replace(feed_kind="named")  # or it would later pass for an id of ours
        if origin != "archive":
            dispatch = dispatch._replace(arrived=dispatch.seen)
        document = (dispatch.arrived, result.modified, dispatch.feed)
        versions.append(Version(dispatch, family_of(dispatch), origin, document, position))
    return versions


def has_users_id(dispatch: Dispatch) -> bool:
    """Such an id names one dispatch through any edit."""
    return dispatch.feed_kind == "named" or bool(dispatch.dispatch_id and not _MINTED.fullmatch(dispatch.dispatch_id))


def family_of(dispatch: Dispatch) -> int:
    """The entries of one feed, by the part of its name that outlasts a new token or folder; or records with one key."""
    if has_users_id(dispatch):
        name = dispatch.dispatch_id
    elif dispatch.feed_kind != "feed":
        name = _first_key(dispatch)
    else:
        name = without_digests(dispatch.feed) if is_web_url(dispatch.feed) else re.split(r"[/\\]", dispatch.feed)[-1]
    return int(digest(name)[:15], 16)


def fingerprint_of(dispatch: Dispatch, family: int) -> Fingerprint:
    link = canonical_link(dispatch.url) if dispatch.url else ""
    guid = canonical_link(dispatch.guid) if dispatch.guid else ""
    return Fingerprint(
        dispatch_id=dispatch.dispatch_id,
        family=family,
        guid=crc32(guid.encode()),
        link=crc32(link.encode()),
        page=crc32(link.partition("?")[0].encode()),
        title=crc32(dispatch.title.encode()),
        text=crc32(dispatch.text.encode()),
        source=crc32(dispatch.source.encode()),
        feed=dispatch.feed,
        published=dispatch.published,
        date_origin=dispatch.date_origin,
        utc_offset=dispatch.utc_offset,
        updated=dispatch.updated,
        seen=dispatch.seen,
        arrived=dispatch.arrived,
        is_fetched=dispatch.text_origin == "page",
        is_current=False,
    )


def new_id(dispatch: Dispatch) -> str:
    """For the dispatch of which this is the first version."""
    keys = dispatch.guid or "", canonical_link(dispatch.url) if dispatch.url else ""
    stated = str(dispatch.published.timestamp()) if dispatch.date_origin == "entry" else ""
    place = dispatch.feed if dispatch.feed_kind == "feed" else _first_key(dispatch)
    return digest("\0".join((place, *keys, dispatch.title, dispatch.text, dispatch.source, stated)))


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _first_key(dispatch: Dispatch) -> str:
    return dispatch.guid or (dispatch.url and canonical_link(dispatch.url)) or dispatch.title or dispatch.text
