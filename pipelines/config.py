"""A job's TOML file. Its keys are the flags' names, and its values go through the flags' own parser."""

import argparse
import tomllib
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..core.errors import UsageError
from ..core.intake.languages import language_code
from ..core.intake.options import Subscription
from ..core.settings import check_timezone
from ..transforms import files
from .beam_options import split_beam_options

_PATHS = ("output", "site", "report")
_NOT_KEYS = ("inputs", "config", "beam_options")
_FEED_KEYS = ("url", "topic", "timezone", "language")


def read_config(path: str, parser: argparse.ArgumentParser) -> argparse.Namespace:
    try:
        table = {
            key.replace("-", "_"): value for key, value in tomllib.loads(Path(path).read_text("utf-8-sig")).items()
        }
        defaults = vars(parser.parse_args([]))
        _check_keys(table, {"feeds", "beam", *defaults}.difference(_NOT_KEYS))
        folder = Path(path).resolve().parent
        feeds = [_feed(feed, folder) for feed in _listed(table.pop("feeds", []))]
        beam_options = _beam_options(table.pop("beam", {}))
        configured, unknown = parser.parse_known_args([flag for item in table.items() for flag in _flags(*item)])
        if unknown:
            raise UsageError(f"{unknown[0].removeprefix('--no-').lstrip('-')} takes a value, not true or false")
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError, argparse.ArgumentError) as error:
        raise UsageError(f"{path}: {error}") from None
    for name in _PATHS:
        if value := getattr(configured, name):
            setattr(configured, name, _beside(folder, value))
    configured.inputs, configured.beam_options = feeds, beam_options
    return configured


def _check_keys(keys: Collection[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            hint = "".join(f" (did you mean {close!r}?)" for close in get_close_matches(key.lower(), known, 1))
            raise UsageError(f"unknown key {key!r}{hint}")


def _flags(key: str, value: Any) -> Iterator[str]:
    name = {"topics": "topic", "columns": "column"}.get(key, key).replace("_", "-")
    if key == "topics" and value in ([], {}):
        yield "--topic="
    elif isinstance(value, bool):
        yield f"--{name}" if value else f"--no-{name}"
    elif isinstance(value, Mapping) and key in ("topics", "columns"):
        yield from (f"--{name}={label}={','.join(map(str, _listed(part)))}" for label, part in value.items())
    elif isinstance(value, list) and key in ("topics", "columns", "allow_host"):
        yield from (f"--{name}={item}" for item in value)
    elif isinstance(value, list | Mapping):
        raise UsageError(f"{key} takes one value")
    else:
        yield f"--{name}={value}"


def _feed(feed: Any, folder: Path) -> Subscription:
    given = feed if isinstance(feed, Mapping) else {"url": feed}
    _check_keys(given, _FEED_KEYS)
    if not given.get("url") or not all(isinstance(value, str) for value in given.values()):
        raise UsageError("each of the feeds is a URL or path, or a table of texts with one under `url`")
    url, topic, timezone, language = (given.get(key) for key in _FEED_KEYS)
    if language and not language_code(language):
        raise UsageError(f"{language!r} is not a language code such as en, fr or zh")
    return Subscription(
        _beside(folder, str(url)), topic, timezone and check_timezone(timezone), language and language_code(language)
    )


def _beam_options(table: Any) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise UsageError("beam is a table of Beam's options")
    given = ((key, item) for key, value in table.items() for item in _listed(value) if item is not False)
    flags = [f"--{key}" if item is True else f"--{key}={item}" for key, item in given]
    options, unknown = split_beam_options(flags) if flags else ({}, [])
    if unknown:
        raise UsageError(f"unknown Beam option {unknown[0]}")
    return options


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _beside(folder: Path, location: str) -> str:
    return location if files.is_remote(location) else str(folder / Path(location).expanduser())
