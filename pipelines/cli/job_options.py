"""The options of `run` and `watch`, and the job that they describe."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

import click

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ...core.intake.dates import parse_instant
from ...core.intake.fields import FIELDS
from ...core.intake.options import Subscription
from ...core.model import UNDATED
from ...core.settings import Settings
from ...transforms.io import files
from ...transforms.io.sources.http import FetchOptions
from ...transforms.io.sources.kafka import is_kafka_url, parse_topic
from ...transforms.parts.arguments import DATE_ORDERS, checked_language
from ..job import Job
from ..runners.beam_options import split_beam_options
from .config import read_config
from .options import given_settings, settings_options, wait_for_lock_option

_MOST_WORKERS = 256
_EPILOG = "INPUT is a feed, list of feeds, file, folder, glob or kafka://HOST:PORT/TOPIC. Beam's own options work too."


def _column(mapping: str) -> tuple[str, str]:
    field, _, name = (part.strip() for part in mapping.partition("="))
    if field.lower() not in FIELDS or not name:
        raise UsageError(f"--column: {mapping!r} is not FIELD=NAME, with a FIELD among {', '.join(FIELDS)}")
    return field.lower(), name


def _interval(text: str) -> timedelta:
    if not (span := parse_duration(text)):
        raise UsageError("it must be more than 0s")
    return span


_OPTIONS = [
    click.argument("arguments", nargs=-1, metavar="[INPUT]...", type=click.UNPROCESSED),
    click.option("--output", "-o", required=True, metavar="STORE", help="the store's folder"),
    click.option("--config", metavar="FILE", is_eager=True, callback=read_config, help="a TOML file of these options"),
    settings_options(),
    click.option("--rebuild/--no-rebuild", help="summarize the whole archive anew, under the settings given"),
    click.option("--language", metavar="CODE", type=checked_language, help="of dispatches that state none"),
    click.option("--since", metavar="TIME", help="take from files only what was published from then on"),
    click.option("--until", metavar="TIME", help="take from files only what was published before then"),
    click.option("--column", "columns", multiple=True, metavar="FIELD=NAME", help="map a column to a field"),
    click.option("--keep", multiple=True, metavar="COLUMN", help="keep a column in `extra`"),
    click.option("--date-order", type=click.Choice(DATE_ORDERS), help="where rows leave 03/04/2024 ambiguous"),
    click.option("--every", metavar="SPAN", type=_interval, default="10m", help="between the polls of `watch`"),
    click.option("--full-text/--no-full-text", help="fetch the article behind each teaser"),
    click.option("--deadline", metavar="SPAN", type=parse_duration, default="30s", help="for a whole response"),
    click.option("--connections", metavar="N", default=FetchOptions.connections, help="at once"),
    click.option("--per-host", metavar="N", default=FetchOptions.per_host, help="to one host"),
    click.option("--allow-host", multiple=True, metavar="HOST", help="a private host that links may lead to"),
    click.option("--user-agent", metavar="TEXT", help="sent with each request"),
    click.option("--kafka-config", metavar="FILE", help="the Kafka client's settings, as lines of NAME=VALUE"),
    click.option("--strict/--no-strict", help="exit with status 3 if any feed fails"),
    click.option("--site", metavar="FOLDER", help="keep the digest's site there up to date"),
    click.option("--report", metavar="FILE", help="write the counts, failures and rewritten windows as JSON"),
    click.option("--allowed-lateness", hidden=True),  # 0.1.0's streams took it; now they correct every window
    wait_for_lock_option,
    click.option("--now", metavar="TIME", help="fix the time, for replays and tests"),
    click.option("--workers", metavar="N", type=click.IntRange(1, _MOST_WORKERS), help="local processes"),
]


def job_command(function: Callable[..., int]) -> click.Command:
    """Options that click doesn't know stay among the `arguments`, since they may be Beam's."""
    for option in reversed(_OPTIONS):
        function = option(function)
    context = {"ignore_unknown_options": True, "show_default": True}
    return click.command(epilog=_EPILOG, context_settings=context)(function)


def load_job(arguments: Sequence[str], **given: Any) -> Job:
    beam_options, inputs = split_beam_options(arguments)
    if unknown := [one for one in inputs if one.startswith("-")]:
        known = [flag for option in click.get_current_context().command.params for flag in option.opts]
        name = unknown[0].partition("=")[0]
        raise click.NoSuchOption(name, possibilities=known)
    beam_options = {**given["config"].beam_options, **beam_options}
    # The lock, `digest` and `status` work outside any pipeline, where these options would not reach.
    if named := [name for name in beam_options if name.startswith(("s3_", "aws_"))]:
        raise UsageError(
            f"--{named[0]} is not taken: set AWS_ENDPOINT_URL, AWS_ACCESS_KEY_ID and the other AWS variables"
        )
    settings = given_settings(given)
    timezone = Settings(**settings).timezone
    fetching = {name: given[name] for name in ("deadline", "connections", "per_host", "full_text", "user_agent")}
    worked_out: dict[str, Any] = {
        "inputs": list(map(Subscription, inputs)) or given["config"].feeds,
        "output": files.absolute(given["output"]),
        "settings": settings,
        "columns": dict(map(_column, given["columns"])),
        "fetch": FetchOptions(allowed_hosts=given["allow_host"], **fetching),
        "now": parse_instant(given["now"], timezone) if given["now"] else None,
        "beam_options": beam_options,
        "digests": given["config"].digests,
    }
    job = Job(**{name: (given | worked_out)[name] for name in Job.__dataclass_fields__})
    job.reading(job.now or UNDATED, timezone)  # so that a wrong span is refused before a store is made
    for location in filter(is_kafka_url, (one.location for one in job.inputs)):
        parse_topic(location)
    return job
