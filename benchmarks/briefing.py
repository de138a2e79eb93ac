"""Time `search` and `digest` as whole commands, with their start-up, on a store that the user names.

The store's search index is brought up to date first, as a run leaves it. The week is the store's busiest.
"""

import argparse
import resource
import subprocess
import sys
import time
from datetime import timedelta
from statistics import median

from newsbeam.transforms.io.store import Store, refresh_search_index

WEEK = timedelta(days=7)


def timed(arguments: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([sys.executable, "-m", "newsbeam.pipelines", *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - began, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def commands(store: Store, queries: list[str]) -> list[tuple[list[str], float]]:
    """Each with the seconds that it may take."""
    sizes = {window: marker.dispatches for window in store.windows() if (marker := store.marker(window))}
    first = max(sizes, key=lambda one: sum(sizes[it] for it in sizes if one.start <= it.start < one.start + WEEK))
    busiest = max(sizes, key=sizes.__getitem__)
    return [
        *((["search", query], 1.0) for query in queries),
        (["digest"], 1.5),
        (["digest", "--last", "24h", "--until", (busiest.end + timedelta(hours=1)).isoformat()], 1.5),
        (["digest", "--last", "7d"], 5.0),
        (["digest", "--last", "7d", "--until", (first.start + WEEK).isoformat()], 5.0),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", metavar="STORE")
    parser.add_argument("queries", metavar="QUERY", nargs="+")
    parser.add_argument("--repeats", type=int, default=5, help="the median counts")
    given = parser.parse_args()
    store, is_met = Store.open(given.store), True
    refresh_search_index(store)
    print("clock", "CPU", "limit", "command", sep="\t")
    for (name, *flags), limit in commands(store, given.queries):
        clock, cpu = map(median, zip(*(timed([name, given.store, *flags]) for _ in range(given.repeats)), strict=True))
        print(f"{clock:.2f}", f"{cpu:.2f}", limit, " ".join([name, *flags]), sep="\t")
        is_met &= clock < limit
    sys.exit(not is_met)
