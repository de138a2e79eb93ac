"""The many errors of Beam and of the storage libraries, as one kind."""

import errno
import os
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class RemoteError(OSError):
    def __str__(self) -> str:
        return f"{self.filename}: {self.strerror}"


def absent(path: str) -> FileNotFoundError:
    return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)


def missing_extra(path: str, extra: str) -> RemoteError:
    return RemoteError(
        errno.ENOSYS, f"this needs the {extra} extra: pip install '.[{extra}]' in newsbeam's source", path
    )


def explained(
    method: Callable[Concatenate[Any, str, _Arguments], _Result],
) -> Callable[Concatenate[Any, str, _Arguments], _Result]:
    """For a method whose first argument is the path."""

    @wraps(method)
    def call(self: Any, path: str, /, *arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        try:
            return method(self, path, *arguments, **keywords)
        except Exception as error:
            # Another file that is missing, such as a credential helper, must not pass for this one.
            if isinstance(error, OSError) and error.filename == path:
                raise
            reason = _reason(error)
        # Raised out here it has no context, so that a failed pipeline reports this and not a bare socket error.
        raise RemoteError(errno.EIO, reason, path)

    return call


def _reason(error: BaseException) -> str:
    if causes := getattr(error, "exception_details", None):  # Beam's wrapping
        return _reason(next(iter(causes.values())))
    return " ".join(str(error).split()) or type(error).__name__
