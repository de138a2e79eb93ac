"""Time a whole `newsbeam run`, start-up included, beside the least that any such program must do, and beside a rival.

The floor imports Beam, then reads, splits and tokenises every text once. A rival is a command line, in which {input}
stands for a JSON Lines file and {output} for a new folder.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.corpus import load
from tests.news import write_records


def floor(path):
    import apache_beam  # noqa: F401
    import sentencex

    from newsbeam.core.text.words import analyse

    records = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    for at in range(0, len(records), 500):
        batch = records[at : at + 500]
        language = batch[0]["language"]
        analyse([sentence for one in batch for sentence in sentencex.segment(language, one["text"])], language)


def measure(line, records):
    """Seconds, and the peak of memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        names = {"input": write_records(Path(folder, "news.jsonl"), records), "output": Path(folder, "store")}
        started = time.perf_counter()
        child = subprocess.Popen([part.format(**names) for part in line], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"{shlex.join(line)} failed")
        return time.perf_counter() - started, usage.ru_maxrss >> 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--count", type=int, default=sys.maxsize, help="take the first so many dispatches")
    parser.add_argument("--days", type=int, help="spread them evenly over so many days")
    parser.add_argument("--rival", type=shlex.split)
    parser.add_argument("--growth", action="store_true", help="also time a tenth of them, and just one")
    given = parser.parse_args()
    records = load(given.corpus, given.count)
    if given.days:
        first, step = datetime(2020, 1, 1, tzinfo=UTC), timedelta(given.days) / len(records)
        records = [one | {"published": (first + at * step).isoformat()} for at, one in enumerate(records)]

    ours = [sys.executable, "-m", "newsbeam.pipelines", "run", "{input}", "--output", "{output}"]
    seconds, peak = measure(ours, records)
    print(f"newsbeam: {seconds:.1f} s, {peak} MB")
    least = [sys.executable, "-c", "import benchmarks.race as race; race.floor('{input}')"]
    print(f"floor: {measure(least, records)[0]:.1f} s")
    if given.rival:
        theirs, their_peak = measure(given.rival, records)
        print(f"rival: {theirs:.1f} s, {their_peak} MB; speedup {theirs / seconds:.1f}")
    if given.growth:
        tenth, start_up = (measure(ours, part)[0] for part in (records[: len(records) // 10], records[:1]))
        print(f"growth: {seconds / tenth:.1f}; without start-up, {(seconds - start_up) / (tenth - start_up):.1f}")


if __name__ == "__main__":
    main()
