"""Mail and chat, through Apprise. A destination's URL holds secrets, so no message or log may show it."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from ....core.errors import NewsbeamError, UsageError
from ....transforms.io.store import Store, save_place
from ..editions import Edition, read_edition
from ..forms import render_edition
from ..forms.escaping import one_line
from ..forms.layout import heading
from ..selection import Selection
from ..telling import MOST_IN_FULL
from .unread import read_unread

_SHORT_MESSAGE = 10_000  # characters. A service that takes no more is a chat
_CALLS_EVERYONE = re.compile(r"(?<=@)(?=everyone|here|channel|all|room)|(?<=<)(?=[!@#])", re.IGNORECASE)


class Destination:
    def __init__(self, url: str, number: int) -> None:
        """`env:NAME` stands for the URL in that environment variable."""
        from apprise import Apprise

        if variable := re.fullmatch(r"env:(\w+)", url):
            url = os.environ.get(variable[1], "")
            if not url:
                raise UsageError(f"send: the environment variable {variable[1]} is not set")
        self._service: Any = None
        with _silence(), suppress(Exception):
            self._service = Apprise.instantiate(url)
        if self._service is None:
            raise UsageError(f"send: destination {number} is no Apprise URL, such as mailtos://USER:PASSWORD@HOST")
        self._has_own_overflow = "overflow=" in url
        self.name = f"destination {number} ({self._service.service_name})"

    def send(self, edition: Edition, format: str | None) -> bool:
        """By default, mail gets a page, a chat its top stories, and anything else the whole text."""
        from apprise import Apprise, OverflowMode

        formats = self._service.notify_format
        is_chat = self._service.body_maxlen <= _SHORT_MESSAGE
        prefers_html = (formats[0] if isinstance(formats, tuple) else formats) == "html"
        format = format or ("mail" if prefers_html and not is_chat else "text")
        if is_chat and not edition.selection.top and (cut := len(edition.items[MOST_IN_FULL:])):
            edition = edition._replace(items=edition.items[:MOST_IN_FULL], left_out=cut)
        body = render_edition(edition, format)
        if is_chat:
            body = _CALLS_EVERYONE.sub("\u200b", body)
        if is_chat and not self._has_own_overflow:
            self._service.overflow_mode = OverflowMode.SPLIT
        body_format = {"mail": "html", "html": "html", "markdown": "markdown"}.get(format, "text")
        # Where a service has no titles, Apprise would put this one above the body's own heading.
        title = one_line(heading(edition)) if self._service.title_maxlen else ""
        with _silence(), suppress(Exception):
            return bool(Apprise(self._service).notify(body, title, body_format=body_format))
        return False


def send_briefing(
    store: Store,
    selection: Selection,
    destinations: Sequence[Destination],
    reader: str | None,
    format: str | None = None,
    now: datetime | None = None,
    clock: datetime | None = None,
) -> bool:
    """Returns whether there was anything to send. The reader's place moves only if every destination took it."""
    edition, place = (
        read_unread(store, reader, selection, now) if reader else (read_edition(store, selection, now, clock), {})
    )
    # Silence must not pass for a quiet day when the feeds are down.
    has_news = bool(edition.items or edition.near_misses or not reader or (edition.feeds and edition.feeds.is_alarming))
    if has_news and (failed := [one.name for one in destinations if not one.send(edition, format)]):
        raise NewsbeamError(f"could not send to {' or '.join(failed)}: `apprise -vv -b test URL` shows why")
    if reader:
        save_place(store, reader, place)
    return has_news


@contextmanager
def _silence() -> Iterator[None]:
    """Apprise and the libraries under it log addresses."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)
