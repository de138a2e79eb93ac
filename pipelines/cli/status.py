"""`newsbeam status`."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import click

from ...core.durations import parse_duration
from ...core.intake.dates import parse_instant
from ...core.intake.secrets import feed_name, scrub
from ...transforms.io.sources.http.health import Heartbeat, alarms, current, last_poll, read_heartbeat
from ...transforms.io.sources.http.rhythm import quiet_since
from ...transforms.io.sources.http.states import FeedState, load_states
from ...transforms.io.store import Store, problems
from ..terminal import printable


@click.command
@click.argument("root", metavar="STORE")
@click.option("--json", "as_json", is_flag=True, help="print one JSON object")
@click.option(
    "--max-age",
    default="2d",
    metavar="SPAN",
    type=parse_duration,
    help="how long a feed may fail, or none be polled (default: 2d)",
)
@click.option("--strict", is_flag=True, help="fail as soon as any feed does")
@click.option("--now", "time", metavar="TIME", help="judge by this time instead of the clock's")
def command(root: str, as_json: bool, max_age: timedelta, strict: bool, time: str | None) -> int:
    """Show the health of a store and its feeds. Exits with 3 when someone should look at it."""
    store = Store.open(root)
    now = parse_instant(time, store.settings.timezone) if time else datetime.now(UTC)
    states = load_states(store)
    heartbeat = read_heartbeat(store, states)
    found = [*alarms(states, heartbeat, now, max_age, strict), *problems(store)]
    polled = current(states)
    status = {
        "healthy": not found,
        "problems": found,
        "last_poll": last_poll(states),
        "counts": store.counts(),
        "feeds": [_feed(name, state, name in polled, heartbeat, now, max_age) for name, state in states.items()],
    }
    if as_json:
        print(json.dumps(status, indent=2, default=datetime.isoformat))
    else:
        print("\n".join(printable(line.replace("\n", " ")) for line in _lines(status)))
    return 3 if found else 0


def _feed(
    name: str, state: FeedState, is_polled: bool, heartbeat: Heartbeat | None, now: datetime, max_age: timedelta
) -> dict[str, Any]:
    earliest = [state.not_before if state.is_resting(now) else None, heartbeat.next_round if heartbeat else None]
    quiet = quiet_since(state, max_age)
    return {
        "feed": feed_name(name),
        "kind": state.kind,
        "state": "unlisted"
        if not is_polled
        else "gone"
        if state.is_gone
        else "failing"
        if state.error
        else "quiet"
        if quiet
        else "ok",
        "quiet_since": quiet,
        "last_success": state.last_success,
        "last_attempt": state.last_attempt,
        "next_poll": max(filter(None, earliest), default=None) if is_polled and not state.is_gone else None,
        "error": state.error,
        "failures": state.failures,
        "failing_since": state.failing_since,
        "moved_to": state.moved_to and feed_name(scrub(state.moved_to, name)),
    }


def _lines(status: dict[str, Any]) -> Iterator[str]:
    if status["feeds"]:
        yield f"{'STATE':10}{'LAST SUCCESS':19}{'NEXT POLL':19}FEED"
        # The failing ones last, where the eye lands.
        for feed in sorted(status["feeds"], key=lambda feed: bool(feed["error"])):
            next_poll = _time(feed["next_poll"], "-" if feed["state"] in ("unlisted", "gone") else "next run")
            yield f"{feed['state']:10}{_time(feed['last_success'], 'never'):19}{next_poll:19}{feed['feed']}"
            if feed["moved_to"]:
                yield f"{'':10}moved to {feed['moved_to']}"
            if feed["quiet_since"]:
                yield f"{'':10}nothing new since {_time(feed['quiet_since'], '')}"
            if feed["error"]:
                yield f"{'':10}since {_time(feed['failing_since'], '')}: {feed['error']}"
        yield ""
    yield ", ".join(f"{name.replace('_', ' ')}: {count:,}" for name, count in status["counts"].items()).capitalize()
    yield from [f"Problem: {problem}" for problem in status["problems"]] or ["Healthy"]


def _time(instant: datetime | None, otherwise: str) -> str:
    return f"{instant.astimezone(UTC):%Y-%m-%d %H:%MZ}" if instant else otherwise
