"""What a server answered."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import NamedTuple

from .options import LONGEST_RETRY_AFTER


class Response(NamedTuple):
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes = b""  # read only after a success
    moved_to: str | None = None  # where permanent redirects led

    @property
    def is_success(self) -> bool:
        return self.status in (HTTPStatus.OK, HTTPStatus.NON_AUTHORITATIVE_INFORMATION)

    @property
    def is_busy(self) -> bool:
        """The same request may well succeed later."""
        return self.status == HTTPStatus.TOO_MANY_REQUESTS or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR

    @property
    def asks_for_rest(self) -> bool:
        return self.status == HTTPStatus.TOO_MANY_REQUESTS or (self.is_busy and "Retry-After" in self.headers)

    @property
    def status_line(self) -> str:
        """In the standard's words, not the server's."""
        phrases = {status.value: status.phrase for status in HTTPStatus}
        return f"HTTP {self.status} {phrases.get(self.status, '')}".strip()

    def retry_after(self, now: datetime) -> timedelta:
        text = self.headers.get("Retry-After", "")
        try:
            if text.isdecimal():
                seconds = float(text)
            else:
                instant = parsedate_to_datetime(text)
                seconds = (instant.replace(tzinfo=instant.tzinfo or UTC) - now).total_seconds()
        except (ValueError, OverflowError):
            seconds = 0
        return timedelta(seconds=min(max(seconds, 0), LONGEST_RETRY_AFTER.total_seconds()))
