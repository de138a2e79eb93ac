"""Print one story's key days, in order, each with a cited sentence."""

import argparse
import sys

from ...core.errors import UsageError
from ...core.timeline import USUAL_DAYS, key_days
from ...transforms.store.layout import Store
from ..digest import FORMATS, render_timeline
from ..story_search import find_story, read_story


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("store", metavar="STORE")
    parser.add_argument(
        "story",
        metavar="STORY",
        nargs="+",
        help="a story's id (an old one too), the start of one, or words to look for",
    )
    parser.add_argument("--days", type=int, metavar="N", help=f"the most days to tell (default: {USUAL_DAYS})")
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")


def main(arguments: argparse.Namespace) -> int:
    if arguments.days is not None and arguments.days < 1:
        raise UsageError("--days must be 1 or more")
    store = Store.open(arguments.store)
    rows = read_story(store, find_story(store, " ".join(arguments.story)))
    days = key_days(rows, arguments.days, store.settings)
    busiest = max(reversed(rows), key=lambda row: sum(source.is_sure for source in row.sources))
    sys.stdout.buffer.write(render_timeline(busiest.headline, days, arguments.format).encode())
    sys.stdout.flush()
    return 0
