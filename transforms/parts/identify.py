"""Recognising versions without a store, within one bounded input."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ...core.identity import History, Version, identify, versions_of
from ...core.model import ReadResult
from ...core.stages import Message, Stage, send
from ..io.store import shard_of


def identity_stages(then: Callable[[list[History]], Iterable[Message]], shortcut: str = "") -> list[Stage]:
    """They take `ReadResult`s."""
    return [Stage("sort", sort_versions), Stage("recognise", partial(_recognise, then), shortcut)]


def sort_versions(_: str, results: list[ReadResult]) -> Iterator[Message]:
    return send("recognise", (version for result in results for version in versions_of(result)), shard_of)


def _recognise(
    then: Callable[[list[History]], Iterable[Message]], _: str, versions: list[Version]
) -> Iterable[Message]:
    return then(identify(versions))
