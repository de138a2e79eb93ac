"""`newsbeam forget`."""

from collections.abc import Sequence
from datetime import UTC, datetime

import click

from ...core.errors import NewsbeamError, UsageError
from ...core.model import Dispatch
from ...transforms.io.store import Store, Takedown, find_versions, unmatched, writing
from ..batch import run_round
from ..job import Job
from ..terminal import printable, say
from .options import wait_for_lock_option


@click.command(epilog="Give one or more of --id, --url and --source. Each may be repeated.")
@click.argument("root", metavar="STORE")
@click.option("--id", "ids", multiple=True, metavar="ID", help="a dispatch_id")
@click.option("--url", "urls", multiple=True, metavar="URL", help="every dispatch with this link, now and later")
@click.option("--source", "sources", multiple=True, metavar="S", help="all that the store has of this source")
@click.option("--dry-run", is_flag=True, help="list what would go, and erase nothing")
@wait_for_lock_option
def command(root: str, dry_run: bool, wait_for_lock: bool, **named: Sequence[str]) -> int:
    """Erase dispatches from a store and its sites, for good."""
    given = [value for values in named.values() for value in values]
    if not given or not all(map(str.strip, given)):
        raise UsageError("name what to forget with --id, --url or --source")
    wanted, store = Takedown(**named), Store.open(root)
    if dry_run:
        _print(_found(store, wanted), dry_run)
        return 0
    with writing(store.root, {}, wait=wait_for_lock) as writer:
        job, now = Job(store.root), datetime.now(UTC)
        run_round(writer, job, now)  # what waits in the spool may hold them too
        writer = writer.with_todays_models()
        writer.forget(wanted, versions := _found(writer.store, wanted))
        report = run_round(writer, job, now)
    for failure in report.failures:
        say(": ".join(failure))
    _print(versions, dry_run)
    return report.exit_status


def _found(store: Store, wanted: Takedown) -> list[Dispatch]:
    versions = find_versions(store, wanted)
    if missing := unmatched(store, wanted, versions):
        raise NewsbeamError(f"{store.root} has no dispatch of {', '.join(map(repr, missing))}, so nothing was erased")
    return versions


def _print(versions: Sequence[Dispatch], dry_run: bool) -> None:
    """What was erased is not repeated, as the output may go to a log."""
    dispatches = {one.dispatch_id: one for one in reversed(versions)}
    for one in sorted(dispatches.values(), key=lambda one: one.published):
        title = f"  {one.title}" if dry_run else ""
        print(printable(f"{one.dispatch_id}  {one.published:%Y-%m-%d}  {one.source}{title}"))
    earlier = len(versions) - len(dispatches)
    print(f"{'Would erase' if dry_run else 'Erased'} {len(dispatches):,} dispatches and {earlier:,} earlier versions")
