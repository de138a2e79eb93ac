"""Kill the commands that write at random moments, and check that doing the work again leaves an undisturbed store."""

import argparse
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from newsbeam.pipelines.cli import main
from tests.feed_server import FeedServer
from tests.news import NOW, files_holding, made_up_records, rss, tables, write_records

FORMAT_1 = Path(__file__).parents[1] / "tests" / "format1" / "private.zip"
KINDS = ("run", "watch", "migration", "forget", "prune")
STORE = object()  # in a command, stands for the store

# Forked with the libraries loaded, so that kills fall in the work and not in the imports.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(["newsbeam.pipelines.engine", "newsbeam.pipelines.digest", "feedparser", __name__])


def quietly(arguments):
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    sys.exit(main(arguments))


def start(command, store):
    process = processes.Process(target=quietly, args=([str(store if one is STORE else one) for one in command],))
    process.start()
    return process


def finish(command, store):
    """Returns the seconds that it took."""
    process, started = start(command, store), time.perf_counter()
    process.join()
    if process.exitcode:
        raise RuntimeError(f"{command} left with status {process.exitcode}")
    return time.perf_counter() - started


def as_feed(records):
    names = {"guid": "id", "link": "url", "title": "title", "description": "text", "pubDate": "published"}
    return rss(*({tag: one[field] for tag, field in names.items()} for one in records))


def prepare(kind, base, server, seed):
    """Makes the store `base`. Returns the command to kill there, and a text that it must erase, if any."""
    if kind == "migration":
        shutil.unpack_archive(FORMAT_1, base)
        return ["run", "--output", STORE, "--now", NOW], "auth_key=Z"
    records, file = made_up_records(seed, stories=20, days=8), base.with_name("records.jsonl")
    random.Random(seed).shuffle(records)

    def publish(news):
        write_records(file, [*news[::2], {"title": f"An item without a date, {len(news)}"}, {"id": "blank"}])
        return server.serve("/feed", as_feed(news[1::2]))

    run = ["run", publish(records[:40]), file, "--output", STORE, "--now", NOW, "--follow", "2d"]
    finish(run, base)
    corrected = [{**one, "text": one["text"] + " The figure was corrected."} for one in records[20:30]]
    publish([*corrected, *records[30:]])
    if kind in ("run", "watch"):
        return [kind, *run[1:]], None
    finish(run, base)
    if kind == "forget":
        return ["forget", STORE, "--url", records[20]["url"], "--url", records[35]["url"]], records[20]["title"]
    return ["prune", STORE, "--keep-dispatches", "55d", "--keep-summaries", "57d", "--now", NOW], None


def kill_and_recover(folder: Path, kind: str, kills: int, seed: int) -> Counter[str]:
    """Counts the kills that left the tables `half changed`, and the stores that `recovered`."""
    rng, outcomes = random.Random(seed), Counter()
    base, calm, hit = folder / "base", folder / "calm", folder / "hit"
    with FeedServer() as server:
        command, erased = prepare(kind, base, server, seed)
        again = ["run", *command[1:]] if kind == "watch" else command
        duration = finish(again, shutil.copytree(base, calm))
        untouched, expected = tables(base), tables(calm)
        assert untouched != expected
        while outcomes["kills"] < kills:
            process = start(command, shutil.copytree(base, hit))
            time.sleep(duration * rng.random())
            process.kill()
            process.join()
            if process.exitcode:  # else it had already ended
                outcomes["kills"] += 1
                outcomes["half changed"] += is_half_changed(hit, untouched, expected)
                finish(again, hit)
                outcomes["recovered"] += tables(hit) == expected and not (erased and files_holding(hit, erased))
            shutil.rmtree(hit)
    return outcomes


def is_half_changed(store, untouched, expected):
    return '"migrating"' in (store / "_store.json").read_text() or tables(store) not in (untouched, expected)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS, metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--kills", type=int, default=40, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    given, lost = parser.parse_args(), 0
    for kind in given.kinds:
        with tempfile.TemporaryDirectory() as scratch:
            outcomes = kill_and_recover(Path(scratch), kind, given.kills, given.seed)
        print(kind, dict(outcomes), flush=True)
        lost += given.kills - outcomes["recovered"]
    sys.exit(lost > 0)
