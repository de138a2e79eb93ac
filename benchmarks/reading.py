"""CPU time to read one corpus in each format, start-up aside: python -m benchmarks.reading CORPUS.jsonl.gz"""

import argparse
import csv
import gzip
import io
import json
import tempfile
import time
from datetime import UTC, datetime
from email.utils import format_datetime
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

import pyarrow as pa

from newsbeam.core.intake.options import Document, ReadOptions, Subscription
from newsbeam.transforms.io.sources.documents import read_document
from newsbeam.transforms.io.store.tables import to_parquet


def json_lines(records, **changes):
    return "".join(json.dumps(record | changes, ensure_ascii=False) + "\n" for record in records).encode()


def table(records):
    out = io.StringIO()
    writer = csv.DictWriter(out, records[0])
    writer.writeheader()
    writer.writerows(records)
    return out.getvalue().encode()


def paragraphs(record):
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in record["text"].split("\n\n"))


def rss(records):
    items = (
        f"<item><guid>{record['id']}</guid><title>{escape(record['title'])}</title>"
        f"<pubDate>{format_datetime(datetime.fromisoformat(record['published']))}</pubDate>"
        f"<description>{escape(paragraphs(record))}</description></item>"
        for record in records
    )
    return f"<rss><channel>{''.join(items)}</channel></rss>".encode()


def json_feed(records):
    items = [
        {"id": one["id"], "title": one["title"], "date_published": one["published"], "content_html": paragraphs(one)}
        for one in records
    ]
    return json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items}).encode()


FORMATS = {
    "JSON Lines": json_lines,
    "JSON Lines, gzipped": lambda records: gzip.compress(json_lines(records)),
    "JSON Lines, language detected": lambda records: json_lines(records, language=None),
    "CSV": table,
    "Parquet": lambda records: to_parquet(pa.Table.from_pylist(records)),
    "JSON Feed": json_feed,
    "RSS": rss,
}


def seconds_to_read(path, count):
    start = time.process_time()
    parts = list(read_document(Document(path, Subscription(path)), ReadOptions(datetime.now(UTC))))
    seconds = time.process_time() - start
    if sum(len(part.dispatches) for part in parts) != count:
        raise SystemExit(f"not every record was read: {parts[-1].failure or parts[-1].rejects[:1]}")
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--count", type=int, default=3000)
    options = parser.parse_args()
    with gzip.open(options.corpus, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in islice(lines, options.count)]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "input")
        for name, write in FORMATS.items():
            path.write_bytes(write(records))
            seconds = min(seconds_to_read(str(path), len(records)) for _ in range(2))
            print(f"{name:32}{seconds / len(records) * 1e6:6.0f} µs a record")


if __name__ == "__main__":
    main()
