"""`newsbeam prune`."""

from datetime import UTC, datetime, timedelta

import click

from ...core.durations import parse_duration
from ...core.errors import UsageError
from ...core.intake.dates import parse_instant
from ...transforms.io.store import Store, prune, refresh_search_index
from ..digest import refresh_known_sites
from .options import wait_for_lock_option


def _span(text: str) -> timedelta:
    span = parse_duration(text)
    if text.strip().endswith("m"):
        raise UsageError(f"{text!r} would be minutes, not months: write days, as in 180d")
    return span


@click.command
@click.argument("root", metavar="STORE")
@click.option("--keep-dispatches", required=True, metavar="SPAN", type=_span, help="such as 90d")
@click.option("--keep-summaries", metavar="SPAN", type=_span, help="such as 2y (default: for ever)")
@click.option("--dry-run", is_flag=True, help="count what would go, and delete nothing")
@click.option("--now", metavar="TIME", help="count back from this time instead of the clock's")
@wait_for_lock_option
def command(
    root: str,
    keep_dispatches: timedelta,
    keep_summaries: timedelta | None,
    dry_run: bool,
    now: str | None,
    wait_for_lock: bool,
) -> None:
    """Delete a store's old dispatches, and its still older summaries."""
    store = Store.open(root)
    instant = parse_instant(now, store.settings.timezone) if now else datetime.now(UTC)
    pruned = prune(store.root, instant, keep_dispatches, keep_summaries, dry_run, wait_for_lock)
    print(
        f"{'Would delete' if dry_run else 'Deleted'} {pruned.dispatches} dispatches, {pruned.rejects} rejects"
        f" and {pruned.summaries} summaries; the archive begins at {pruned.horizon:%Y-%m-%d %H:%M} UTC"
    )
    if not dry_run:
        store = Store.open(root)
        refresh_search_index(store)
        refresh_known_sites(store)
