"""`newsbeam timeline`."""

from typing import Any

import click

from ...core.timeline import USUAL_DAYS, key_days
from ...transforms.io.store import Store
from ..digest import TIMELINE_FORMATS, Selection, render_timeline
from ..digest.editions import labels_for
from ..digest.histories import headline_of
from ..digest.story_search import find_story, read_story
from .reading import show
from .selection_options import selection_options


@click.command(epilog="STORY is a story's id (an old one too), the start of one, or words to look for.")
@click.argument("root", metavar="STORE")
@click.argument("story", nargs=-1, required=True)
@click.option("--days", "most", metavar="N", type=click.IntRange(1), help=f"the most to tell (default: {USUAL_DAYS})")
@click.option("--format", type=click.Choice(TIMELINE_FORMATS), default="text", help="default: text")
@selection_options(["--locale"])
def command(root: str, story: tuple[str, ...], most: int | None, format: str, **chosen: Any) -> None:
    """Print one story's key days, each with a cited sentence."""
    store = Store.open(root)
    rows = read_story(store, find_story(store, " ".join(story)))
    days = key_days(rows, most, store.settings)
    show(render_timeline(headline_of(rows), days, format, labels_for(store, Selection(**chosen))))
