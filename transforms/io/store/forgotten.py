"""What `forget` has erased, as ids and digests, so that it does not come back."""

from typing import Any, NamedTuple, Self

from ....core.identity import History
from ....core.intake.links import canonical_link
from ....core.model import Dispatch
from .layout import digest_of
from .queries import Store


class Forgotten(NamedTuple):
    ids: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()  # by which it is known under another id
    is_pending: bool = False  # the erasing, or the pages' renewal after it, has not finished

    @classmethod
    def of(cls, store: Store) -> Self:
        def parse(saved: Any) -> tuple[frozenset[str], frozenset[str], bool]:
            return frozenset(saved["ids"]), frozenset(saved["marks"]), saved["is_pending"]

        fields = store.note("forgotten").read(parse, None)
        return cls(*fields) if fields else cls()

    def save(self, store: Store) -> None:
        store.note("forgotten").write(
            {"ids": sorted(self.ids), "marks": sorted(self.marks), "is_pending": self.is_pending}
        )

    def covers(self, history: History, is_known: bool) -> bool:
        """A dispatch that `forget` left in the store stays, whatever it shares with one that went."""
        if is_known or not self.marks:
            return history.dispatch_id in self.ids
        marks = (mark for row in history.rows.values() for mark in (article_mark(row), link_mark(row.url or "")))
        return history.dispatch_id in self.ids or not self.marks.isdisjoint(marks)


def article_mark(row: Dispatch) -> str:
    return digest_of("article", canonical_link(row.url) if row.url else row.source, row.title, row.text)


def link_mark(url: str) -> str:
    return digest_of("link", canonical_link(url))


def source_mark(source: str) -> str:
    """It only shows that the source was named: its later articles are taken in."""
    return digest_of("source", source.casefold())


def reject_mark(raw: str) -> str:
    return digest_of("reject", raw)
