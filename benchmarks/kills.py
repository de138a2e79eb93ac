"""Kill `run` and `watch` at random moments, and check that the next run leaves the store of an undisturbed replay."""

import argparse
import json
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
FORMAT_1 = Path(__file__).parents[1] / "tests" / "format1" / "pruned.zip"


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


def kill_migrations(folder: Path, kills: int, seed: int) -> Counter[str]:
    """The same for a pruned store of format 1. Counts where each kill fell, by what the store then says of itself."""
    rng, calm, hit, outcomes = random.Random(seed), folder / "calm", folder / "hit", Counter()

    def command(store):
        return [*NEWSBEAM, "run", "--output", store, "--now", NOW]

    def stage(store):
        saved = json.loads((store / "_store.json").read_text())
        if saved["format_version"] == 1:
            return "untouched"
        return "migrating" if saved.get("migrating") else "computing" if saved["model"] else "changing model"

    shutil.unpack_archive(FORMAT_1, calm)
    subprocess.run(command(calm), check=True, stdout=DEVNULL)
    for _ in range(kills):
        shutil.unpack_archive(FORMAT_1, hit)
        with subprocess.Popen(command(hit), stdout=DEVNULL, stderr=DEVNULL) as process:
            while stage(hit) == "untouched" and process.poll() is None:
                time.sleep(0.001)
            time.sleep(3 * rng.random() ** 4)  # weighted toward the start, since the migration is soon over
            process.kill()
        outcomes[stage(hit)] += 1
        subprocess.run(command(hit), check=True, stdout=DEVNULL)
        outcomes["recovered"] += tables(hit) == tables(calm)
        shutil.rmtree(hit)
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--migration", action="store_true", help="kill the first run on a store of format 1")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        outcomes = (kill_migrations if given.migration else kill_and_recover)(Path(scratch), given.kills, given.seed)
    print(f"{given.kills} kills: {dict(outcomes)}")
    sys.exit(outcomes["recovered"] != given.kills)
