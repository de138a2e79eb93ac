"""What a server answered."""

import re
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
    is_detour: bool = False  # a temporary redirect led here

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

    @property
    def freshness(self) -> int:
        """For how many more seconds Cache-Control lets it be used."""
        control, age = self.headers.get("Cache-Control", "").lower(), self.headers.get("Age", "")
        found = re.search(r'(?<![\w-])max-age="?([0-9]{1,12})', control)
        if not found or "no-cache" in control or "no-store" in control:
            return 0
        return max(int(found[1]) - (int(age[:12]) if age.isdecimal() else 0), 0)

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
