"""Delete a store's old dispatches, and its still older summaries."""

import argparse
from datetime import UTC, datetime, timedelta

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ...core.intake.dates import parse_instant
from ...transforms.store.layout import Store
from ...transforms.store.lock import locked
from ...transforms.store.retention import prune


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("store", metavar="STORE")
    parser.add_argument("--keep-dispatches", required=True, metavar="SPAN", help="such as 90d")
    parser.add_argument("--keep-summaries", metavar="SPAN", help="such as 2y (default: for ever)")
    parser.add_argument("--dry-run", action="store_true", help="count what would go, and delete nothing")
    parser.add_argument("--now", metavar="TIME", help="count back from this time instead of the clock's")
    parser.add_argument("--wait-for-lock", action="store_true", help="wait for another writer instead of refusing")


def main(arguments: argparse.Namespace) -> int:
    keep_dispatches = _span(arguments.keep_dispatches)
    keep_summaries = None if arguments.keep_summaries is None else _span(arguments.keep_summaries)
    with locked(Store.open(arguments.store).root, arguments.wait_for_lock):
        store = Store.open(arguments.store)  # again, as the writer before may have rebuilt it
        now = parse_instant(arguments.now, store.settings.timezone) if arguments.now else datetime.now(UTC)
        pruned = prune(store, now, keep_dispatches, keep_summaries, arguments.dry_run)
    print(
        f"{'Would delete' if arguments.dry_run else 'Deleted'} {pruned.dispatches} dispatches, {pruned.rejects} rejects"
        f" and {pruned.summaries} summaries; the archive begins at {pruned.horizon:%Y-%m-%d %H:%M} UTC"
    )
    return 0


def _span(text: str) -> timedelta:
    span = parse_duration(text)
    if text.strip().endswith("m"):
        raise UsageError(f"{text!r} would be minutes, not months: write days, as in 180d")
    return span
