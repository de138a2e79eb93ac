"""`newsbeam correct`."""

from datetime import UTC, datetime

import click

from ...core.errors import UsageError
from ...transforms.io.store import Store, find_dispatches, writing
from ..batch import run_round
from ..job import Job
from ..terminal import printable, say
from .options import wait_for_lock_option

Ids = tuple[str, str] | None


@click.command(epilog="An ID is a dispatch_id or a story_id, or its first six characters or more.")
@click.argument("root", metavar="STORE")
@click.option("--apart", nargs=2, metavar="ID ID", help="these two tell different stories")
@click.option("--together", nargs=2, metavar="ID ID", help="these two tell one story")
@click.option("--list", "is_listing", is_flag=True, help="show the store's corrections, with their numbers")
@click.option("--undo", type=int, metavar="N", help="take back the correction with this number")
@wait_for_lock_option
def command(root: str, apart: Ids, together: Ids, is_listing: bool, undo: int | None, wait_for_lock: bool) -> int:
    """Mend a grouping: say that two dispatches belong apart or together."""
    if sum(map(bool, (apart, together, is_listing, undo is not None))) != 1:
        raise UsageError("give one of --apart, --together, --list and --undo")
    store = Store.open(root)
    if is_listing:
        _list(store)
        return 0
    with writing(store.root, {}, wait=wait_for_lock) as writer:
        if undo is not None:
            writer.undo_correction(undo)
            done = f"Took back correction {undo}"
        elif ids := apart or together:
            done = f"Recorded correction {writer.correct(*ids, together=bool(together))}"
        report = run_round(writer, Job(store.root), datetime.now(UTC))
    for failure in report.failures:
        say(": ".join(failure))
    print(f"{done}; {len(report.tally.rewritten):,} windows changed")
    return report.exit_status


def _list(store: Store) -> None:
    corrections = store.corrections()
    ids = {dispatch_id for one in corrections.values() for dispatch_id in (one.first, one.second)}
    titles = {one.dispatch_id: one.title for one in find_dispatches(store, ids)}
    for number, one in corrections.items():
        print(f"{number}  {'together' if one.together else 'apart'}")
        for dispatch_id in (one.first, one.second):
            print(printable(f"   {dispatch_id}  {titles.get(dispatch_id, '(no longer in the archive)')}"))
    if not corrections:
        say("There are no corrections")
