"""Kill `run` and `watch` at random moments, and check that the next run leaves the store of an undisturbed replay."""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from subprocess import DEVNULL

from tests.feed_server import FeedServer
from tests.news import NOW, made_up_records, rss, tables, write_records

NEWSBEAM = [sys.executable, "-m", "newsbeam.pipelines"]


def as_feed(records):
    names = {"guid": "id", "link": "url", "title": "title", "description": "text", "pubDate": "published"}
    return rss(*({tag: one[field] for tag, field in names.items()} for one in records))


def kill_and_recover(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Counts the kills that left the tables `half changed`, and the stores that `recovered`."""
    rng, records = random.Random(seed), made_up_records(seed, stories=20, days=8)
    rng.shuffle(records)
    base, calm, hit = folder / "base", folder / "calm", folder / "hit"
    with FeedServer() as server:
        file = folder / "records.jsonl"

        def publish(first, last):
            write_records(file, [*records[first:last:2], {"title": f"An item without a date, {last}"}, {"id": "blank"}])
            return server.serve("/feed", as_feed(records[first + 1 : last : 2]))

        def command(verb, store):
            return [*NEWSBEAM, verb, url, file, "--output", store, "--now", NOW, "--follow", "2d"]

        def finish(store):
            subprocess.run(command("run", store), check=True, stdout=DEVNULL)

        url = publish(0, 40)
        finish(base)
        publish(30, len(records))
        started = time.perf_counter()
        finish(shutil.copytree(base, calm))
        duration, outcomes = time.perf_counter() - started, Counter()
        untouched, expected = tables(base), tables(calm)
        for _ in range(kills):
            shutil.copytree(base, hit)
            with subprocess.Popen(
                command(rng.choice(["run", "watch"]), hit), stdout=DEVNULL, stderr=DEVNULL
            ) as process:
                # Weighted toward the end, since the first third is start-up.
                time.sleep(duration * rng.random() ** 0.5)
                process.kill()
            outcomes["half changed"] += tables(hit) not in (untouched, expected)
            finish(hit)
            outcomes["recovered"] += tables(hit) == expected
            shutil.rmtree(hit)
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        outcomes = kill_and_recover(Path(scratch), given.kills, given.seed)
    print(f"{given.kills} kills: {dict(outcomes)}")
    sys.exit(outcomes["recovered"] != given.kills)
