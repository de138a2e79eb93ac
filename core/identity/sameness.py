"""Whether an entry is a version of a known dispatch.

No key can be trusted alone. Feeds give one GUID or one link to many articles, and files reuse their ids. So a match
needs a key and like content, and the weaker the key or the longer the gap, the more alike. In doubt, they are two.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cached_property

from ..intake.links import canonical_link
from ..model import Dispatch
from .likeness import LONGEST_STOCK_PHRASE, likeness
from .versions import Fingerprint

_ALIKE, _VERY_ALIKE = 0.6, 0.8
# Less than a day, so that a daily bulletin at one address is not an edit of yesterday's.
_NEAR = timedelta(hours=20)
# A page that changes under so much later a date is a live page, and what it said before was that day's news.
_LIVE_PAGE = timedelta(days=2)
_ROW_NUMBER = re.compile(r"(?:(?:row|line|item|entry)[-_ #]?)?\d{1,7}", re.IGNORECASE)


@dataclass
class Comparison:
    dispatch: Dispatch
    new: Fingerprint  # the dispatch's
    old: Fingerprint  # of the known dispatch's current version
    read_old: Callable[[], Dispatch | None]  # None where that was pruned or forgotten
    is_link_shared: bool  # with other entries of its document, like the next
    is_text_shared: bool
    is_in_same_document: bool  # another entry there is a version of the known dispatch

    def is_same_article(self) -> bool:
        if self.is_in_same_document and not self._may_be_listed_twice:
            return False
        return self._is_relisted() if self.new.words == self.old.words else self._is_edited()

    def is_rewritten_later(self) -> bool:
        """A live page may keep even its date of publication, and show its new day only as that of its update."""
        new, old = self.new, self.old
        is_later = bool(new.updated and old.own_date and new.updated - old.own_date >= _NEAR)
        return is_later and new.stated == old.stated and self._same_link and self._likeness < _ALIKE

    def _is_relisted(self) -> bool:
        """The same words, under another date, key or source."""
        new, old = self.new, self.old
        same_date = new.stated == old.stated
        if new.source != old.source:  # mended, unless another outlet carries the same wire
            is_anchored = self._same_guid or self._same_link or (same_date and self._same_feed)
            return is_anchored and (not self._other_page or (self._firm_guid and self._same_feed))
        if self._same_guid:
            return self._firm_guid or self._is_feed or same_date or self._same_link or bool(new.text)
        if new.guid and old.guid:
            return not self._other_page and (same_date or (new.link == old.link and (self._is_near or self._own_text)))
        # Some feeds date every item anew each time they are built.
        is_redated = new.link == old.link and (self._is_feed or bool(new.text))
        return is_redated or (same_date and not self._other_page)

    def _is_edited(self) -> bool:
        new, old = self.new, self.old
        same_title = new.title == old.title != 0
        if new.source != old.source and not (self._same_link or (self._firm_guid and self._same_feed)):
            return False
        if new.guid and old.guid and not self._same_guid:
            is_anchored = self._same_instant or new.text == old.text != 0
            bar = _ALIKE if is_anchored else _VERY_ALIKE if same_title else None
            return self._same_link and self._is_near and bar is not None and self._likeness >= bar
        if self._is_dated_alike(same_title):
            return not self.is_rewritten_later()
        if new.link == old.link != 0 and self._gap is not None and self._gap >= _LIVE_PAGE:
            return False
        if self._same_guid:
            return self._likeness >= (_ALIKE if self._is_near and (self._firm_guid or same_title) else _VERY_ALIKE)
        has_key = self._same_link or (same_title and self._same_feed and not self._other_page)
        bar = _ALIKE if self._same_link and same_title else _VERY_ALIKE
        return has_key and (self._is_near or self._gap is None) and self._likeness >= bar

    def _is_dated_alike(self, same_title: bool) -> bool:
        """Where keys and date agree so well, even a wholly new text is an edit."""
        if self._other_page or (self.is_in_same_document and (self._is_feed or not self._firm_guid)):
            return False
        if self._same_instant:
            return self._firm_guid or self._same_link or (same_title and (self._same_feed or self._same_guid))
        same_day = self._local(self.new.published).date() == self._local(self.old.published).date()
        return self._firm_guid and same_day and (self._same_link or (same_title and self._gap == timedelta(0)))

    @property
    def _may_be_listed_twice(self) -> bool:
        """A file may have a correction appended. A feed's entries are other articles, unless a GUID says not."""
        if self.new.words == self.old.words:
            return self._same_guid and not self._is_feed
        return self._firm_guid if self._is_feed else self._same_guid or self._same_link

    @cached_property
    def _likeness(self) -> float:
        if old := self.read_old():
            return likeness(self.dispatch, old, self._own_text)
        if self.new.text == self.old.text and self._own_text:
            return 1.0
        return _ALIKE if self.new.title == self.old.title != 0 else 0.0

    @property
    def _is_feed(self) -> bool:
        return self.dispatch.feed_kind == "feed"

    @property
    def _same_feed(self) -> bool:
        return self._is_feed or self.new.feed == self.old.feed != ""

    @property
    def _same_guid(self) -> bool:
        return self.new.guid == self.old.guid != 0

    @property
    def _firm_guid(self) -> bool:
        return self._same_guid and not _ROW_NUMBER.fullmatch(self.dispatch.guid or "")

    @property
    def _same_link(self) -> bool:
        """An article's own: no home page, nor one that the document gives to many."""
        is_article = re.search("://[^/?#]+[/?#].", canonical_link(self.dispatch.url or "")) is not None
        return self.new.link == self.old.link and is_article and not self.is_link_shared

    @property
    def _other_page(self) -> bool:
        """With other words, a query may well be what tells two pages apart."""
        ours, theirs = (one.page if self.new.words == self.old.words else one.link for one in (self.new, self.old))
        return bool(ours and theirs and ours != theirs)

    @property
    def _own_text(self) -> bool:
        return len(self.dispatch.text) > LONGEST_STOCK_PHRASE and not self.is_text_shared

    @property
    def _gap(self) -> timedelta | None:
        return abs(self.new.stated - self.old.stated) if self.new.stated and self.old.stated else None

    @property
    def _is_near(self) -> bool:
        return abs(self.new.published - self.old.published) < _NEAR

    @property
    def _same_instant(self) -> bool:
        """A bare day is too little."""
        return self._gap == timedelta(0) and self._local(self.new.published).time() != time.min

    def _local(self, instant: datetime) -> datetime:
        return instant + timedelta(minutes=self.new.utc_offset or 0)
