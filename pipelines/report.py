"""What a run did, for people and for schedulers."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from ..core.model import Failure
from ..transforms.io.store import Tally

_COUNTS = ("read", "rejected", "new", "edited", "stories", "unchanged_files")


@dataclass(frozen=True)
class Report:
    store: str
    tally: Tally
    unread_files: Sequence[Failure]
    failed_feeds: Sequence[Failure]
    feeds: int
    strict: bool

    @property
    def failures(self) -> list[Failure]:
        return [*self.unread_files, *self.failed_feeds]

    @property
    def exit_status(self) -> int:
        tolerated = 0 if self.strict else self.feeds / 2
        return 3 if self.unread_files or len(self.failed_feeds) > tolerated else 0

    def closing_line(self) -> str:
        counts = self.tally.counts
        edited = f", {counts['edited']:,} edited" if counts["edited"] else ""
        parts = [f"{counts['read']:,} read ({counts['new']:,} new{edited})", f"{counts['rejected']:,} rejected"]
        if counts["unchanged_files"]:
            parts.append(f"{_counted(counts['unchanged_files'], 'file', 'files')} unchanged")
        if self.failures:
            parts.append(f"{_counted(len(self.failures), 'input', 'inputs')} failed")
        stories = _counted(counts["stories"], "story", "stories")
        windows = _counted(len(self.tally.rewritten), "window", "windows")
        return f"{', '.join(parts)}, {stories} in {windows} written to {self.store}"

    def to_json(self) -> bytes:
        report = {
            "store": self.store,
            "exit_status": self.exit_status,
            **{name: self.tally.counts[name] for name in _COUNTS},
            "feeds": self.feeds,
            "failed_feeds": [failure._asdict() for failure in self.failed_feeds],
            "unread_files": [failure._asdict() for failure in self.unread_files],
            "rewritten_windows": sorted(self.tally.rewritten),
        }
        return json.dumps(report, indent=2).encode() + b"\n"


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
