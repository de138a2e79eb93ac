"""What the commands that print stories share."""

import shutil
import sys

from ...transforms.io.store import Store
from ..terminal import say

_WIDEST = 100


def open_to_read(root: str) -> Store:
    store = Store.open(root)
    if store.stale_windows():
        say(f"newsbeam: some summaries are stale. `newsbeam run --output {root}` brings them up to date")
    return store


def text_width() -> int | None:
    return min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None


def show(document: str) -> None:
    # Always UTF-8: the pages declare it, and a scheduler's locale often can't spell the news.
    sys.stdout.buffer.write(document.encode(errors="replace"))
    sys.stdout.flush()
