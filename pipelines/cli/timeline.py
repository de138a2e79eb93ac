"""`newsbeam timeline`."""

import sys

import click

from ...core.timeline import USUAL_DAYS, key_days
from ...transforms.io.store import Store
from ..digest import FORMATS, render_timeline
from ..digest.story_search import find_story, read_story


@click.command(epilog="STORY is a story's id (an old one too), the start of one, or words to look for.")
@click.argument("root", metavar="STORE")
@click.argument("story", nargs=-1, required=True)
@click.option("--days", "most", metavar="N", type=click.IntRange(1), help=f"the most to tell (default: {USUAL_DAYS})")
@click.option("--format", type=click.Choice(FORMATS), default="text", help="default: text")
def command(root: str, story: tuple[str, ...], most: int | None, format: str) -> None:
    """Print one story's key days, each with a cited sentence."""
    store = Store.open(root)
    rows = read_story(store, find_story(store, " ".join(story)))
    days = key_days(rows, most, store.settings)
    busiest = max(reversed(rows), key=lambda row: sum(source.is_sure for source in row.sources))
    sys.stdout.buffer.write(render_timeline(busiest.headline, days, format).encode())
    sys.stdout.flush()
