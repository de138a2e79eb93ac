"""A job's TOML file. Its keys are the options' names, and its values are their defaults."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ...core.errors import UsageError
from ...core.intake.options import Subscription
from ...core.settings import check_timezone
from ...transforms.io import files
from ...transforms.parts.arguments import checked_language
from ..runners.beam_options import split_beam_options

if TYPE_CHECKING:
    from ..digest.delivery.schedule import Publication

_PATHS = ("output", "site", "report", "kafka_config")
_FEED_KEYS = ("url", "topic", "timezone", "language")


class Config(NamedTuple):
    """What the file holds besides options."""

    feeds: Sequence[Subscription] = ()
    beam_options: Mapping[str, Any] = {}
    digests: Sequence["Publication"] = ()


def read_config(context: click.Context, _: click.Parameter, path: str | None) -> Config:
    """The callback of `--config`."""
    if path is None:
        return Config()
    options = {one.name or "": one for one in context.command.params if one.name not in ("arguments", "config")}
    folder = Path(path).resolve().parent
    try:
        table = tomllib.loads(Path(path).read_text("utf-8-sig"))
        table = {key.replace("-", "_"): value for key, value in table.items()}
        _check_keys(table, {"feeds", "beam", "digest", *options})
        feeds = [_feed(feed, folder) for feed in _listed(table.pop("feeds", []))]
        config = Config(feeds, _beam_options(table.pop("beam", {})), _digests(table.pop("digest", []), folder))
        table |= {key: _beside(folder, table[key]) for key in _PATHS if isinstance(table.get(key), str)}
        context.default_map = {key: _default(options[key], value) for key, value in table.items()}
        for key, value in context.default_map.items():
            options[key].type_cast_value(context, value)  # now, so that a fault is named with its file
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except click.BadParameter as error:
        raise UsageError(f"{path}: {error.format_message()}") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from None
    return config


def _check_keys(keys: Collection[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            hint = "".join(f" (did you mean {close!r}?)" for close in get_close_matches(key.lower(), known, 1))
            raise UsageError(f"unknown key {key!r}{hint}")


def _default(option: click.Parameter, value: Any) -> Any:
    """The value as it would be typed."""
    if option.multiple:
        if isinstance(value, Mapping):
            value = [f"{label}={','.join(map(str, _listed(part)))}" for label, part in value.items()]
        return list(map(str, _listed(value))) or ([""] if option.name == "topics" else [])
    is_flag = option.type is click.BOOL or bool(option.secondary_opts)
    if isinstance(value, list | Mapping) or isinstance(value, bool) != is_flag:
        raise UsageError(f"{option.name} takes {'true or false' if is_flag else 'one text or number'}")
    return value if is_flag else str(value)


def _feed(feed: Any, folder: Path) -> Subscription:
    given = feed if isinstance(feed, Mapping) else {"url": feed}
    _check_keys(given, _FEED_KEYS)
    if not given.get("url") or not all(isinstance(value, str) for value in given.values()):
        raise UsageError("each of the feeds is a URL or path, or a table of texts with one under `url`")
    url, topic, timezone, language = (given.get(key) for key in _FEED_KEYS)
    return Subscription(
        _beside(folder, str(url)), topic, timezone and check_timezone(timezone), language and checked_language(language)
    )


def _digests(tables: Any, folder: Path) -> list["Publication"]:
    found = []
    for number, table in enumerate(_listed(tables), 1):
        from .digest_table import command

        if not isinstance(table, Mapping):
            raise UsageError("digest is a table of the digest's options")
        options = {one.opts[0][2:].replace("-", "_"): one for one in command.params}
        table = {"new_for": f"digest-{number}"} | {key.replace("-", "_"): value for key, value in table.items()}
        _check_keys(table, options)
        table |= {"site": _beside(folder, table["site"])} if isinstance(table.get("site"), str) else {}
        defaults = {options[key].name: _default(options[key], value) for key, value in table.items() if value != []}
        found.append(command.invoke(command.make_context("digest", [], default_map=defaults)))
    if len({one.reader for one in found}) < len(found):
        raise UsageError("each digest needs a new_for of its own")
    return found


def _beam_options(table: Any) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise UsageError("beam is a table of Beam's options")
    given = ((key, item) for key, value in table.items() for item in _listed(value) if item is not False)
    options, unknown = split_beam_options([f"--{key}" if item is True else f"--{key}={item}" for key, item in given])
    if unknown:
        raise UsageError(f"unknown Beam option {unknown[0]}")
    return options


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _beside(folder: Path, location: str) -> str:
    return location if files.is_remote(location) else str(folder / Path(location).expanduser())
