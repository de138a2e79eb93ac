"""Faults that a user can mend. Each message names the thing at fault and the cause."""


class NewsbeamError(Exception):
    """The work cannot go on."""


class UsageError(NewsbeamError, ValueError):
    """An option or a setting is wrong."""


class InputError(NewsbeamError):
    """One file or feed cannot be read; the others can."""
