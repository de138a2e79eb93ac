"""CPU time to read corpora in each format, start-up aside: µs a record for a tenth of each, and for the whole."""

import argparse
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.corpus import load
from benchmarks.formats import FORMATS
from newsbeam.core.intake.options import Document, ReadOptions, Subscription
from newsbeam.transforms.io.sources.documents import read_document


def seconds_to_read(path, count):
    start = time.process_time()
    parts = list(read_document(Document(path, Subscription(path)), ReadOptions(datetime.now(UTC))))
    seconds = time.process_time() - start
    if sum(len(part.dispatches) for part in parts) < 0.98 * count:  # a few are repeats
        raise SystemExit(f"not every record was read: {parts[-1].failure or parts[-1].rejects[:1]}")
    return seconds


def microseconds(write, records):
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "input")).write_bytes(write(records))
        return min(seconds_to_read(str(path), len(records)) for _ in range(2)) / len(records) * 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=3000)
    given = parser.parse_args()
    corpora = [load(path, given.count) for path in given.corpora]
    print(" " * 30, *(f"{path.name[:12]:>12}" for path in given.corpora))
    for name, write in FORMATS.items():
        parts = (part for records in corpora for part in (records[: len(records) // 10], records))
        print(f"{name:30}", *(f"{microseconds(write, part):5.0f} " for part in parts), flush=True)


if __name__ == "__main__":
    main()
