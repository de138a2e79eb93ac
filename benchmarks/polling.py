"""Polling at scale, against servers on loopback: python -m benchmarks.polling crowd|months

crowd:  500 feeds, a tenth of them slow, dead or broken. Each whole `newsbeam run` must take under two deadlines.
months: 1,000 hourly rounds of `watch` on a simulated clock. Time, memory and files per round must stay flat.
"""

import argparse
import io
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import ExitStack, redirect_stderr
from email.utils import format_datetime
from pathlib import Path
from statistics import median

import pyarrow.parquet as pq

from tests.feed_server import FeedServer, item, rss
from tests.watching import START, run_watch

FEEDS = 500
TOLERATED_GROWTH = 1.25


def made_up_item(story, seed, published):
    """Items of one story share most of their words."""
    shared, own = random.Random(story), random.Random(seed)
    words = ["".join(shared.choices("aeioubdklmnprst", k=7)) for _ in range(24)]
    sentences = (f"The {' '.join(own.sample(words, 9))} was {own.randrange(10**6)}." for _ in range(3))
    title = f"{' '.join(own.sample(words, 5))} {seed}".capitalize()
    return item(title, text=" ".join(sentences), published=format_datetime(published))


def add_feed(server, number):
    path = f"/{number}"
    feed = rss(*(made_up_item(f"{number % 40} {n}", f"{number} {n}", START) for n in range(10)))
    if number >= FEEDS // 10:
        return server.serve(path, feed, headers={"ETag": '"1"'} if number % 2 else {})
    faults = (
        lambda: server.hang(path),
        lambda: server.drip(path),
        lambda: server.drip(path, b"HTTP/1.1 200 OK\r\nServer: x"),
        lambda: server.serve(path, status=503),
        lambda: server.serve(path, feed[: len(feed) // 2]),
    )
    return faults[number % len(faults)]()


def crowd(arguments, folder):
    passed = True
    for hosts in (1, 50):
        store, feeds, report = (folder / f"{name}{hosts}" for name in ("store", "feeds", "report"))
        with ExitStack() as stack:
            servers = [stack.enter_context(FeedServer()) for _ in range(hosts)]
            feeds.write_text("\n".join(add_feed(servers[number * hosts // FEEDS], number) for number in range(FEEDS)))
            command = [Path(sys.executable).with_name("newsbeam"), "run", feeds, "--output", store, "--report", report]
            for name in ("first poll", "nothing changed"):
                before, start = tables(store), time.perf_counter()
                flags = ["--deadline", f"{arguments.deadline}s", "--now", START.isoformat()]
                subprocess.run([*command, *flags], check=True, capture_output=True)
                deadlines = (time.perf_counter() - start) / arguments.deadline
                failed = len(json.loads(report.read_text())["failed_feeds"])
                rewritten = len(tables(store).items() - before.items())
                print(f"{hosts:2} hosts, {name}: {deadlines:.2f} deadlines, {failed} failed, {rewritten} files written")
                passed &= deadlines < 2 and failed == FEEDS // 10 and bool(rewritten) != bool(before)
    return passed


def tables(store):
    return {path: path.stat().st_mtime_ns for path in store.rglob("*.parquet")}


def months(arguments, folder):
    feeds = [deque(maxlen=20) for _ in range(5)]
    seconds, samples, stretch = [], [], arguments.polls // 5
    log = io.StringIO()

    def publish(now, poll):
        for number, entries in enumerate(feeds):
            entries.appendleft(made_up_item(f"{poll // 36} {(poll + number) % 8}", f"{poll} {number}", now))
        server.requests.clear()
        return [server.serve(f"/{number}", rss(*entries)) for number, entries in enumerate(feeds)]

    def script(clock):
        for poll in range(1, arguments.polls + 1):
            publish(clock.now(), poll)
            start = time.process_time()
            yield
            seconds.append(time.process_time() - start)
            if poll % stretch == 0:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                samples.append((median(seconds[-stretch:]), peak))
                count, days = sum(path.is_file() for path in folder.rglob("*")), (clock.now() - START).days
                print(f"poll {poll:4}: {samples[-1][0]:.3f} s of CPU, peak {peak:.0f} MB, {count} files in {days} days")

    with FeedServer() as server, redirect_stderr(log):
        run_watch([*publish(START, 0), "--output", folder, "--every", "1h"], script)
    archived = pq.read_table(folder / "dispatches").num_rows
    print(f"{archived} dispatches archived")
    # The first stretch is left out: what stories carry from window to window grows for their first week.
    is_flat = all(last < second * TOLERATED_GROWTH for second, last in zip(samples[1], samples[-1], strict=True))
    return is_flat and archived == len(feeds) * (arguments.polls + 1) and "failed" not in log.getvalue()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["crowd", "months"])
    parser.add_argument("--deadline", type=int, default=30, help="seconds")
    parser.add_argument("--polls", type=int, default=1000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        passed = {"crowd": crowd, "months": months}[arguments.benchmark](arguments, Path(folder))
    print("Passed" if passed else "Failed")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
