"""Show the health of a store and its feeds. Exits with 3 when someone should look at it."""

import argparse
import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import pyarrow.parquet as pq

from ...core.durations import parse_duration
from ...core.intake.dates import parse_instant
from ...transforms import files
from ...transforms.sources.http.health import Heartbeat, alarms, current, last_poll, read_heartbeat
from ...transforms.sources.http.states import FeedState, load_states
from ...transforms.store.layout import Store
from ...transforms.store.stale import stale_windows
from ..terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("store", metavar="STORE")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--max-age", default="2d", metavar="SPAN", help="how long a feed may fail, or none be polled (default: 2d)"
    )
    parser.add_argument("--strict", action="store_true", help="fail as soon as any feed does")
    parser.add_argument("--now", metavar="TIME", help="judge by this time instead of the clock's")


def main(arguments: argparse.Namespace) -> int:
    max_age = parse_duration(arguments.max_age)
    store = Store.open(arguments.store)
    now = parse_instant(arguments.now, store.settings.timezone) if arguments.now else datetime.now(UTC)
    states = load_states(store)
    heartbeat = read_heartbeat(store, states)
    problems = alarms(states, heartbeat, now, max_age, arguments.strict)
    polled = current(states)
    status = {
        "healthy": not problems,
        "problems": problems,
        "last_poll": last_poll(states),
        "counts": _counts(store),
        "feeds": [_feed(name, state, name in polled, heartbeat, now) for name, state in states.items()],
    }
    if arguments.json:
        print(json.dumps(status, indent=2, default=datetime.isoformat))
    else:
        print("\n".join(printable(line.replace("\n", " ")) for line in _lines(status)))
    return 3 if problems else 0


def _counts(store: Store) -> dict[str, int]:
    rows = {table: list(_rows_by_file(store.path(table))) for table in ("dispatches", "summaries", "rejects")}
    totals = {table: sum(counts) for table, counts in rows.items()}
    return totals | {"windows": len(rows["summaries"]), "stale_windows": len(stale_windows(store))}


def _rows_by_file(folder: str) -> Iterator[int]:
    for path in files.sizes_under(folder):
        if path.endswith(".parquet"):
            with suppress(FileNotFoundError), files.open_file(path) as file:  # a writer may be at work
                yield pq.read_metadata(file).num_rows


def _feed(name: str, state: FeedState, is_polled: bool, heartbeat: Heartbeat | None, now: datetime) -> dict[str, Any]:
    earliest = [state.not_before if state.is_resting(now) else None, heartbeat.next_round if heartbeat else None]
    return {
        "feed": name,
        "kind": state.kind,
        "state": "unlisted" if not is_polled else "failing" if state.error else "ok",
        "last_success": state.last_success,
        "last_attempt": state.last_attempt,
        "next_poll": max(filter(None, earliest), default=None) if is_polled else None,
        "error": state.error,
        "failures": state.failures,
        "failing_since": state.failing_since,
        "moved_to": state.moved_to,
    }


def _lines(status: dict[str, Any]) -> Iterator[str]:
    if status["feeds"]:
        yield f"{'STATE':10}{'LAST SUCCESS':19}{'NEXT POLL':19}FEED"
        # The failing ones last, where the eye lands.
        for feed in sorted(status["feeds"], key=lambda feed: feed["state"] == "failing"):
            next_poll = _time(feed["next_poll"], "-" if feed["state"] == "unlisted" else "next run")
            yield f"{feed['state']:10}{_time(feed['last_success'], 'never'):19}{next_poll:19}{feed['feed']}"
            if feed["moved_to"]:
                yield f"{'':10}moved to {feed['moved_to']}"
            if feed["error"]:
                yield f"{'':10}since {_time(feed['failing_since'], '')}: {feed['error']}"
        yield ""
    yield ", ".join(f"{name.replace('_', ' ')}: {count:,}" for name, count in status["counts"].items()).capitalize()
    yield from [f"Problem: {problem}" for problem in status["problems"]] or ["Healthy"]


def _time(instant: datetime | None, otherwise: str) -> str:
    return f"{instant.astimezone(UTC):%Y-%m-%d %H:%MZ}" if instant else otherwise
