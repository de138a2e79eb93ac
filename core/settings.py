"""The settings that shape summaries. A store remembers them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import time, timedelta
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from .durations import format_duration, parse_duration
from .errors import UsageError
from .model import Window
from .topics import parse_topic
from .windows import Calendar

GROUPINGS = ("story", "topic")
METHODS = ("coverage", "features", "cbseas")  # each is a file in summary/methods
ORDERS = ("auto", "score", "date", "du", "dr", "du-score", "du-weighted")
MOST_WORDS = 10_000


@dataclass(frozen=True)
class Settings:
    """Values are spelt as on the command line, checked here, and brought to one spelling."""

    window: str = "1d"
    timezone: str = "UTC"
    day_starts: str = "00:00"
    follow: str = "7d"
    group_by: str = "story"
    words: int = 100
    method: str = "coverage"
    weights: str = "1:2:1:1"
    order: str = "auto"
    topics: Sequence[str] = ()  # each NAME=PHRASE,...

    def __post_init__(self) -> None:
        for name, check in _CHECKS.items():
            try:
                object.__setattr__(self, name, check(getattr(self, name)))
            except UsageError as error:
                raise UsageError(f"{name.replace('_', '-')}: {error}") from None

    @classmethod
    def of(cls, settings: "Settings | None", **changes: Any) -> "Settings":
        return replace(settings or cls(), **changes)

    @cached_property
    def calendar(self) -> Calendar:
        length = None if self.window == "all" else parse_duration(self.window)
        return Calendar(length, ZoneInfo(self.timezone), time.fromisoformat(self.day_starts))

    @property
    def feature_weights(self) -> tuple[float, ...]:
        return tuple(map(float, self.weights.split(":")))

    def remembers(self, earlier: Window, window: Window) -> bool:
        """Can `window` continue the stories of `earlier`? Yes while the silence between them is under `follow`."""
        return earlier.start < window.start and window.start - earlier.end < parse_duration(self.follow)


def check_timezone(name: str) -> str:
    try:
        return ZoneInfo(str(name)).key
    except (KeyError, ValueError, OSError):
        raise UsageError(f"{name!r} is not a time zone: write one such as Europe/Paris or UTC") from None


def _window(text: str) -> str:
    if str(text).lower() == "all":
        return "all"
    length, day = parse_duration(str(text)), timedelta(days=1)
    if not length or length % timedelta(minutes=1) or (length % day and day % length):
        raise UsageError(f"{text!r} must be whole days, or minutes or hours that divide a day, or 'all'")
    return format_duration(length)


def _day_starts(text: str) -> str:
    hours, _, minutes = str(text).partition(":")
    try:
        return time(int(hours), int(minutes or 0)).isoformat("minutes")
    except (ValueError, OverflowError):
        raise UsageError(f"{text!r} is not a time of day such as 06:00") from None


def _words(count: int) -> int:
    if type(count) is not int or not 1 <= count <= MOST_WORDS:
        raise UsageError(f"{count!r} is not a whole number from 1 to {MOST_WORDS}")
    return count


def _weights(text: str) -> str:
    try:
        weights = [float(weight) for weight in str(text).split(":")]
    except ValueError:
        weights = []
    if len(weights) != 4 or not all(0 <= weight < math.inf for weight in weights) or not any(weights):
        raise UsageError(f"{text!r} is not four weights such as 1:2:1:1, none negative and not all 0")
    return ":".join(f"{weight:g}" for weight in weights)


def _topics(rules: Sequence[str]) -> tuple[str, ...]:
    rules = tuple(filter(None, [rules] if isinstance(rules, str) else rules))  # "" clears a store's topics
    for rule in rules:
        parse_topic(rule)
    return rules


def _one_of(choices: Sequence[str]) -> Callable[[str], str]:
    def check(value: str) -> str:
        if value not in choices:
            raise UsageError(f"{value!r} is not one of {', '.join(choices)}")
        return value

    return check


_CHECKS: dict[str, Callable[[Any], object]] = {
    "window": _window,
    "timezone": check_timezone,
    "day_starts": _day_starts,
    "follow": lambda text: format_duration(parse_duration(str(text))),
    "group_by": _one_of(GROUPINGS),
    "words": _words,
    "method": _one_of(METHODS),
    "weights": _weights,
    "order": _one_of(ORDERS),
    "topics": _topics,
}
