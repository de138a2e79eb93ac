"""The command-line form of the settings."""

import argparse
from collections.abc import Iterable
from typing import Any

from ..core.errors import UsageError
from ..core.intake.languages import language_code
from ..core.settings import GROUPINGS, METHODS, ORDERS, Settings

_OPTIONS: dict[str, dict[str, Any]] = {
    "window": {"metavar": "SPAN", "help": "15m, 6h, 1d, 7d..., or all for one window"},
    "timezone": {"metavar": "ZONE", "help": "where windows begin, and the zone of dates that name none"},
    "day_starts": {"metavar": "HH:MM", "help": "the local time at which days begin"},
    "follow": {"metavar": "SPAN", "help": "how long a silent story can be continued, and remembers what it told"},
    "group_by": {"choices": GROUPINGS, "help": "find the stories, or take each topic as one"},
    "words": {"type": int, "metavar": "N", "help": "the most words in a summary"},
    "method": {"choices": METHODS, "help": "how sentences are chosen"},
    "weights": {"metavar": "T:P:S:L", "help": "the weights of --method features"},
    "order": {"choices": ORDERS, "help": "how sentences are ordered"},
    "topics": {"action": "append", "metavar": "NAME=PHRASE,...", "help": "name a topic; -PHRASE excludes"},
}


def add_settings(parser: argparse.ArgumentParser, names: Iterable[str] = _OPTIONS) -> None:
    """An omitted option parses as None, since a store's own value comes before the default."""
    group = parser.add_argument_group("summaries")
    for name in names:
        default = getattr(Settings, name)
        described = _OPTIONS[name]["help"] + (f" (default: {default})" if default else "")
        group.add_argument(flag_of(name), dest=name, **{**_OPTIONS[name], "help": described})


def flag_of(name: str) -> str:
    return "--topic" if name == "topics" else "--" + name.replace("_", "-")


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in _OPTIONS if (value := getattr(arguments, name, None)) is not None}


def checked_language(name: str) -> str:
    if not (code := language_code(name)):
        raise UsageError(f"--language: {name!r} is not a language code such as en, fr or zh")
    return code
