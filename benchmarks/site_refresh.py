"""Time the digest and the site on a young and an old store of made-up rows, in CPU seconds after start-up."""

import argparse
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from newsbeam.core.model import Sentence, Source, Summary
from newsbeam.core.settings import Settings
from newsbeam.pipelines.digest import Selection, read_edition, refresh_site, render_edition
from newsbeam.transforms.io.store import Store
from newsbeam.transforms.io.store.summaries import write_summaries

START = datetime(2025, 1, 1, tzinfo=UTC)


def write_day(store: Store, day: int, stories: int) -> None:
    """One story in ten has four articles and lasts three days; the others have one."""
    window = store.settings.calendar.window_of(START + timedelta(days=day))
    rows = []
    for number in range(stories):
        lasts = number % 10 == 0
        age = min(day, (day + number) % 3) if lasts else 0
        story = f"{day - age}-{number}"
        published = window.start + timedelta(seconds=number + 1)
        ids = [f"{day}-{number}-{outlet}" for outlet in range(4 if lasts else 1)]
        sources = [Source(it, it, f"Title {it}", f"https://a.example/{it}", it[-1], published, None) for it in ids]
        sentences = [Sentence(f"{'Some more words ' * 7}{it}.", it, 0, 1.0, None) for it in ids]
        rows.append(
            Summary(*window, story, "News", "en", sources[0].title, "", sentences, sources, [], len(ids), age > 0)
        )
    write_summaries(store, window, rows, START)


def timed(work: Callable[[], object]) -> str:
    began = time.process_time()
    work()
    return f"{time.process_time() - began:.2f}"


def measure(days: int, stories: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(f"{folder}/store", Settings())
        for day in range(days):
            write_day(store, day, stories)

        def refresh() -> None:
            refresh_site(store, f"{folder}/site")

        times = [
            timed(lambda: render_edition(read_edition(store, Selection()), "text")),
            timed(refresh),
            timed(refresh),
        ]
        write_day(store, days - 1, stories + 10)
        return [*times, timed(refresh)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, nargs="+", default=[14, 365])
    parser.add_argument("--stories", type=int, default=300, help="a day")
    arguments = parser.parse_args()
    measure(2, 10)  # compiles the templates
    print("days", "text", "site", "same", "added", sep="\t")
    for days in arguments.days:
        print(days, *measure(days, arguments.stories), sep="\t")
