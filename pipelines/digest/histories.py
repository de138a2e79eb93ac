"""Stories' earlier rows, for their pages and for their entries in a feed."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta

import pyarrow as pa
import pyarrow.compute as pc

from ...core.model import Summary, Window
from ...transforms.io.store import Store, to_rows
from .stories import breadth_of

# A topic's story never ends. This bound keeps a refresh from reading the whole store for its sake.
LOOK_BACK = timedelta(days=30)


def histories(store: Store, windows: Sequence[Window], ends: Mapping[str, datetime]) -> Iterator[list[Summary]]:
    """The rows of some stories, each given with a time by which it had ended.

    It is one pass from the newest window back, which reads a window only while a story may reach into it.
    """
    waiting = sorted(ends, key=ends.__getitem__)
    followed: dict[str, list[Summary]] = {}
    for window in reversed(windows):
        while waiting and ends[waiting[-1]] > window.start:
            followed[waiting.pop()] = []
        for story_id, rows in list(followed.items()):
            if rows and (not rows[-1].is_update or rows[0].window_start - window.start >= LOOK_BACK):
                yield followed.pop(story_id)[::-1]
        if followed:
            table = store.summary_table(window)
            for row in to_rows(table.filter(pc.is_in(table["story_id"], pa.array(followed, pa.string()))), Summary):
                followed[row.story_id].append(row)
    yield from (rows[::-1] for rows in followed.values() if rows)


def headline_of(rows: Sequence[Summary]) -> str:
    """That of the story's most widely covered window: its last may hold one stray comment."""
    breadths = [breadth_of(row.sources) for row in rows]
    widest = [row for row, breadth in zip(rows, breadths, strict=True) if breadth == max(breadths)]
    # Of equals, the last has the current figures. But of lone reports, only the first is sure to tell the event.
    return widest[-1 if max(breadths).reports > 1 else 0].headline
