"""Why a request failed."""

from .....core.errors import InputError


class FetchError(InputError):
    """The message is the cause alone: the caller knows which feed it was."""


class RefusedError(FetchError):
    """A guard or the site's own rules forbid it, so asking again would not help."""
