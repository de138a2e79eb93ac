"""Why a request failed."""

from datetime import timedelta

from .....core.errors import InputError


class FetchError(InputError):
    """The message is the cause alone: the caller knows which feed it was."""


class RefusedError(FetchError):
    """A guard or the site's own rules forbid it, so asking again would not help."""


class RestingError(FetchError):
    """The host has asked for a rest, so no request was made."""

    def __init__(self, message: str, wait: timedelta) -> None:
        super().__init__(message)
        self.wait = wait
