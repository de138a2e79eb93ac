"""`newsbeam search`."""

from typing import Any

import click

from ...core.query import parse_query
from ..digest.editions import labels_for
from ..digest.forms import RESULT_FORMATS, render_results
from ..digest.search import search
from ..digest.selection import Selection
from ..terminal import say
from .reading import open_to_read, show, text_width
from .selection_options import selection_options

_USUAL_TOP = 50


@click.command(epilog="""QUERY has words, "phrases", AND, OR, -exclusions and prefix*. Quote it for the shell.""")
@click.argument("root", metavar="STORE")
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@selection_options(["--since", "--until", "--language", "--source"])
@click.option(
    "--top", metavar="N", type=click.IntRange(0), default=_USUAL_TOP, help=f"0 for all (default: {_USUAL_TOP})"
)
@click.option("--format", type=click.Choice(RESULT_FORMATS), default="text", help="default: text")
def command(root: str, words: tuple[str, ...], top: int, format: str, **chosen: Any) -> None:
    """Find the stories that are most about a query, in the whole store."""
    query, selection = parse_query(" ".join(words)), Selection(top=top or None, **chosen)
    store = open_to_read(root)
    items, total, unknown_sources = search(store, query, selection)
    for name in unknown_sources:
        say(f"newsbeam: no dispatch in this span has the source {name!r}")
    show(render_results(items, format, labels_for(store, selection), text_width()))
    if total > len(items):
        say(f"The best {len(items):,} of {total:,} stories. --top 0 gives them all")
    elif not total and format == "text":
        show("No story matches.\n")
