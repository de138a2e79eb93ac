"""What `run` and `watch` are asked to do: their flags, over their TOML file."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from ..core.durations import parse_duration
from ..core.errors import UsageError
from ..core.intake.dates import parse_instant
from ..core.intake.fields import FIELDS
from ..core.intake.options import ReadOptions, Subscription
from ..core.model import UNDATED
from ..core.settings import Settings
from ..transforms import files
from ..transforms.sources.http import FetchOptions
from .config import read_config
from .options import add_settings, checked_language, given_settings

_MOST_WORKERS = 256


@dataclass(frozen=True)
class Job:
    inputs: Sequence[Subscription]
    output: str
    settings: Mapping[str, Any]  # just those that the user named
    rebuild: bool
    language: str | None
    since: str | None
    until: str | None
    columns: Mapping[str, str]
    date_order: str | None
    fetch: FetchOptions
    now: datetime | None
    every: timedelta
    allowed_lateness: str | None
    strict: bool
    wait_for_lock: bool
    report: str | None
    site: str | None
    workers: int | None
    beam_options: Mapping[str, Any]

    def reading(self, now: datetime, timezone: str) -> ReadOptions:
        """The zone is the store's, which is known only once that is open."""
        since, until = (parse_instant(text, timezone) if text else None for text in (self.since, self.until))
        if since and until and since >= until:
            raise UsageError(f"--since {self.since} is not before --until {self.until}")
        return ReadOptions(now, timezone, self.language, since, until, self.columns, self.date_order)


def add_job_arguments(parser: argparse.ArgumentParser) -> None:
    """Every default is None, so that a flag which is left out does not hide the TOML file's value."""
    flag: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="a feed, a list of feeds, a file, folder or glob")
    parser.add_argument("--output", "-o", metavar="STORE", help="the store's folder")
    parser.add_argument("--config", metavar="FILE", help="a TOML file of feeds, topics and options; flags override it")
    add_settings(parser)
    parser.add_argument("--rebuild", **flag, help="summarize the whole archive anew, under the settings given")

    group = parser.add_argument_group("reading")
    group.add_argument("--language", metavar="CODE", help="of dispatches that state none (default: detected)")
    group.add_argument("--since", metavar="TIME", help="take from files only what was published from then on")
    group.add_argument("--until", metavar="TIME", help="take from files only what was published before then")
    group.add_argument(
        "--column", dest="columns", action="append", metavar="FIELD=NAME", help="map a column to a field"
    )
    group.add_argument("--date-order", choices=["dmy", "mdy"], help="for files whose rows leave 03/04/2024 ambiguous")

    group = parser.add_argument_group("fetching")
    group.add_argument("--every", metavar="SPAN", help="the time between polls of `watch` (default: 10m)")
    group.add_argument("--full-text", **flag, help="fetch the article behind each teaser")
    group.add_argument("--deadline", metavar="SPAN", help="for a whole response (default: 30s)")
    group.add_argument("--connections", type=int, metavar="N", help=f"at once (default: {FetchOptions.connections})")
    group.add_argument("--per-host", type=int, metavar="N", help=f"to one host (default: {FetchOptions.per_host})")
    group.add_argument("--allow-host", action="append", metavar="HOST", help="a private host that links may lead to")
    group.add_argument("--user-agent", metavar="TEXT")
    group.add_argument("--strict", **flag, help="exit with status 3 if any feed fails")

    group = parser.add_argument_group("running", "Beam's own options, such as --runner, are taken too.")
    group.add_argument("--site", metavar="FOLDER", help="keep the digest's site there up to date")
    group.add_argument("--report", metavar="FILE", help="write the counts, failures and rewritten windows as JSON")
    group.add_argument(
        "--allowed-lateness", metavar="SPAN", help="how long `watch --streaming` corrects a window (default: 1d)"
    )
    group.add_argument("--wait-for-lock", **flag, help="wait for another writer instead of refusing")
    group.add_argument("--now", metavar="TIME", help="fix the time, for replays and tests")
    group.add_argument(
        "--workers", type=int, metavar="N", help="local processes (default: threads, by cores and input size)"
    )
    parser.set_defaults(beam_options={})


def load_job(arguments: argparse.Namespace) -> Job:
    """Reads the TOML file anew at each call."""
    given = argparse.Namespace(**vars(arguments))
    given.inputs = [Subscription(location) for location in arguments.inputs]
    if arguments.config:
        parser = argparse.ArgumentParser(allow_abbrev=False, exit_on_error=False)
        add_job_arguments(parser)
        configured = read_config(arguments.config, parser)
        for name, value in vars(configured).items():
            if getattr(given, name) in (None, []):
                setattr(given, name, value)
        given.beam_options = {**configured.beam_options, **arguments.beam_options}
    return _checked(given)


def _checked(given: argparse.Namespace) -> Job:
    if not given.output:
        raise UsageError("name the store with --output")
    # The lock, `digest` and `status` work outside any pipeline, where these options would not reach.
    if named := [name for name in given.beam_options if name.startswith(("s3_", "aws_"))]:
        raise UsageError(
            f"--{named[0]} is not taken: set AWS_ENDPOINT_URL, AWS_ACCESS_KEY_ID and the other AWS variables"
        )
    settings = given_settings(given)
    timezone = Settings(**settings).timezone
    language = checked_language(given.language) if given.language else None
    if given.workers is not None and not 1 <= given.workers <= _MOST_WORKERS:
        raise UsageError(f"--workers must be from 1 to {_MOST_WORKERS}")
    every = parse_duration(given.every or "10m")
    if not every:
        raise UsageError("--every must be more than 0s")
    fetching = {
        "deadline": parse_duration(given.deadline) if given.deadline else None,
        "allowed_hosts": tuple(given.allow_host or ()),
        **{name: getattr(given, name) for name in ("connections", "per_host", "full_text", "user_agent")},
    }
    job = Job(
        inputs=given.inputs,
        output=files.absolute(given.output),
        settings=settings,
        rebuild=bool(given.rebuild),
        language=language,
        since=given.since,
        until=given.until,
        columns=dict(map(_column, given.columns or ())),
        date_order=given.date_order,
        fetch=FetchOptions(**{name: value for name, value in fetching.items() if value is not None}),
        now=parse_instant(given.now, timezone) if given.now else None,
        every=every,
        allowed_lateness=given.allowed_lateness,
        strict=bool(given.strict),
        wait_for_lock=bool(given.wait_for_lock),
        report=given.report,
        site=given.site,
        workers=given.workers,
        beam_options=given.beam_options,
    )
    job.reading(job.now or UNDATED, timezone)  # so that a wrong span is refused before a store is made
    return job


def _column(mapping: str) -> tuple[str, str]:
    field, _, name = (part.strip() for part in mapping.partition("="))
    if field.lower() not in FIELDS or not name:
        raise UsageError(f"--column: {mapping!r} is not FIELD=NAME, with a FIELD among {', '.join(FIELDS)}")
    return field.lower(), name
