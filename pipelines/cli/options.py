"""Options that several commands take."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import click

from ...core.settings import GROUPINGS, METHODS, ORDERS, Settings

Command = TypeVar("Command", bound=Callable[..., Any])

_SETTINGS: dict[str, dict[str, Any]] = {
    "window": {"metavar": "SPAN", "help": "15m, 6h, 1d, 7d..., or all for one window"},
    "timezone": {"metavar": "ZONE", "help": "where windows begin, and the zone of dates that name none"},
    "day_starts": {"metavar": "HH:MM", "help": "the local time at which days begin"},
    "follow": {"metavar": "SPAN", "help": "how long a silent story can be continued, and remembers what it told"},
    "group_by": {"type": click.Choice(GROUPINGS), "help": "find the stories, or take each topic as one"},
    "words": {"type": int, "metavar": "N", "help": "the most words in a summary"},
    "method": {"type": click.Choice(METHODS), "help": "how sentences are chosen"},
    "weights": {"metavar": "T:P:S:L", "help": "the weights of --method features"},
    "order": {"type": click.Choice(ORDERS), "help": "how sentences are ordered"},
    "topics": {"multiple": True, "metavar": "NAME=PHRASE,...", "help": "name a topic; -PHRASE excludes"},
}

wait_for_lock_option = click.option(
    "--wait-for-lock/--no-wait-for-lock", help="wait for another writer instead of refusing"
)


def settings_options(names: Iterable[str] = _SETTINGS) -> Callable[[Command], Command]:
    """They have no default, since a store's own value comes first."""

    def decorate(command: Command) -> Command:
        for name in reversed(list(names)):
            flag, default = "--topic" if name == "topics" else "--" + name.replace("_", "-"), getattr(Settings, name)
            described = _SETTINGS[name]["help"] + (f" (default: {default})" if default else "")
            command = click.option(flag, name, **{**_SETTINGS[name], "help": described})(command)
        return command

    return decorate


def given_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in _SETTINGS if options.get(name) not in (None, ())}
